import path from 'node:path';
import pMap from 'p-map';
import { FileMemo } from '../../disk/file-memo';
import { textIn } from '../../disk/files';
import { relativePath } from '../../disk/paths';
import { folded } from '../../disk/spellings';
import { groupBy } from '../../group-by';
import { isMarkdownName, MARKDOWN_ENDING } from '../../markdown/file-names';
import { percentDecoded } from '../../markdown/images/target';
import { memoized } from '../../markdown/memoized';
import { writersOwn } from './backup-files';
import type { Place } from './find-image';
import type { Workspace } from './workspace';

const READ_AT_ONCE = 16;

const withoutEnding = (name: string) => folded(name.replaceAll('\\', '/').replace(MARKDOWN_ENDING, ''));

/** The parts of a path that a site's address keeps: not `index`, the ending or a language. */
const partsOf = (name: string) =>
  withoutEnding(name)
    .replace(/\.(html?|ko|en)$/, '')
    .replaceAll(' ', '-')
    .split('/')
    .filter((part) => !/^(_?index|\.{0,2})$/.test(part));

const undated = (part = '') => part.replace(/^\d{2,4}-\d\d?-\d\d?-/, '');

const indexOf = memoized(async (workspace: Workspace) => {
  const files = (await workspace.files()).filter(isMarkdownName);
  return {
    files,
    byName: groupBy(files, (file) => withoutEnding(path.basename(file))),
    byPage: groupBy(files, (file) => undated(partsOf(file).at(-1))),
  };
});

/** A backup's copy of a note is not the note. */
const ownOf = async (files: readonly string[], { unsaved }: Place) =>
  files.length > 1 ? writersOwn(files, unsaved) : files;

/** Obsidian's rule: a path from the note, or else the end of a path anywhere in the vault, nearest first. */
export async function findNote(name: string, place: Place): Promise<string | undefined> {
  const { folder, workspace } = place;
  if (folder === undefined) return undefined;
  const wanted = withoutEnding(name);
  const named = (await indexOf(workspace)).byName.get(path.posix.basename(wanted)) ?? [];
  const fromHere = (file: string) => withoutEnding(relativePath(folder, file));
  const exact = named.find((file) => fromHere(file) === path.posix.normalize(wanted));
  const others = await ownOf(
    named.filter((file) => withoutEnding(file).endsWith(path.posix.normalize(`/${wanted}`))),
    place,
  );
  return exact ?? others.toSorted((a, b) => fromHere(a).split('/').length - fromHere(b).split('/').length)[0];
}

const slugs = new FileMemo<string[]>();

const slugsOf = (file: string) =>
  slugs.of(file, async () => {
    const head =
      /^\uFEFF?(?:---|\+\+\+)[^]{0,5000}?\n(?:---|\+\+\+)/.exec(await textIn(file, new Map()).catch(() => ''))?.[0] ??
      '';
    const lines = head.matchAll(/^(?:permalink|url|slug)[ \t]*[:=][ \t]*["']?([^"'\r\n]+)/gm);
    return [...new Set(Array.from(lines, ([, slug = '']) => partsOf(slug.trim()).at(-1) ?? ''))];
  });

const bySlug = memoized(async (workspace: Workspace) => {
  const { files } = await indexOf(workspace);
  const found = await pMap(files, slugsOf, { concurrency: READ_AT_ONCE });
  return groupBy(files, (_, index) => found[index] ?? []);
});

/** The file of a site's page, by its path in the site or in the source. Nothing, if it could be either of two. */
export async function findPage(target: string, place: Place): Promise<string | undefined> {
  const parts = partsOf(percentDecoded(target.replace(/[?#].*/, '')));
  const last = parts.at(-1);
  // A list of posts can have a post's name.
  if (place.folder === undefined || !last || /^(tags?|categor(y|ies)|series|authors?)$/.test(parts.at(-2) ?? ''))
    return undefined;
  const named = (await indexOf(place.workspace)).byPage.get(undated(last)) ?? [];
  const dated = named.filter((file) => last === undated(last) || partsOf(file).at(-1) === last);
  const files = await ownOf(dated.length > 0 ? dated : ((await bySlug(place.workspace)).get(last) ?? []), place);
  // Translations of a page have its name too, so being near the linking file counts, though for less.
  const here = new Set([...partsOf(place.folder), languageOf(place.fileName)]);
  const likeness = (file: string) => {
    const own = [...partsOf(file), languageOf(file)];
    const words = new Set(own.flatMap((part) => [part, ...(/^\d+-\d+-\d+/.exec(part)?.[0].split('-') ?? [])]));
    return 100 * parts.filter((part) => words.has(part)).length - own.filter((part) => !here.has(part)).length;
  };
  const [best, next] = files.toSorted((a, b) => likeness(b) - likeness(a));
  return best && next && likeness(best) === likeness(next) ? undefined : best;
}

const languageOf = (file: string) => /\.(ko|en)\.\w+$/.exec(file)?.[1] ?? '';

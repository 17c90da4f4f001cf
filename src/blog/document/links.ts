import path from 'node:path';
import * as l10n from '@vscode/l10n';
import pMap from 'p-map';
import { textIn } from '../../disk/files';
import { foldersUp, isInDotFolder } from '../../disk/paths';
import { Spellings } from '../../disk/spellings';
import { givenIds } from '../../markdown/dialects/heading-ids';
import { isMarkdownName } from '../../markdown/file-names';
import { classifyTarget } from '../../markdown/images/target';
import { fragmentOf, isOtherSite, isRelative, type Link } from '../../markdown/links';
import { namedIn } from '../../markdown/named-links';
import { outlineOf } from '../../markdown/outline';
import { uses } from '../../markdown/site';
import { plainSource } from '../../markdown/text';
import type { Post } from '../../velog/operations';
import { FLAGS } from '../model/content';
import { visibilityOf } from '../model/post';
import { brief } from '../model/wording';
import type { Place } from '../workspace/find-image';
import { findNote, findPage } from '../workspace/find-page';
import { postIdOfFile } from '../workspace/post-index';
import { siteOf } from '../workspace/sites';
import type { Job } from './job';

const MOST_LINKED_FILES = 500;
const READ_AT_ONCE = 4;

/** Where a relative link leads. There is no `file` when it leads nowhere within the workspace. */
export interface Destination {
  file?: string;
  id?: string;
  post?: Post;
  /** It is a note of a vault that is not on Velog, so only the words of the link are sent. */
  isLeftOut?: boolean;
  /** Velog's id for the heading, if the link names one by an id that the writer gave it. */
  headingId?: string;
}

/** `every` asks Velog about each linked post, since its slug may have changed there. The others ask only where they must. */
type Asking = 'every' | 'unknown' | 'not-public';

/** By target, for each relative link. Without `asking` it needs no network. */
export async function destinationsOf(job: Job, links: readonly Link[], place: Place, asking?: Asking) {
  const spellings = new Spellings();
  const targets = [...new Set(links.map(({ target }) => target))]
    .filter((target) => mayBeFile(target) || isOtherSite(target))
    .slice(0, MOST_LINKED_FILES);
  const isLeftOut =
    job.host.settings().translate && uses(await siteOf(place.folder, place.fileName, place.workspace), 'obsidian');
  const posts = new Map<string, Promise<Post | undefined>>();
  const destinationOf = async (target: string): Promise<[string, Destination][]> => {
    const file = await linkedFile(target, place, spellings);
    if (file === undefined && !isPlainPath(target)) return [];
    const id =
      file && isMarkdownName(file)
        ? ((await postIdOfFile(file, place.unsaved)) ?? job.adoptedIds?.get(file))
        : undefined;
    if (file === undefined || id === undefined) return [[target, { file, isLeftOut }]];
    if (!posts.has(id)) posts.set(id, linkedPost(job, id, asking));
    return [[target, { file, id, post: await posts.get(id), headingId: await idGivenIn(file, target, place) }]];
  };
  return new Map((await pMap(targets, destinationOf, { concurrency: READ_AT_ONCE })).flat());
}

async function linkedPost({ client, records, history, cache, caller }: Job, id: string, asking: Asking | undefined) {
  const stored = asking === 'every' ? undefined : ((await records.get(id))?.stored ?? (await history.base(id)));
  const seen = cache.get(id)?.visibility;
  const known = stored && { ...stored, ...(seen && FLAGS[seen]) };
  if (!asking || (known && (asking === 'unknown' || visibilityOf(known) === 'public'))) return known;
  const asked = client.post(client.account(), id, caller.signal);
  return asking === 'not-public' ? asked.catch(() => known) : asked;
}

/** A path from the site's root is a file only if it says so: `/@mina/post` and `/tags/go` are pages of Velog. */
const mayBeFile = (target: string) => isRelative(target) || (/^\/(?!\/)/.test(target) && namesMarkdown(target));

export const namesMarkdown = (target: string) => isMarkdownName(target.replace(/[?#].*/, ''));

/** A path to a file, as opposed to the name of a note or of a site's page. */
export const isPlainPath = (target: string) => mayBeFile(target) && !namedIn(target);

async function linkedFile(target: string, place: Place, spellings: Spellings): Promise<string | undefined> {
  const { kind, name = '' } = namedIn(target) ?? {};
  if (kind === 'note') return name === '' ? undefined : findNote(name, place);
  if (kind === undefined && !mayBeFile(target)) return findPage(target, place);
  if (kind === undefined) {
    const file = await fileAt(target, place, spellings);
    // On a site each post is a folder, so `../two/` is the post beside this one.
    const isPage =
      /^\.\.\/(?:[^?#]*\/)?[^/.?#]+\/?(?:[?#]|$)/.test(target) &&
      uses(await siteOf(place.folder, place.fileName, place.workspace), 'hugo', 'jekyll', 'hexo', 'astro');
    return isPage && !isMarkdownName(file ?? '') ? ((await findPage(target, place)) ?? file) : file;
  }
  const beside = isRelative(name) ? await fileAt(name, place, spellings) : undefined;
  return beside !== undefined && isMarkdownName(beside) ? beside : findPage(name, place);
}

async function idGivenIn(file: string, target: string, { unsaved }: Place): Promise<string | undefined> {
  const fragment = fragmentOf(target);
  const text = fragment && (await textIn(file, unsaved));
  if (!text.includes(`#${fragment}`)) return undefined;
  return givenIds(outlineOf(plainSource(text))).find(({ given }) => given === fragment)?.id;
}

async function fileAt(target: string, { folder, workspace }: Place, spellings: Spellings) {
  const source = classifyTarget(target);
  if (folder === undefined || source.kind !== 'file') return undefined;
  const top = workspace.folderOf(folder);
  for (const spelling of source.spellings.filter((typed) => !typed.startsWith('//'))) {
    // Site generators link to a post without its ending, or to its folder.
    const names = isMarkdownName(spelling) ? [spelling] : [`${spelling}.md`, `${spelling}/index.md`, spelling];
    // Obsidian and some wikis write a path from the top folder, with no slash before it.
    const roots = foldersUp(folder, top ?? folder).reverse();
    for (const base of spelling.startsWith('/')
      ? roots
      : /^\.|^[^/]*$/.test(spelling)
        ? [folder]
        : [folder, ...roots]) {
      for (const name of names) {
        const typed = path.join(base, name);
        if (path.dirname(typed) !== folder && !(await workspace.seemsInside(typed))) continue;
        const [file] = await spellings.find(base, name);
        const { real, inside } = (file && (await workspace.locate(file).catch(() => undefined))) || {};
        const isBeside = path.dirname(typed) === folder;
        // An agent must learn nothing of a hidden file by linking to it.
        if (inside === undefined ? top === undefined && real && isBeside : isBeside || !isInDotFolder(inside))
          return file;
      }
    }
  }
  return undefined;
}

/** Why readers cannot follow a link to a Markdown file, if they cannot. */
export function whyUnreachable(
  target: string,
  { file, id, post, isLeftOut }: Destination,
  isAsked: boolean,
): string | undefined {
  const name = brief(target);
  if (file === undefined || !isMarkdownName(file) || namedIn(target) || (isLeftOut && isRelative(target)))
    return undefined;
  if (post) {
    if (visibilityOf(post) === 'public') return undefined;
    return isAsked
      ? l10n.t('"{0}" is not public, so readers cannot open this link until it is.', brief(post.title))
      : l10n.t(
          '"{0}" was not public when it was last seen. Readers cannot open this link until it is.',
          brief(post.title),
        );
  }
  if (id !== undefined && !isAsked) return undefined;
  return l10n.t('"{0}" is not on Velog, so this link leads nowhere there. Save that post first.', name);
}

import path from 'node:path';
import * as l10n from '@vscode/l10n';
import pMap from 'p-map';
import { foldersUp, isInDotFolder } from '../../disk/paths';
import { Spellings } from '../../disk/spellings';
import { isMarkdownName } from '../../markdown/file-names';
import { classifyTarget } from '../../markdown/images/target';
import { isRelative, type Link } from '../../markdown/links';
import type { Post } from '../../velog/operations';
import { FLAGS } from '../model/content';
import { visibilityOf } from '../model/post';
import { brief } from '../model/wording';
import type { Place } from '../workspace/find-image';
import { postIdOfFile } from '../workspace/post-index';
import type { Job } from './job';

const MOST_LINKED_FILES = 500;
const READ_AT_ONCE = 4;

/** Where a relative link leads. There is no `file` when it leads nowhere within the workspace. */
export interface Destination {
  file?: string;
  id?: string;
  post?: Post;
}

/** `every` asks Velog about each linked post, since its slug may have changed there. The others ask only where they must. */
type Asking = 'every' | 'unknown' | 'not-public';

/** By target, for each relative link. Without `asking` it needs no network. */
export async function destinationsOf(job: Job, links: readonly Link[], place: Place, asking?: Asking) {
  const spellings = new Spellings();
  const targets = [...new Set(links.map(({ target }) => target))].filter(mayBeFile).slice(0, MOST_LINKED_FILES);
  const posts = new Map<string, Promise<Post | undefined>>();
  const destinationOf = async (target: string): Promise<[string, Destination]> => {
    const file = await fileAt(target, place, spellings);
    const id = file && isMarkdownName(file) ? await postIdOfFile(file, place.unsaved) : undefined;
    if (id === undefined) return [target, { file }];
    if (!posts.has(id)) posts.set(id, linkedPost(job, id, asking));
    return [target, { file, id, post: await posts.get(id) }];
  };
  return new Map(await pMap(targets, destinationOf, { concurrency: READ_AT_ONCE }));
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
export function whyUnreachable(target: string, { file, id, post }: Destination, isAsked: boolean): string | undefined {
  const name = brief(target);
  if (file === undefined || !isMarkdownName(file)) return undefined;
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

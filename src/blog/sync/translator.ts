import path from 'node:path';
import * as l10n from '@vscode/l10n';
import type { HeldText } from '../../markdown/held';
import { classifyTarget } from '../../markdown/images/target';
import { fragmentOf, headingId, isRelative, type Link } from '../../markdown/links';
import type { ParsedPost } from '../../markdown/post';
import { postAddress } from '../../velog/addresses';
import type { VelogClient } from '../../velog/client';
import type { Post } from '../../velog/operations';
import type { Account } from '../../velog/session';
import type { Catalogue } from '../catalogue/catalogue';
import type { FileIndex } from '../catalogue/file-index';
import { Spellings } from '../disk/spellings';
import { foldersUp, isInDotFolder, isMarkdownName } from '../disk/workspace';
import type { Place } from '../images/find-file';
import { visibilityOf } from '../post';
import type { History } from '../store/history';
import type { SyncRecords } from '../store/sync-records';
import { brief } from '../wording';
import { FLAGS } from '../write/content';
import { isBackedUp } from './carriers';
import type { OnVelog } from './on-velog';

const MOST_LINKED_FILES = 500;
const READ_AT_ONCE = 4;

/** Where a relative link leads. There is no `file` when it leads nowhere within the workspace. */
export interface Destination {
  file?: string;
  id?: string;
  post?: Post;
}

/** `every` asks Velog about each linked post, since its slug may have changed there. The others ask only where they must. */
export interface Asking {
  account: Account;
  signal?: AbortSignal;
  about: 'every' | 'unknown' | 'not-public';
}

/** Works out what translating a file needs from outside it: the setting, and the posts that it links to. */
export class Translator {
  constructor(
    private readonly client: VelogClient,
    private readonly records: SyncRecords,
    private readonly history: History,
    private readonly index: FileIndex,
    private readonly catalogue: Catalogue,
    readonly isOn: () => boolean,
  ) {}

  /** By target, for each relative link. Without `asking` it needs no network. */
  async destinations(links: readonly Link[], place: Place, asking?: Asking): Promise<Map<string, Destination>> {
    const spellings = new Spellings();
    const targets = [...new Set(links.map(({ target }) => target))].filter(mayBeFile).slice(0, MOST_LINKED_FILES);
    const posts = new Map<string, Promise<Post | undefined>>();
    const destinationOf = async (target: string): Promise<Destination> => {
      const file = await fileAt(target, place, spellings);
      const id = file && isMarkdownName(file) ? await this.index.idOf(file, place.unsaved) : undefined;
      if (id === undefined) return { file };
      if (!posts.has(id)) posts.set(id, this.#post(id, asking));
      return { file, id, post: await posts.get(id) };
    };
    const destinations = new Map<string, Destination>();
    for (let from = 0; from < targets.length; from += READ_AT_ONCE) {
      const batch = targets.slice(from, from + READ_AT_ONCE);
      await Promise.all(batch.map(async (target) => destinations.set(target, await destinationOf(target))));
    }
    return destinations;
  }

  /** Nothing, while the setting is off. */
  translationFor(destinations: ReadonlyMap<string, Destination>, held?: HeldText) {
    return this.isOn() ? { links: addressesOf(destinations), held } : undefined;
  }

  /** What the writer's own saves left untranslated, while the setting was off, is not Velog's text. */
  translationOfFile(destinations: ReadonlyMap<string, Destination>, post: ParsedPost, { held, record }: OnVelog) {
    return this.translationFor(
      destinations,
      record?.translation?.isOn === false && !isBackedUp(post) ? undefined : held,
    );
  }

  /** What Velog's versions of a post were translated with, as far as that is known. */
  async lastTranslation(post: ParsedPost, place: Place, signal?: AbortSignal) {
    const id = post.fields.id?.value;
    const sentWith = id ? (await this.records.get(id))?.translation : undefined;
    if (!this.isOn() && !sentWith?.isOn) return undefined;
    const account = this.client.signedIn;
    const asking = account && signal && ({ account, signal, about: 'unknown' } as const);
    const now = addressesOf(await this.destinations(post.links(), place, asking));
    return { links: new Map([...now, ...(sentWith?.links ?? [])]) };
  }

  async #post(id: string, asking: Asking | undefined): Promise<Post | undefined> {
    const stored =
      asking?.about === 'every' ? undefined : ((await this.records.get(id))?.stored ?? (await this.history.base(id)));
    const seen = this.catalogue.get(id)?.visibility;
    const known = stored && { ...stored, ...(seen && FLAGS[seen]) };
    if (!asking || (known && (asking.about === 'unknown' || visibilityOf(known) === 'public'))) return known;
    const asked = this.client.post(asking.account, id, asking.signal);
    return asking.about === 'not-public' ? asked.catch(() => known) : asked;
  }
}

/** A path from the site's root is a file only if it says so: `/@mina/post` and `/tags/go` are pages of Velog. */
const mayBeFile = (target: string) => isRelative(target) || (/^\/(?!\/)/.test(target) && namesMarkdown(target));

const namesMarkdown = (target: string) => isMarkdownName(target.replace(/[?#].*/, ''));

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

function addressesOf(destinations: ReadonlyMap<string, Destination>): Map<string, string> {
  const addresses = [...destinations].flatMap(([target, { post }]): [string, string][] => {
    if (!post) return [];
    const id = headingId(fragmentOf(target));
    const fragment = id && `#${id.replace(/[^\p{L}\p{N}_-]+/gu, encodeURIComponent)}`;
    return [[target, postAddress(post.user.username, post.url_slug) + fragment]];
  });
  return new Map(addresses.sort(([a], [b]) => (a < b ? -1 : 1)));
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

import * as l10n from '@vscode/l10n';
import { postAddress } from '../../velog/addresses';
import type { Overview, VelogClient } from '../../velog/client';
import { nextPage, PAGE_SIZE, type Listed, type Post } from '../../velog/operations';
import { lastingSlug, toSlug } from '../../velog/rules';
import { Problem } from '../model/problem';
import { walk } from './walk';

/** Velog makes a stored slug anew on every edit. `slug` is what to send, so that it changes once and no more. */
export interface SlugChange {
  slug: string;
  /** Another post has it too, so Velog adds a random ending. */
  isShared: boolean;
}

/** Whether an edit would move a post although it sends the slug back. */
export function slugChangeOf(post: Post, { recent }: Overview, hasOlderTwin: boolean): SlugChange | undefined {
  const slug = post.url_slug;
  if (toSlug(slug) !== slug || slug === '')
    return { slug: lastingSlug(slug) || lastingSlug(post.title), isShared: false };
  const hasTwin = hasOlderTwin || recent.some(({ id, url_slug }) => url_slug === slug && id !== post.id);
  return hasTwin ? { slug: lastingSlug(slug), isShared: true } : undefined;
}

/** Finds a post with another's slug beyond the newest pages. */
export class SlugTwins {
  /** By account. Only a race or an old server gives two posts one slug, so the lists are read once. */
  readonly #shared = new Map<string, string[][]>();

  constructor(private readonly client: VelogClient) {}

  async has(post: Post, overview: Overview, signal: AbortSignal): Promise<boolean> {
    const { account } = overview;
    const groups = this.#shared.get(account.id) ?? (await this.#readShared(overview, signal));
    this.#shared.set(account.id, groups);
    for (const id of groups.find((ids) => ids.includes(post.id)) ?? []) {
      if (id !== post.id && (await this.client.post(account, id, signal))?.url_slug === post.url_slug) return true;
    }
    return false;
  }

  async #readShared({ account, recent }: Overview, signal: AbortSignal): Promise<string[][]> {
    const bySlug = new Map<string, string[]>();
    for (const drafts of [false, true]) {
      const first = recent.filter(({ is_temp }) => Boolean(is_temp) === drafts);
      const read = async ({ cursor }: { cursor?: string }) => {
        const posts: Listed[] = cursor
          ? (await this.client.read(account, nextPage, { drafts, cursor }, signal)).data.posts
          : first;
        return { posts, hasMore: posts.length >= PAGE_SIZE, hasExpired: false };
      };
      await walk({ read, pageSize: PAGE_SIZE }, (fresh) => {
        for (const { id, url_slug } of fresh) bySlug.set(url_slug, [...(bySlug.get(url_slug) ?? []), id]);
        return undefined;
      });
    }
    return [...bySlug.values()].filter((ids) => ids.length > 1);
  }
}

export const slugChangeText = (post: Post, { slug, isShared }: SlugChange) =>
  isShared
    ? l10n.t(
        'Another of your posts has the same slug, so any save makes Velog add a random ending to this one. {0} will no longer lead here.',
        postAddress(post.user.username, post.url_slug),
      )
    : l10n.t(
        'Velog no longer accepts this slug, so any save changes it to "{0}". Links to {1} will stop working.',
        slug,
        postAddress(post.user.username, post.url_slug),
      );

export const addressWouldDie = (post: Post, change: SlugChange) =>
  new Problem('post.address', {
    what: slugChangeText(post, change),
    state: l10n.t('The post is untouched.'),
    next: l10n.t('Only the person can make that change, with "Velog: Save as Draft" on the file of this post.'),
  });

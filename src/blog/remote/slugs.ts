import * as l10n from '@vscode/l10n';
import { postAddress } from '../../velog/addresses';
import type { Post } from '../../velog/operations';
import { lastingSlug, toSlug } from '../../velog/rules';
import { hostNames } from '../model/host-names';
import { Problem } from '../model/problem';

/** Velog makes a stored slug anew on every edit. `slug` is what to send, so that it changes once and no more. */
export interface SlugChange {
  slug: string;
  /** Another post has it too, so Velog adds a random ending. */
  isShared: boolean;
}

/** Whether an edit would move a post although it sends the slug back. */
export function slugChangeOf(post: Post, hasTwin: boolean): SlugChange | undefined {
  const slug = post.url_slug;
  if (toSlug(slug) !== slug || slug === '')
    return { slug: lastingSlug(slug) || lastingSlug(post.title), isShared: false };
  return hasTwin ? { slug: lastingSlug(slug), isShared: true } : undefined;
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
    next: l10n.t('Only the person can make that change, with {0} on the file of this post.', hostNames.save()),
  });

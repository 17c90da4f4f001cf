import * as l10n from '@vscode/l10n';
import type { Overview, VelogClient } from '../../velog/client';
import type { Post } from '../../velog/operations';
import type { Account } from '../../velog/session';
import { hostNames } from '../model/host-names';
import { Problem } from '../model/problem';
import { brief } from '../model/wording';
import type { Stores } from '../store/stores';
import type { PostCache } from './post-cache';
import type { PostLists } from './post-lists';
import { Reader } from './reader';

/** Velog, and what is remembered of it. */
export interface Remote extends Stores {
  client: VelogClient;
  cache: PostCache;
  postLists: PostLists;
}

export const readerOf = ({ client, snapshots }: Remote, signal: AbortSignal) => new Reader(client, signal, snapshots);

/** One of the account's own posts, as it is now. */
export async function readOwnPost({ client, records, cache }: Remote, id: string, signal: AbortSignal): Promise<Post> {
  const account = client.account();
  const synced = (await records.get(id))?.stored;
  // Velog shows another account's draft as missing, so only the record can tell whose it is.
  if (synced && synced.user.id !== account.id) throw otherAccount(synced, account);
  const post = await client.post(account, id, signal);
  if (!post) {
    cache.lose(id);
    const next = l10n.t('{0} can make a new post from its file.', hostNames.save());
    throw new Problem('post.missing', { what: missingPost(account, synced), next });
  }
  if (post.user.id !== account.id) throw otherAccount(post, account);
  cache.see(post);
  return post;
}

/** Velog lets anyone edit any post, so this is the only check there is. */
export function ownPost({ post, account }: Overview): Post {
  if (!post)
    throw new Problem('post.missing', { what: missingPost(account), state: l10n.t('The post was not saved.') });
  if (post.user.id !== account.id) throw otherAccount(post, account);
  return post;
}

export const otherAccount = (post: Post, account: Account) =>
  new Problem('post.not-yours', {
    what: l10n.t(
      '"{0}" belongs to @{1}, and you are signed in as @{2}.',
      brief(post.title),
      post.user.username,
      account.username,
    ),
    untrusted: `"${brief(post.title)}"`,
    state: l10n.t('Nothing was changed.'),
    next: l10n.t('Sign in as that account. A file becomes a draft of your own once its velog_id is removed.'),
  });

/** Only an earlier sync tells a deleted post from another account's draft. */
export const missingPost = ({ username }: Account, synced?: Post) =>
  synced
    ? l10n.t('"{0}" was deleted on Velog.', brief(synced.title))
    : l10n.t("@{0} has no post with this id. It was deleted on Velog, or is another account's.", username);

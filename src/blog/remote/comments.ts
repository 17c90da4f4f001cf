import * as l10n from '@vscode/l10n';
import pMap from 'p-map';
import type { PostName } from '../../velog/addresses';
import type { VelogClient } from '../../velog/client';
import { readComments, readSubcomments, type Comment } from '../../velog/comments';
import { VelogError } from '../../velog/error';
import type { Summary } from '../../velog/reading';
import { explained, Problem } from '../model/problem';
import type { Caller } from '../model/question';
import { brief } from '../model/wording';
import type { Thread } from '../store/comments';
import { readerOf, type Remote } from './own-post';
import { readWholeBlog } from './whole-blog';

const ASKED_AT_ONCE = 4;

type Commented = Omit<Summary, 'short_description'>;

export interface PostThread extends Thread {
  post: Commented;
  /** The last word in it is not the post's author's. */
  isUnanswered: boolean;
  latest: number;
}

const said = ({ id, user, text, deleted, created_at: time }: Comment) =>
  deleted ? { id, author: null, text: '', time } : { id, author: user?.username ?? '', text, time };

const repliesTo = ({ id, replies }: Comment): Thread['replies'] =>
  (replies ?? []).flatMap((reply) => [
    ...(reply.deleted ? [] : [{ ...said(reply), replyTo: id }]),
    ...repliesTo(reply),
  ]);

/** `count` is Velog's own, of the comments that are not deleted. */
export function readThreads(client: VelogClient, id: string, count: number, signal: AbortSignal): Promise<Thread[]> {
  return explained(undefined, async () => {
    const { post } = await client.readV2(readComments, { id }, signal);
    if (!post) throw new Problem('post.missing', { what: l10n.t('Velog no longer shows the post.') });
    const { comments } = post;
    const living = () => comments.reduce((sum, top) => sum + Number(!top.deleted) + repliesTo(top).length, 0);
    // What was answered to a deleted reply is left out with it.
    for (const top of comments) {
      if (top.has_replies && living() < count)
        top.replies = (await client.readV2(readSubcomments, { id: top.id }, signal)).subcomments;
    }
    return comments
      .map((top) => ({ ...said(top), replies: repliesTo(top).sort((a, b) => a.time - b.time) }))
      .filter(({ author, replies }) => author !== null || replies.length > 0);
  });
}

export interface CommentsRequest {
  /** Anyone's. Without it, all of the account's published posts. */
  post?: PostName;
  isUnanswered?: boolean;
  since?: number;
  /** Also reads the posts whose count is the same, for a comment that was edited. */
  isFresh?: boolean;
}

/** Unanswered threads first, and then the latest first. Velog is asked only about posts whose count has changed. */
export async function listComments(job: Remote & { caller: Caller }, request: CommentsRequest) {
  const { client, comments: store, caller } = job;
  const reader = readerOf(job, caller.signal);
  const { posts, hasExpired, incompleteBecause } = request.post
    ? await reader
        .post(request.post)
        .then(({ post }) => ({ posts: [post], hasExpired: false, incompleteBecause: undefined }))
    : await readWholeBlog(reader, reader.username(), undefined, caller.report);
  if (hasExpired) throw new VelogError('expired');
  const commented = posts.filter(({ comments_count }) => comments_count !== 0);
  const failures: string[] = [];
  let done = 0;
  const threadsOf = async (post: Commented): Promise<PostThread[]> => {
    caller.signal.throwIfAborted();
    const [count, isOwn] = [post.comments_count, post.user.username === client.signedIn?.username];
    const kept = isOwn ? await store.get(post.id) : undefined;
    let threads = kept?.threads ?? [];
    try {
      if (request.isFresh || kept?.count !== count) {
        threads = await readThreads(client, post.id, count ?? 0, caller.signal);
        if (isOwn && count !== null) await store.put(post.id, { count, threads }, { flush: false });
      }
    } catch (error) {
      // With Velog down, each of the rest would take its own timeouts.
      if (!(error instanceof Problem) || commented.length === 1 || failures.length >= ASKED_AT_ONCE) throw error;
      failures.push(l10n.t('The comments on "{0}" could not be read. {1}', brief(post.title), error.wording.what));
    }
    const total = commented.length;
    caller.report(l10n.t('Read the comments of {0} of {1} posts', ++done, total), { done, total });
    return threads.map((thread) => {
      const { author, time } = thread.replies.at(-1) ?? thread;
      return { ...thread, post, isUnanswered: author !== post.user.username, latest: time };
    });
  };
  const threads = (await pMap<Commented, PostThread[]>(commented, threadsOf, { concurrency: ASKED_AT_ONCE }))
    .flat()
    .filter(({ isUnanswered, latest }) => (isUnanswered || !request.isUnanswered) && latest >= (request.since ?? 0))
    .sort((a, b) => Number(b.isUnanswered) - Number(a.isUnanswered) || b.latest - a.latest);
  return { threads, incompleteBecause: [incompleteBecause, ...failures].filter(Boolean).join(' ') || undefined };
}

export const nameOfCommenter = ({ author }: Pick<Thread, 'author'>) =>
  author === null ? l10n.t('(deleted comment)') : `@${brief(author, 40)}`;

import * as l10n from '@vscode/l10n';
import * as z from 'zod';
import type { PostThread } from '../../blog';
import { clipped, fits, listsPage } from '../result-size';
import { defineTool } from '../tool';
import { offset, postName, since } from './arguments';
import { dateOf, identityOf, UNTRUSTED } from './results';

const refresh = z.boolean().optional().describe('Skip the cache.');
const completeness = (why: string | undefined) => ({ complete: why === undefined, incomplete_because: why });

const grepPosts = defineTool({
  name: 'grep_posts',
  title: () => l10n.t('Search inside your posts'),
  effect: 'read',
  description: 'Find the lines of your own posts and drafts that hold a text, in any letter case. Line 0 is the title.',
  input: { text: z.string(), refresh, offset },
  async run({ text, refresh, offset }, { blog, caller }) {
    const { hits, incompleteBecause } = await blog.grep({ text, isFresh: refresh, caller });
    const matches = hits.flatMap(({ post, matches }) => {
      const identity = identityOf(post);
      return matches.map((match) => ({ ...identity, ...match }));
    });
    const head = { ...completeness(incompleteBecause), matches_total: matches.length, posts_total: hits.length };
    return listsPage(head, { matches }, offset);
  },
});

/** A thread takes most of a result at the most. Its latest replies are kept, since they are what needs an answer. */
function threadJson({ post, isUnanswered, replies: all, ...first }: PostThread, me: string | undefined) {
  const said = ({ id, author, text, time }: Pick<PostThread, 'id' | 'author' | 'text' | 'time'>) => ({
    ...{ untrusted: author !== me || undefined, id, author, deleted: author === null || undefined },
    ...{ text: clipped(text, 1_000), date: dateOf(time) },
  });
  const { url, title } = identityOf(post);
  const head = {
    ...said(first),
    untrusted: true,
    post_id: post.id,
    post_title: clipped(title, 100),
    url,
    unanswered: isUnanswered,
  };
  const replies = all.slice(-50).map(said);
  while (replies.length > 0 && !fits({ ...head, replies }, 0.85)) replies.shift();
  return { ...head, earlier_replies: all.length - replies.length || undefined, replies };
}

const listComments = defineTool({
  name: 'list_comments',
  title: () => l10n.t('List comments'),
  effect: 'read',
  showsStrangers: true,
  description: 'List comment threads on your blog or on one post, unanswered first. The person replies at the url.',
  input: { post_id: postName.optional(), unanswered: z.boolean().optional(), since, refresh, offset },
  async run({ post_id, unanswered, since, refresh, offset }, { blog, caller }) {
    const request = { post: post_id, isUnanswered: unanswered, since, isFresh: refresh, caller };
    const { threads, incompleteBecause } = await blog.listComments(request);
    const head = {
      ...{ notice: UNTRUSTED, untrusted: true, ...completeness(incompleteBecause), comments_total: threads.length },
      unanswered_total: threads.filter(({ isUnanswered }) => isUnanswered).length,
    };
    return listsPage(head, { comments: threads.map((thread) => threadJson(thread, blog.signedIn?.username)) }, offset);
  },
});

const checkBlog = defineTool({
  name: 'check_blog',
  title: () => l10n.t('Check the whole blog'),
  effect: 'read',
  description:
    'Check all your posts on Velog for dead links between them, missing pictures, broken syntax, credentials and similar tags. plan_changes applies a fix.',
  input: { offset },
  async run(args, { blog, caller }) {
    const { findings: found, postCount, incompleteBecause } = await blog.checkBlog({ caller });
    const findings = found.map(({ id, kind, post, line, message, fix }) => ({
      ...{ id, kind, post: post && identityOf(post) },
      ...{ line, message, fix: fix?.title },
    }));
    const head = { ...completeness(incompleteBecause), posts_checked: postCount, findings_total: findings.length };
    return listsPage(head, { findings }, args.offset);
  },
});

export const ownBlogTools = [grepPosts, listComments, checkBlog];

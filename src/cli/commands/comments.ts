import * as l10n from '@vscode/l10n';
import { brief, dayOf, linkTo, nameOfCommenter, type Thread } from '../../blog';
import { withCaller } from '../caller';
import { sinceOf, type Command } from '../command';
import { openSignedIn } from '../open-blog';
import { styled } from '../terminal/terminal';
import { postNameOf } from './pull';

type Said = Omit<Thread, 'replies'>;

const saidJson = ({ id, author, text, time }: Said) => ({ id, author, text, date: new Date(time).toISOString() });

export const comments: Command = {
  name: 'comments',
  summary: () => l10n.t('List the comments on your posts, unanswered first'),
  details: () => l10n.t("It only reads. To reply, open the post's address."),
  options: [
    { flags: '--unanswered', description: () => l10n.t('Only threads in which the last word is not yours') },
    { flags: '--since <date>', description: () => l10n.t('Only threads with a comment since this date') },
    { flags: '--id <id>', description: () => l10n.t("A post's id or address") },
    { flags: '--refresh', description: () => l10n.t('Also read the posts whose number of comments is the same') },
  ],
  examples: ['', '--unanswered --since 2026-01-01'],
  async run(invocation) {
    const { terminal, options } = invocation;
    const post = options.id === undefined ? undefined : postNameOf(options.id);
    const request = { post, since: sinceOf(options), isUnanswered: options.unanswered, isFresh: options.refresh };
    const { blog } = await openSignedIn(invocation);
    const { threads, incompleteBecause } = await withCaller(invocation, [], (caller) =>
      blog.listComments({ ...request, caller }),
    );
    // Each line of a stranger's has a bar before it, so that none passes for ours, or for a command to a CI runner.
    const show = (said: Said, indent: string) => {
      terminal.print(indent, styled('cyan', nameOfCommenter(said)), styled('dim', `  ${dayOf(said.time)}`));
      for (const line of said.text ? said.text.split(/\r\n?|[\n\u2028\u2029]/) : [])
        terminal.print(styled('dim', `${indent}│ `), line.replaceAll('##[', '## ['));
    };
    for (const thread of threads) {
      const state = thread.isUnanswered ? styled('yellow', l10n.t('Unanswered')) : styled('dim', l10n.t('Answered'));
      terminal.print(state, styled('bold', `  ${brief(thread.post.title)}`), styled('dim', `  ${linkTo(thread.post)}`));
      show(thread, '  ');
      for (const reply of thread.replies) show(reply, '    ');
      terminal.print();
    }
    if (threads.length === 0) terminal.say(l10n.t('No comment was found.'));
    if (incompleteBecause) terminal.warn(l10n.t('This list is not complete. {0}', incompleteBecause));
    const listed = threads.map((thread) => ({
      ...{ ...saidJson(thread), post_id: thread.post.id, post_title: thread.post.title, url: linkTo(thread.post) },
      ...{ unanswered: thread.isUnanswered, replies: thread.replies.map(saidJson) },
    }));
    return { json: { untrusted: true, complete: !incompleteBecause, comments: listed } };
  },
};

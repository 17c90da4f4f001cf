import * as l10n from '@vscode/l10n';
import { escapeUTF8 as escaped } from 'entities';
import { brief, linkTo, nameOfCommenter, type PostThread, type Thread } from '../../blog';
import { REPORT_STYLE, staticPage, warningLine } from './static-page';

/** Of each group, the latest. */
const MOST_SHOWN = 500;

const STYLE = `${REPORT_STYLE}
  article { margin: 0.8em 0; padding: 0.7em 1em; border: 1px solid var(--vscode-panel-border); border-radius: 6px; }
  header { display: flex; gap: 1em; justify-content: space-between; }
  header a { flex: none; }
  h3 { margin: 0; font-size: 1em; font-weight: 600; }
  .said { margin-top: 0.6em; }
  .reply { margin-left: 0.3em; padding-left: 1em; border-left: 2px solid var(--vscode-panel-border); }
  .text { max-height: 20em; overflow: auto; white-space: pre-wrap; unicode-bidi: isolate; }`;

/** All that a stranger wrote is escaped, and the page runs no script and no command. */
export function commentsPage(
  threads: readonly PostThread[],
  incompleteBecause: string | undefined,
  language: string,
): string {
  const dates = new Intl.DateTimeFormat(language, { dateStyle: 'medium', timeStyle: 'short' });
  const said = (comment: Omit<Thread, 'replies'>, kind: string) =>
    `<div class="said ${kind}"><div class="note">${escaped(`${nameOfCommenter(comment)} · ${dates.format(comment.time)}`)}</div><div class="text">${escaped(comment.text)}</div></div>`;
  const article = (thread: PostThread) => `<article>
    <header><h3>${escaped(brief(thread.post.title, 120))}</h3><a href="${escaped(linkTo(thread.post))}">${escaped(l10n.t('Reply on Velog'))}</a></header>
    ${said(thread, '')}${thread.replies.map((reply) => said(reply, 'reply')).join('')}</article>`;
  const group = (name: string, isWanted: boolean) => {
    const some = threads.filter(({ isUnanswered }) => isUnanswered === isWanted);
    const more =
      some.length > MOST_SHOWN
        ? `<p class="note">${escaped(l10n.t('…and {0} more', some.length - MOST_SHOWN))}</p>`
        : '';
    return some.length === 0
      ? ''
      : `<h2>${escaped(name)} (${some.length})</h2>${some.slice(0, MOST_SHOWN).map(article).join('')}${more}`;
  };
  const note =
    threads.length > 0
      ? l10n.t('A thread is unanswered until the last word in it is yours.')
      : l10n.t('No comment was found.');
  const body = `<h1>${escaped(l10n.t('Comments'))}</h1><p class="note">${escaped(note)}</p>
    ${warningLine(incompleteBecause && l10n.t('This list is not complete. {0}', incompleteBecause))}
    ${group(l10n.t('Unanswered'), true)}${group(l10n.t('Answered'), false)}`;
  return staticPage(language, STYLE, body);
}

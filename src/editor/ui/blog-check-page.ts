import * as l10n from '@vscode/l10n';
import { escapeUTF8 as escaped } from 'entities';
import {
  brief,
  headlineOfBlogCheck,
  nameOfFindingKind,
  nameOfVisibility,
  visibilityOf,
  type BlogCheck,
  type BlogFinding,
} from '../../blog';
import { groupBy } from '../../group-by';
import { commandLink, REPORT_STYLE, staticPage, warningLine } from './static-page';

export const BLOG_CHECK_COMMANDS = { again: 'velog.checkBlog', fix: 'velog.fixFindings', open: 'velog.open' };

/** Of each kind. More would make the page slow, and nobody would read them. */
const MOST_SHOWN = 300;

const STYLE = `${REPORT_STYLE}
  table { width: 100%; border-collapse: collapse; table-layout: fixed; }
  td { padding: 0.45em 0.8em 0.45em 0; vertical-align: top; border-top: 1px solid var(--vscode-panel-border); }
  .post { width: 32%; }
  .fix { width: 4em; padding-right: 0; text-align: right; }`;

function row({ id, post, line, message, fix }: BlogFinding): string {
  const place = [post && nameOfVisibility(visibilityOf(post)), line && l10n.t('line {0}', line)]
    .filter(Boolean)
    .join(' · ');
  const title = post && commandLink(BLOG_CHECK_COMMANDS.open, brief(post.title), [{ postId: post.id, line }]);
  return `<tr>${title ? `<td class="post">${title}<div class="note">${escaped(place)}</div></td>` : ''}
    <td>${escaped(message)}${fix ? `<div class="note">→ ${escaped(fix.title)}</div>` : ''}</td>
    <td class="fix">${fix ? commandLink(BLOG_CHECK_COMMANDS.fix, l10n.t('Fix…'), [id]) : ''}</td></tr>`;
}

export function blogCheckPage(checked: BlogCheck, username: string, language: string): string {
  const { findings, incompleteBecause } = checked;
  const sections = [...groupBy(findings, ({ kind }) => nameOfFindingKind(kind))].map(([name, found]) => {
    const advice =
      found[0]?.kind === 'credential' &&
      l10n.t(
        'If it is real, take it out. A key that has been public must be replaced, even if the post is mended later.',
      );
    const more = found.length > MOST_SHOWN && l10n.t('…and {0} more', found.length - MOST_SHOWN);
    const note = (text: string | false) => (text ? `<p class="note">${escaped(text)}</p>` : '');
    return `<h2>${escaped(name)} (${found.length})</h2>${note(advice)}<table>${found.slice(0, MOST_SHOWN).map(row).join('')}</table>${note(more)}`;
  });
  const fixable = findings.filter(({ fix }) => fix).length;
  const body = `
    <h1>${escaped(l10n.t('Check of @{0}', username))}</h1>
    <p class="note">${escaped(`${headlineOfBlogCheck(checked)} ${l10n.t('Links to other sites are not checked.')}`)}</p>
    ${warningLine(incompleteBecause && l10n.t('This list is not complete. {0}', incompleteBecause))}
    <p>${fixable > 0 ? commandLink(BLOG_CHECK_COMMANDS.fix, l10n.t('Fix the Clear Ones ({0})…', fixable), [], 'button') : ''}${commandLink(BLOG_CHECK_COMMANDS.again, l10n.t('Check Again'), [], fixable > 0 ? 'button secondary' : 'button')}</p>
    ${sections.join('')}`;
  return staticPage(language, STYLE, body);
}

import * as l10n from '@vscode/l10n';
import { escapeUTF8 as escaped } from 'entities';
import { abilitiesUnder, risksUnder, type Finding } from '../../agent/permissions-report';
import { ALL_TOOLS, withheldBy } from '../../agent/registry';
import type { Permissions } from '../../blog';
import { mcpApi } from '../newer-api';
import { staticPage } from './static-page';

export const OPEN_SETTINGS = 'workbench.action.openSettings';

const STYLE = `
  body { max-width: 52rem; margin: 0 auto; padding: 1rem 1.5rem 3rem; line-height: 1.5; }
  h1 { font-size: 1.6em; font-weight: 600; margin-bottom: 0; }
  h2 { font-size: 1.15em; font-weight: 600; margin: 1.8em 0 0.4em; }
  table { width: 100%; border-collapse: collapse; }
  td { padding: 0.5em 0.8em 0.5em 0; vertical-align: top; border-top: 1px solid var(--vscode-panel-border); }
  td:last-child { text-align: right; padding-right: 0; }
  td:last-child, .answer { white-space: nowrap; }
  .answer { font-weight: 600; width: 5.5em; }
  .yes, .risk { color: var(--vscode-editorWarning-foreground); }
  .no, .note { color: var(--vscode-descriptionForeground); }
  a { text-decoration: var(--text-link-decoration); }
  code { white-space: nowrap; line-height: 2; }`;

/** Its only links open VS Code's settings. */
export function permissionsPage(permissions: Permissions, setting: (key: string) => unknown, language: string): string {
  const answers = { yes: l10n.t('Yes'), asks: l10n.t('Asks you'), no: l10n.t('No') };
  const abilities = abilitiesUnder(permissions).map((ability) => {
    const worst = ability.answer === 'no' ? '' : note(l10n.t('At worst: {0}', ability.worst));
    return row(ability.answer, answers[ability.answer], ability, worst);
  });
  const risks = risksUnder(permissions, setting).map((risk) => row('risk', l10n.t('Check'), risk));
  const tools = (isOffered: boolean) =>
    ALL_TOOLS.filter((tool) => !withheldBy(tool, permissions) === isOffered)
      .map(({ name }) => `<code>${name}</code>`)
      .join(' ') || escaped(l10n.t('None'));
  const heading = (text: string) => `<h2>${escaped(text)}</h2>`;
  const body = `
    <h1>${escaped(l10n.t('Agent Permissions'))}</h1>
    ${note(l10n.t('An agent may obey something hostile that it has read. These limits hold even then.'))}
    ${mcpApi() ? '' : note(l10n.t('This editor cannot offer tools to its chat, so no agent has any of these.'))}
    ${heading(l10n.t('What an agent can do now'))}<table>${abilities.join('')}</table>
    ${note(l10n.t('Under no setting can it see your token, delete a post, comment, like, follow, or change the account.'))}
    ${heading(l10n.t('Risky settings'))}
    ${risks.length > 0 ? `<table>${risks.join('')}</table>` : note(l10n.t('None was found.'))}
    ${note(l10n.t('Approvals given in a chat, such as "Allow in this session", cannot be seen from here.'))}
    ${heading(l10n.t('Tools that it has'))}<p>${tools(true)}</p>
    ${heading(l10n.t('Tools that are withheld'))}<p>${tools(false)}</p>
    <p>${link('velog.agent.disabledTools')}</p>`;
  return staticPage(language, STYLE, body);
}

const note = (text: string) => `<div class="note">${escaped(text)}</div>`;

const link = (setting: string) =>
  `<a href="command:${OPEN_SETTINGS}?${encodeURIComponent(JSON.stringify([setting]))}">${setting}</a>`;

const row = (kind: string, answer: string, { text, setting }: Finding, more = '') =>
  `<tr><td class="answer ${kind}">${escaped(answer)}</td><td>${escaped(text)}${more}</td><td>${link(setting)}</td></tr>`;

import * as l10n from '@vscode/l10n';
import { escapeUTF8 as escaped } from 'entities';
import { headlineOfDiagnosis, type CheckLine, type Diagnosis } from '../../blog';
import { REPORT_STYLE, staticPage } from './static-page';

export const CONNECTION_COMMANDS = {
  again: 'velog.checkConnection',
  copy: 'velog.copyReport',
  trial: 'velog.runTrial',
  signIn: 'velog.signIn',
};

const STYLE = `
  ${REPORT_STYLE}
  table { width: 100%; border-collapse: collapse; }
  td { padding: 0.45em 0.8em 0.45em 0; vertical-align: top; border-top: 1px solid var(--vscode-panel-border); }
  td:not(:last-child) { white-space: nowrap; font-weight: 600; }
  .pass { color: var(--vscode-charts-green); }
  .fail { color: var(--vscode-errorForeground); }
  .skip { color: var(--vscode-descriptionForeground); }
  pre { padding: 0.8em 1em; white-space: pre-wrap; background: var(--vscode-textCodeBlock-background); }`;

export function connectionPage(found: Diagnosis, isSignedIn: boolean, language: string): string {
  const words = { pass: `✓ ${l10n.t('Pass')}`, fail: `✗ ${l10n.t('Fail')}`, skip: `– ${l10n.t('Skipped')}` };
  const row = ({ status, title, detail, next }: CheckLine) =>
    `<tr><td class="${status}">${escaped(words[status])}</td><td>${escaped(title)}</td>
      <td>${escaped(detail)}${next ? `<div class="note">${escaped(next)}</div>` : ''}</td></tr>`;
  const button = (name: keyof typeof CONNECTION_COMMANDS, label: string) =>
    `<a class="button" href="command:${CONNECTION_COMMANDS[name]}">${escaped(label)}</a>`;
  const body = `
    <h1>${escaped(headlineOfDiagnosis(found))}</h1>
    <table>${found.checks.map(row).join('')}</table>
    <p>${button('again', l10n.t('Check Again'))}${isSignedIn ? button('trial', l10n.t('Run a Full Trial…')) : button('signIn', l10n.t('Sign In'))}</p>
    <h2>${escaped(l10n.t('Report'))}</h2>
    <div class="note">${escaped(l10n.t('This report holds no token, name, path or text of a post, so you can paste it into an issue.'))}</div>
    <pre>${escaped(found.report)}</pre>
    ${button('copy', l10n.t('Copy Report'))}`;
  return staticPage(language, STYLE, body);
}

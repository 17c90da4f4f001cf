import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { CONNECTION_COMMANDS, connectionPage } from '../ui/connection-page';
import { notify } from '../ui/notify';
import { showPage } from '../ui/show-page';
import { withCaller } from '../ui/with-caller';
import type { Context } from './context';

let lastReport = '';

export async function checkConnection(context: Context, withTrial = false): Promise<void> {
  // The drawing check opens a panel beside the editor, which must not become the place of this page.
  const column = vscode.window.tabGroups.activeTabGroup.viewColumn;
  const found = await context.preview.borrowedFor(() =>
    withCaller(context, (caller) => context.blog.diagnose({ caller, withTrial })),
  );
  lastReport = found.report;
  context.log.info(found.report);
  const html = connectionPage(found, context.blog.signedIn !== undefined, vscode.env.language);
  const page = { kind: 'velog.connection', title: l10n.t('Velog: Connection'), html, column };
  showPage(page, { enableCommandUris: Object.values(CONNECTION_COMMANDS) });
}

export async function copyReport(): Promise<void> {
  await vscode.env.clipboard.writeText(`\`\`\`text\n${lastReport}\n\`\`\`\n`);
  notify('info', l10n.t('The report has been copied.'));
}

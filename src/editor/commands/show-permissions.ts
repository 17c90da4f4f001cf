import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { currentPermissions } from '../settings';
import { OPEN_SETTINGS, permissionsPage } from '../ui/permissions-page';

let open: vscode.WebviewPanel | undefined;

export function showPermissions(): void {
  if (open) {
    open.reveal();
    return;
  }
  const title = l10n.t('Velog: Agent Permissions');
  const options = { enableCommandUris: [OPEN_SETTINGS], localResourceRoots: [] };
  const panel = vscode.window.createWebviewPanel('velog.permissions', title, vscode.ViewColumn.Active, options);
  const render = () => {
    const setting = (key: string) => vscode.workspace.getConfiguration().get(key);
    panel.webview.html = permissionsPage(currentPermissions(), setting, vscode.env.language);
  };
  const following = vscode.workspace.onDidChangeConfiguration(render);
  panel.onDidDispose(() => {
    following.dispose();
    open = undefined;
  });
  open = panel;
  render();
}

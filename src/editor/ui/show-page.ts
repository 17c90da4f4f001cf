import * as vscode from 'vscode';

const open = new Map<string, vscode.WebviewPanel>();

/** Shows a page in the one tab of its kind. */
export function showPage(
  {
    kind,
    title,
    html,
    column = vscode.ViewColumn.Active,
  }: { kind: string; title: string; html: string; column?: vscode.ViewColumn },
  options: vscode.WebviewOptions & vscode.WebviewPanelOptions = {},
): void {
  let panel = open.get(kind);
  if (!panel) {
    panel = vscode.window.createWebviewPanel(kind, title, column, { ...options, localResourceRoots: [] });
    panel.onDidDispose(() => open.delete(kind));
    open.set(kind, panel);
  }
  panel.webview.html = html;
  panel.reveal();
}

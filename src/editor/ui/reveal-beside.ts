import * as vscode from 'vscode';

/** Brings a tab forward beside the editor, and leaves the focus where it is. */
export function revealBeside(panel: vscode.WebviewPanel): void {
  if (panel.visible) return;
  const wouldCover = panel.viewColumn === vscode.window.activeTextEditor?.viewColumn;
  panel.reveal(wouldCover ? vscode.ViewColumn.Beside : undefined, true);
}

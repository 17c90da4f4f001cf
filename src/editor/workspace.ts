import * as vscode from 'vscode';
import { previewedInFront } from './previewed';

/** In a comparison that is the file, whichever side has the focus. In a preview it is the file that is shown. */
export function activeUri(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (input instanceof vscode.TabInputTextDiff) return input.modified;
  return (previewedInFront() ?? vscode.window.activeTextEditor?.document)?.uri;
}

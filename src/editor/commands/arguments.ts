import * as vscode from 'vscode';

/** The explorer passes the file that was clicked, and then all that are selected. */
export function chosenUris(target: unknown, selection: unknown): vscode.Uri[] {
  const given: unknown[] = Array.isArray(selection) && selection.length > 1 ? selection : [target];
  return given.filter((uri) => uri instanceof vscode.Uri);
}

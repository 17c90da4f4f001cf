import * as vscode from 'vscode';
import { PathMap } from '../blog/disk/path-map';
import { Workspace } from '../blog/disk/workspace';
import { isDiagramFile } from '../markdown/images/diagrams';
import { previewedInFront } from './previewed';

export function currentWorkspace(): Workspace {
  const folders = vscode.workspace.workspaceFolders ?? [];
  return new Workspace(folders.filter(({ uri }) => uri.scheme === 'file').map(({ uri }) => uri.fsPath));
}

/** In a comparison that is the file, whichever side has the focus. In a preview it is the file that is shown. */
export function activeUri(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (input instanceof vscode.TabInputTextDiff) return input.modified;
  return (previewedInFront() ?? vscode.window.activeTextEditor?.document)?.uri;
}

export const unsavedTexts = () =>
  new PathMap(
    vscode.workspace.textDocuments
      .filter(
        ({ isDirty, uri, languageId }) =>
          isDirty && uri.scheme === 'file' && (languageId === 'markdown' || isDiagramFile(uri.path)),
      )
      .map((document) => [document.uri.fsPath, document.getText()] as const),
  );

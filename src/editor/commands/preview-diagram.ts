import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { Problem } from '../../blog';
import { sourcesIn } from '../diagram/sources';
import { notify } from '../ui/notify';
import { activeUri } from '../workspace';
import { chosenUris } from './arguments';
import type { Context } from './context';

/** A CodeLens passes the `line` of its fence. Otherwise it is the diagram at the cursor, or the nearest. */
export async function previewDiagram({ preview }: Context, target?: unknown, line?: unknown): Promise<void> {
  const [uri] = chosenUris(target ?? activeUri(), undefined);
  if (!uri) throw new Problem('file.none', { what: l10n.t('Open a post with a diagram, or a diagram file.') });
  const document = await vscode.workspace.openTextDocument(uri);
  const editor =
    [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors].find(
      (shown) => shown?.document === document,
    ) ?? (await vscode.window.showTextDocument(document));
  const cursor = typeof line === 'number' ? line : editor.selection.active.line + 1;
  const distances = sourcesIn(document).map((source) => Math.max(0, source.line - cursor, cursor - source.lastLine));
  if (distances.length > 0) return preview.open(document, distances.indexOf(Math.min(...distances)));

  const insert = async () => {
    await vscode.window.showTextDocument(document, editor.viewColumn);
    await vscode.commands.executeCommand('editor.action.insertSnippet', { langId: 'markdown', name: 'velog-diagram' });
    await vscode.commands.executeCommand('velog.previewDiagram', uri);
  };
  const actions = document.languageId === 'markdown' ? [{ title: l10n.t('Insert a Diagram'), run: insert }] : [];
  notify(
    'info',
    l10n.t('There is no diagram here. One goes in a velog-diagram or mermaid fence, or in a *.diagram.yaml file.'),
    actions,
  );
}

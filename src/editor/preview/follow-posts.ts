import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { Problem } from '../../blog';
import type { Changes } from '../checks/changes';
import { PostDiagnostics } from '../checks/diagnostics';
import type { Context } from '../commands/context';
import { fileFor, showingFlaws } from '../commands/subject';
import { fileNameOf } from '../documents';
import { quietly } from '../ui/with-caller';
import { PreviewPanel } from './panel';

/** The checks and the preview, which both follow a post as it is typed. A file that is previewed is checked too. */
export function followPosts(context: Context, changes: Changes) {
  let panel: PreviewPanel | undefined;
  const diagnostics = new PostDiagnostics(context, changes, (document) => document === panel?.document);
  const onChanged = (isClosed: boolean) => {
    if (isClosed) panel = undefined;
    diagnostics.refresh();
  };

  async function preview(_: Context, target?: unknown): Promise<void> {
    const uri = await fileFor(context, target);
    if (!uri) throw new Problem('file.none', { what: l10n.t('Open the Markdown file that you want to preview.') });
    const name = await fileNameOf(uri, context.views);
    const file = await quietly(context, (caller) => context.blog.openFile({ file: name, caller }));
    if ((await showingFlaws(context, uri, file.text())) === undefined) return;
    await context.blog.loadSignIn();
    const document = await vscode.workspace.openTextDocument(uri);
    panel ??= new PreviewPanel(context, changes, document, onChanged);
    panel.reveal();
    await panel.show(document);
  }
  const subscription = vscode.Disposable.from(diagnostics, { dispose: () => panel?.dispose() });
  return { preview, subscription };
}

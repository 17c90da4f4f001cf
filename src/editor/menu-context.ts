import * as vscode from 'vscode';
import { isSavedPost } from '../blog';
import { isPost } from './checks/is-post';
import type { Context } from './commands/context';
import { debounced } from './debounce';
import { CHECK_SETTINGS, isMarkdownFile } from './post-documents';
import { previewedInFront } from './previewed';
import { logFailure } from './ui/report-failure';

const TYPING_PAUSE_MS = 100;

/** Tells the title bars which files are posts, and the palette what a preview in front stands for. */
export function followMenuContext(context: Context): vscode.Disposable {
  const set = (key: string, value: unknown) => vscode.commands.executeCommand('setContext', key, value);
  const tell = async () => {
    // By address, so that a README never has the buttons of the post that was in front before it.
    const visible = vscode.window.visibleTextEditors.map(({ document }) => document);
    const posts = visible.filter((document) => isPost(context, document)).map(({ uri }) => uri);
    const shown = previewedInFront();
    const previewing = shown && isMarkdownFile(shown) && (isSavedPost(shown.getText()) ? 'savedPost' : 'markdown');
    const active = vscode.window.activeTextEditor?.document;
    const isSaved = active !== undefined && isMarkdownFile(active) && isSavedPost(active.getText());
    await Promise.all([
      set('velog.isPost', isSaved),
      set('velog.postFiles', posts),
      set('velog.previewing', previewing),
    ]);
  };
  const fail = (error: unknown) => logFailure(context, error);
  const [now, soon] = [() => void tell().catch(fail), debounced(TYPING_PAUSE_MS, tell, fail)];
  now();
  return vscode.Disposable.from(
    soon,
    context.newPosts.onDidChange(now),
    vscode.window.onDidChangeActiveTextEditor(now),
    vscode.window.onDidChangeVisibleTextEditors(now),
    vscode.window.tabGroups.onDidChangeTabGroups(now),
    vscode.window.tabGroups.onDidChangeTabs(now),
    vscode.workspace.onDidChangeTextDocument(({ document }) => isMarkdownFile(document) && soon.trigger()),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(CHECK_SETTINGS) && now()),
  );
}

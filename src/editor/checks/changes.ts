import * as vscode from 'vscode';
import type { Workspace } from '../../blog';
import { isMarkdownName, isUploadableName } from '../../markdown/file-names';
import { isDiagramFile } from '../../markdown/images/diagrams';
import type { Context } from '../commands/context';

const NOISE = /\/(\.git|node_modules)\//;

/** Tells the checks, the preview and the status bar of all that can change their result, apart from the post's own text. */
export class Changes implements vscode.Disposable {
  readonly #changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.#changed.event;
  readonly #subscriptions: vscode.Disposable;
  #workspace: Workspace | undefined;

  constructor(private readonly context: Context) {
    const { blog, session } = context;
    const fire = () => this.#changed.fire();
    const relist = (uri?: vscode.Uri) => {
      if (uri && NOISE.test(uri.path)) return;
      this.#workspace = undefined;
      fire();
    };
    const watcher = vscode.workspace.createFileSystemWatcher('**/*');
    blog.posts.listeners.add(fire);
    session.listeners.add(fire);
    this.#subscriptions = vscode.Disposable.from(
      ...[this.#changed, watcher, watcher.onDidCreate(relist), watcher.onDidDelete(relist)],
      watcher.onDidChange(
        ({ path }) => [isMarkdownName, isUploadableName, isDiagramFile].some((is) => is(path)) && fire(),
      ),
      vscode.workspace.onDidChangeWorkspaceFolders(() => relist()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => isDiagramFile(document.uri.path) && fire()),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => isDiagramFile(uri.path) && fire()),
      vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('velog') && fire()),
    );
  }

  /** The same one until a file comes or goes, so that a keystroke never lists the workspace again. */
  workspace(): Workspace {
    return (this.#workspace ??= this.context.blog.workspace());
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }
}

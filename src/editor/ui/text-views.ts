import { randomUUID } from 'node:crypto';
import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';

const SCHEME = 'velog-view';

/** Read-only Markdown documents, for text that is in no file. */
export class TextViews implements vscode.Disposable {
  readonly #texts = new Map<string, string>();
  readonly #provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: ({ query }) => this.#texts.get(query),
  });

  async show(name: string, text: string): Promise<void> {
    await vscode.window.showTextDocument(this.#add(name, text), { preview: false });
  }

  async compare(title: string, onVelog: string, toSend: string): Promise<void> {
    const sides = [this.#add(l10n.t('On Velog'), onVelog), this.#add(l10n.t('To be sent'), toSend)];
    await vscode.commands.executeCommand('vscode.diff', ...sides, l10n.t('{0} (on Velog ↔ to be sent)', title));
  }

  dispose(): void {
    this.#provider.dispose();
  }

  #add(name: string, text: string): vscode.Uri {
    const query = randomUUID();
    this.#texts.set(query, text);
    return vscode.Uri.from({ scheme: SCHEME, path: `/${name}.md`, query });
  }
}

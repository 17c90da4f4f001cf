import { randomUUID } from 'node:crypto';
import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Review } from '../../blog';

const SCHEME = 'velog-view';

/** Read-only Markdown documents, for text that is in no file. */
export class TextViews implements vscode.Disposable {
  readonly #texts = new Map<string, string>();
  /** The sides of the review that is open, by the same key. They are read when the editor asks. */
  #sides = new Map<string, () => Promise<string>>();
  #review: { identity: string; closing: vscode.CancellationTokenSource } | undefined;
  readonly #provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: ({ query }) =>
      this.#texts.get(query) ??
      this.#sides.get(query)?.() ??
      l10n.t('This view is out of date. Close it, and open it again.'),
  });

  /** With `postId`, commands that are run on the view act on that post. */
  async show(name: string, text: string, { postId = '' } = {}): Promise<void> {
    await vscode.window.showTextDocument(this.#add(name, text).with({ fragment: postId }), { preview: postId !== '' });
  }

  async compare(title: string, onVelog: string, toSend: string): Promise<void> {
    const sides = [this.#add(l10n.t('On Velog'), onVelog), this.#add(l10n.t('To be sent'), toSend)];
    await vscode.commands.executeCommand('vscode.diff', ...sides, l10n.t('{0} (on Velog ↔ to be sent)', title));
  }

  /** Every change of a plan, in the editor's diff of many files. The token tells when that is taken away. */
  async review({ title, posts }: Review): Promise<vscode.CancellationToken> {
    const identity = [title, ...posts.map(({ key }) => key)].join('\n');
    if (this.#review?.identity === identity && reviewTabs().some(({ isActive }) => isActive))
      return this.#review.closing.token;
    await this.closeReview();
    const { closing } = (this.#review = { identity, closing: new vscode.CancellationTokenSource() });
    const rows = posts.map((post) => {
      const side = (name: 'before' | 'after') => {
        const query = randomUUID();
        this.#sides.set(query, async () => (await post.texts())[name]);
        // The editor shows the folder beside the name.
        const path = [post.description, `${post.title}.md`].map((part) => `/${part.replace(/[\\/]/g, '∕')}`).join('');
        return vscode.Uri.from({ scheme: SCHEME, path, query });
      };
      const after = side('after');
      return [after, side('before'), after];
    });
    await vscode.commands.executeCommand('vscode.changes', reviewLabel(title), rows);
    return closing.token;
  }

  async closeReview(): Promise<void> {
    this.#review?.closing.cancel();
    this.#review = undefined;
    await vscode.window.tabGroups.close(reviewTabs());
    this.#sides = new Map();
  }

  /** The file itself is the right side, so it can be edited there. */
  async beside(
    file: vscode.Uri,
    text: string,
    title: string,
    options: vscode.TextDocumentShowOptions = {},
  ): Promise<void> {
    await vscode.commands.executeCommand('vscode.diff', this.#add(title, text), file, title, {
      preview: true,
      ...options,
    });
  }

  /** For when the file or its post has changed, which leaves them out of date. */
  async closeComparisons(file: vscode.Uri): Promise<void> {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    const isStale = ({ input, isDirty }: vscode.Tab) =>
      input instanceof vscode.TabInputTextDiff &&
      input.original.scheme === SCHEME &&
      input.modified.toString() === file.toString() &&
      // Closing the only editor of unsaved text would ask whether to save it.
      (!isDirty ||
        tabs.some((tab) => tab.input instanceof vscode.TabInputText && tab.input.uri.toString() === file.toString()));
    await vscode.window.tabGroups.close(tabs.filter(isStale));
  }

  dispose(): void {
    this.#provider.dispose();
  }

  #add(name: string, text: string): vscode.Uri {
    const query = randomUUID();
    this.#texts.set(query, text);
    if (this.#texts.size > MOST_KEPT) this.#texts.delete(this.#texts.keys().next().value ?? '');
    return vscode.Uri.from({ scheme: SCHEME, path: `/${name.replace(/[\\/]/g, '-')}.md`, query });
  }
}

const reviewLabel = (title: string) => l10n.t('Velog plan: {0}', title);

const reviewTabs = () =>
  vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter(({ label, input }) => label.startsWith(reviewLabel('')) && !(input instanceof vscode.TabInputText));

/** An open view keeps its own copy of the text. */
const MOST_KEPT = 100;

export const postShownIn = (uri: vscode.Uri | undefined) => (uri?.scheme === SCHEME ? uri.fragment : undefined);

import { randomUUID } from 'node:crypto';
import path from 'node:path';
import * as l10n from '@vscode/l10n';
import pLimit from 'p-limit';
import * as vscode from 'vscode';
import { FromPreview, type ToPreview } from '../../../webview/post/protocol';
import type { Blog, Previewed } from '../../blog';
import type { Changes } from '../checks/changes';
import { isPost } from '../checks/is-post';
import type { Context } from '../commands/context';
import { debounced } from '../debounce';
import { PanelClosed } from '../diagram/page-renderer';
import { standsFor } from '../previewed';
import { pageHtml } from '../ui/page-html';
import { logFailure } from '../ui/report-failure';
import { revealBeside } from '../ui/reveal-beside';
import { framedRenderer } from './frames';
import { ScrollSync } from './scroll-sync';
import { previewWords } from './words';

const PICTURE_PAUSE_MS = 150;

/** One tab that shows a post as Velog will, and follows the editor from post to post. */
export class PreviewPanel implements vscode.Disposable {
  readonly #panel = vscode.window.createWebviewPanel(
    'velog.preview',
    '',
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
    {
      enableScripts: true,
      enableForms: false,
      enableFindWidget: true,
      retainContextWhenHidden: true,
      localResourceRoots: [],
    },
  );
  readonly #post = (message: ToPreview) => void (this.#isReady && this.#panel.webview.postMessage(message));
  readonly #fail = (error: unknown) => logFailure(this.context, error);
  readonly #scrolling = new ScrollSync(
    () => this.document,
    (lines) => this.#post({ kind: 'scroll', ...lines }),
  );
  readonly #pictures = debounced(PICTURE_PAUSE_MS, () => this.#sendPictures(), this.#fail);
  readonly #turns = pLimit(1);
  /** Addresses on other hosts that the person has clicked. */
  readonly #allowed = new Set<string>();
  readonly #frames: ReturnType<typeof framedRenderer>;
  readonly #localPictures: ReturnType<Blog['previewPictures']>;
  readonly #subscriptions: vscode.Disposable;
  #nonce = '';
  #text: string | undefined;
  #isReady = false;
  #isDue = false;
  #shown: Previewed | undefined;
  #loading = new AbortController();

  constructor(
    private readonly context: Context,
    private readonly changes: Changes,
    public document: vscode.TextDocument,
    private readonly onChanged: (isClosed: boolean) => void,
  ) {
    this.#frames = framedRenderer(context.dist, () => this.#nonce, this.#post);
    this.#localPictures = context.blog.previewPictures(this.#frames, (picture) =>
      this.#post({ kind: 'picture', picture }),
    );
    const update = debounced(PICTURE_PAUSE_MS, () => this.#update(), this.#fail);
    this.#subscriptions = vscode.Disposable.from(
      ...[this.#scrolling, this.#pictures, update, changes.onDidChange(update.trigger)],
      this.#panel.webview.onDidReceiveMessage((message) => this.#receive(message).catch(this.#fail)),
      standsFor(this.#panel.viewType, () => this.document),
      this.#panel.onDidChangeViewState(update.trigger),
      vscode.workspace.onDidChangeTextDocument((event) => event.document === this.document && this.#update()),
      vscode.workspace.onDidRenameFiles((event) => this.#followRename(event).catch(this.#fail)),
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        // A file that was closed and opened again is a new document, and so is an untitled one that was saved.
        const { uri, isUntitled } = this.document;
        const isSame = isUntitled
          ? editor?.document.getText() === this.#text
          : editor?.document.uri.toString() === uri.toString();
        if (editor && editor.document !== this.document && (isSame || isPost(context, editor.document)))
          void this.show(editor.document);
      }),
    );
    this.#panel.onDidDispose(() => {
      this.#leavePage();
      this.#subscriptions.dispose();
      onChanged(true);
    });
    this.#load().catch(this.#fail);
  }

  async show(document: vscode.TextDocument): Promise<void> {
    this.document = document;
    this.#panel.title = l10n.t('Velog Preview: {0}', path.posix.basename(document.uri.path));
    this.onChanged(false);
    await this.#update();
    this.#scrolling.tellPage();
  }

  reveal(): void {
    revealBeside(this.#panel);
  }

  dispose(): void {
    this.#panel.dispose();
  }

  /** A page's policy cannot be widened, so the first click on an image from another host loads a new page. */
  async #load(): Promise<void> {
    this.#leavePage();
    const nonce = (this.#nonce = randomUUID());
    const options = { nonce, language: vscode.env.language, anyImage: this.#allowed.size > 0 };
    this.#panel.webview.html = await pageHtml(this.context.dist, 'post', options);
  }

  async #followRename({ files }: vscode.FileRenameEvent): Promise<void> {
    const { path: shown } = this.document.uri;
    const move = files.find(({ oldUri }) => `${shown}/`.startsWith(`${oldUri.path}/`));
    const uri = move?.newUri.with({ path: move.newUri.path + shown.slice(move.oldUri.path.length) });
    if (uri) await this.show(await vscode.workspace.openTextDocument(uri));
  }

  #leavePage(): void {
    this.#isReady = false;
    this.#loading.abort();
    this.#frames.closed();
    this.#localPictures.keepOnly([]);
  }

  async #receive(data: unknown): Promise<void> {
    const message = FromPreview.safeParse(data).data;
    if (message?.kind === 'scrolled') this.#scrolling.scrollEditor(message.line);
    else if (message?.kind === 'edit') await this.#scrolling.edit(message.line);
    else if (message?.kind === 'from-frame') await this.#frames.receive(message.name, message.message);
    else if (message?.kind === 'allow') await this.#allow(message.addresses);
    else if (message?.kind === 'ready') {
      // A page also starts afresh when its tab is moved to another window.
      this.#leavePage();
      this.#isReady = true;
      this.#post({ kind: 'setup', words: previewWords() });
      this.#post({ kind: 'allowed', addresses: [...this.#allowed] });
      await this.show(this.document);
    }
  }

  async #allow(addresses: readonly string[]): Promise<void> {
    const before = this.#allowed.size;
    for (const address of addresses) {
      if (this.#shown?.images.has(address)) this.#localPictures.allow(address);
      else this.#allowed.add(address);
    }
    if (before === 0 && this.#allowed.size > 0) return this.#load();
    this.#post({ kind: 'allowed', addresses: [...this.#allowed] });
    this.#pictures.trigger();
  }

  /** At once, unless one is under way. Then all the keys pressed meanwhile make one more. */
  async #update(): Promise<void> {
    if (this.#isDue || !this.#isReady || !this.#panel.visible) return;
    this.#isDue = true;
    const update = async () => {
      this.#isDue = false;
      const { document } = this;
      if (document.getText()) this.#text = document.getText();
      this.#shown = await this.context.blog.preview({
        text: document.getText(),
        file: document.uri.scheme === 'file' ? document.uri.fsPath : undefined,
        workspace: this.changes.workspace(),
      });
      this.#localPictures.keepOnly(this.#shown.page.standIns);
      this.#post({ kind: 'page', page: this.#shown.page, editor: this.#scrolling.whileTyping() });
      this.#pictures.trigger();
    };
    await this.#turns(update).catch(this.#fail);
  }

  async #sendPictures(): Promise<void> {
    if (!this.#shown || !this.#isReady) return;
    const { signal } = (this.#loading = new AbortController());
    await this.#localPictures.update(this.#shown, signal).catch((error: unknown) => {
      if (!signal.aborted && !(error instanceof PanelClosed)) throw error;
    });
  }
}

import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import type { PageName, Status, ToPage } from '../../diagram/protocol';
import { pageHtml, readFonts } from '../ui/page-html';
import { revealBeside } from '../ui/reveal-beside';
import { PageRenderer, type Surface } from './page-renderer';

export const DIAGRAM_VIEW = 'velog.diagram';

const BLANK: Status = { caption: '', picture: 'none', canExport: false, notes: [] };

/** The one tab in which every picture is drawn. VS Code has no hidden webview, so that tab is also the preview. */
export class DiagramPanel implements Surface, vscode.Disposable {
  readonly renderer = new PageRenderer(this);
  onClick: Surface['onClick'] = () => undefined;
  /** The page is gone, and its picture with it. */
  onCleared: (isClosed: boolean) => void = () => undefined;
  #panel: vscode.WebviewPanel | undefined;
  #page: PageName | undefined;
  #status = BLANK;

  constructor(private readonly dist: string) {}

  get isOpen(): boolean {
    return this.#panel !== undefined;
  }

  reveal(): void {
    if (this.#panel) revealBeside(this.#panel);
  }

  show(status: Status): void {
    this.#status = status;
    this.post({ kind: 'status', status });
  }

  async load(page: PageName): Promise<void> {
    const panel = (this.#panel ??= this.#create());
    this.#page = page;
    this.#status = { ...BLANK, caption: l10n.t('Drawing…') };
    this.onCleared(false);
    const html = await pageHtml(this.dist, page, { language: vscode.env.language });
    if (panel === this.#panel && page === this.#page) panel.webview.html = html;
  }

  async setup(): Promise<ToPage[]> {
    const words = {
      zoomIn: l10n.t('Zoom in'),
      zoomOut: l10n.t('Zoom out'),
      fit: l10n.t('Fit'),
      column: l10n.t("As in Velog's column"),
      darkPage: l10n.t('Dark page'),
      save: l10n.t('Save PNG'),
      upload: l10n.t('Upload'),
    };
    return [
      { kind: 'setup', words, fonts: await readFonts(this.dist) },
      { kind: 'status', status: this.#status },
    ];
  }

  post(message: ToPage): void {
    void this.#panel?.webview.postMessage(message);
  }

  close(): void {
    this.#panel?.dispose();
  }

  dispose(): void {
    this.close();
  }

  #create(): vscode.WebviewPanel {
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    // A page behind another tab answers only if its context is retained.
    const options = { enableScripts: true, enableForms: false, retainContextWhenHidden: true, localResourceRoots: [] };
    const panel = vscode.window.createWebviewPanel(DIAGRAM_VIEW, l10n.t('Diagram Preview'), place, options);
    panel.webview.onDidReceiveMessage((message) => this.renderer.receive(message));
    panel.onDidDispose(() => {
      this.#panel = undefined;
      this.onCleared(true);
      this.renderer.closed();
    });
    return panel;
  }
}

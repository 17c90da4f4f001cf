import path from 'node:path';
import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { altOf, subjectIn, type Finished, type Renderer, type Rendering } from '../../blog';
import type { Status } from '../../diagram/protocol';
import type { Remark } from '../../diagram/read';
import { standsFor } from '../previewed';
import { FlawMarks } from '../ui/flaw-marks';
import { notify } from '../ui/notify';
import { reached } from '../walkthrough';
import { PanelClosed } from './page-renderer';
import { DIAGRAM_VIEW, type DiagramPanel } from './panel';
import { sourcesIn, type DiagramSource } from './sources';

/** The `index`th diagram of a document. */
interface Followed {
  document: vscode.TextDocument;
  index: number;
}

export interface Exportable extends Finished {
  /** The file that it was drawn from. */
  origin: vscode.Uri | undefined;
}

const TYPING_PAUSE_MS = 120;

/** Keeps the panel on the diagram under the cursor, and says there and in Problems what is wrong with it. */
export class DiagramPreview implements vscode.Disposable {
  readonly #marks = new FlawMarks();
  readonly #subscriptions = vscode.Disposable.from(
    this.#marks,
    standsFor(DIAGRAM_VIEW, () => this.#shownFrom ?? this.#beside()),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.#onCursor(textEditor)),
    vscode.window.onDidChangeActiveTextEditor((editor) => this.#onCursor(editor)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => document === this.#followed?.document && this.#soon()),
  );
  #followed: Followed | undefined;
  /** Whose picture is on the canvas, if it is a followed diagram's. */
  #onCanvas: Followed | undefined;
  #last: { followed: Followed; text: string; rendering: Rendering } | undefined;
  #exportable: Exportable | undefined;
  #shownFrom: vscode.TextDocument | undefined;
  #lastEditor = vscode.window.activeTextEditor;
  #timer: NodeJS.Timeout | undefined;
  #updating = new AbortController();

  constructor(
    private readonly panel: DiagramPanel,
    private readonly renderer: Renderer,
  ) {
    panel.onCleared = (isClosed) => {
      this.#onCanvas = this.#last = this.#exportable = this.#shownFrom = undefined;
      if (isClosed) this.#follow(undefined);
    };
    renderer.onRendered = ({ drawing }, rendering, { isPreview }) => {
      if (isPreview) return;
      this.#onCanvas = this.#last = undefined;
      this.#show(altOf(drawing), rendering, 'none', ({ message }) => message);
    };
    renderer.onSvgDrawn = (caption, isDrawn) => {
      this.#onCanvas = this.#last = this.#exportable = this.#shownFrom = undefined;
      panel.show({ caption, picture: isDrawn ? 'current' : 'none', canExport: false, notes: [] });
    };
  }

  /** Resolves when the diagram is in the panel. */
  async open(document: vscode.TextDocument, index: number): Promise<void> {
    this.#follow({ document, index });
    this.reveal();
    await this.#update();
  }

  /** Drawing opens the panel. If only this work needed it, it is closed again. */
  async borrowedFor<Result>(work: () => Promise<Result>): Promise<Result> {
    const wasOpen = this.panel.isOpen;
    try {
      return await work();
    } finally {
      if (!wasOpen) this.panel.close();
    }
  }

  reveal(): void {
    this.panel.reveal();
  }

  exportable(): Exportable | undefined {
    return this.#exportable;
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.#subscriptions.dispose();
  }

  /** For a picture that a save, a cover or an agent drew: the document that the person came from. */
  #beside(): vscode.TextDocument | undefined {
    return vscode.window.visibleTextEditors.find((editor) => editor === this.#lastEditor)?.document;
  }

  #onCursor(editor: vscode.TextEditor | undefined): void {
    this.#lastEditor = vscode.window.activeTextEditor ?? this.#lastEditor;
    if (!editor || !this.panel.isOpen) return;
    const { document, selection } = editor;
    const cursor = selection.active.line + 1;
    const index = sourcesIn(document).findIndex(({ line, lastLine }) => line <= cursor && cursor <= lastLine);
    if (index < 0) return;
    this.#follow({ document, index });
    this.#soon();
  }

  #follow(next: Followed | undefined): void {
    const now = this.#followed;
    if (now?.document === next?.document && now?.index === next?.index) return;
    if (now) this.#marks.clear(now.document.uri);
    this.#followed = next;
  }

  #soon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#update(), TYPING_PAUSE_MS);
  }

  async #update(): Promise<void> {
    const followed = this.#followed;
    if (!followed) return;
    this.#updating.abort();
    const { signal } = (this.#updating = new AbortController());
    const { document, index } = followed;
    const source = sourcesIn(document)[index];
    const rendering = source ? await this.#render(followed, source, signal) : { problems: [], warnings: [] };
    if (!rendering || signal.aborted || followed !== this.#followed) return;

    const lineOf = (line: number) => Math.min((source?.line ?? 0) + line, source?.lastLine ?? 1);
    const placed = (remarks: Remark[]) => remarks.map(({ line, message }) => ({ line: lineOf(line), message }));
    this.#marks.show(document.uri, placed(rendering.problems), placed(rendering.warnings));
    const name = path.posix.basename(document.uri.path);
    const place = source?.line ? l10n.t('{0}, line {1}', name, source.line) : name;
    const otherwise = this.#onCanvas === followed ? 'stale' : 'none';
    const caption = !source
      ? l10n.t('Put the cursor in a velog-diagram or mermaid fence.')
      : !rendering.pngBase64 && otherwise === 'stale'
        ? l10n.t('{0}. This is the last picture that could be drawn.', place)
        : place;
    this.#show(
      caption,
      rendering,
      otherwise,
      ({ line, message }) => l10n.t('Line {0}: {1}', lineOf(line), message),
      document,
    );
  }

  /** Resolves with nothing when the drawing is no longer wanted. */
  async #render(followed: Followed, source: DiagramSource, signal: AbortSignal): Promise<Rendering | undefined> {
    const text = `${source.language}\n${source.text}`;
    if (this.#last?.followed === followed && this.#last.text === text) return this.#last.rendering;
    const subject = subjectIn(source);
    try {
      if ('faults' in subject) {
        await this.panel.renderer.open();
        return { problems: subject.faults, warnings: [] };
      }
      this.#last = undefined;
      const rendering = await this.renderer.render(subject, { signal, isPreview: true });
      if (rendering.pngBase64) this.#onCanvas = followed;
      this.#last = { followed, text, rendering };
      return rendering;
    } catch (error) {
      if (signal.aborted || error instanceof PanelClosed) return undefined;
      const message = error instanceof Error ? error.message : String(error);
      if (!this.panel.isOpen) notify('error', message);
      return { problems: [{ line: 1, message }], warnings: [] };
    }
  }

  #show(
    caption: string,
    rendering: Rendering,
    otherwise: Status['picture'],
    word: (remark: Remark) => string,
    origin?: vscode.TextDocument,
  ) {
    const { finished, pngBase64, problems, warnings } = rendering;
    if (finished) reached('diagram');
    this.#exportable = finished && { ...finished, origin: origin?.uri };
    this.#shownFrom = origin;
    const notes = (level: 'problem' | 'warning', remarks: Remark[]) =>
      remarks.map((remark) => ({ level, text: word(remark) }));
    this.panel.show({
      caption,
      picture: pngBase64 ? 'current' : otherwise,
      canExport: finished !== undefined,
      notes: [...notes('problem', problems), ...notes('warning', warnings)],
    });
  }
}

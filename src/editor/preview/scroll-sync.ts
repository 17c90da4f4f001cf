import * as vscode from 'vscode';
import type { EditorLines } from '../../../webview/post/protocol';

/** The editor reports a scroll that the page asked for like any other. */
const ECHO_MS = 400;
/** A scroll of the editor this soon after a keystroke is caused by it. */
const KEYSTROKE_MS = 400;

/** Keeps a document's editor and its preview at the same line. Lines count from 1. */
export class ScrollSync implements vscode.Disposable {
  #quietUntil = 0;
  #typed: { document: vscode.TextDocument; until: number } | undefined;
  readonly #subscription = vscode.Disposable.from(
    vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
      if (textEditor.document !== this.document() || Date.now() < this.#quietUntil) return;
      if (Date.now() >= (this.#typed?.until ?? 0)) this.#typed = undefined;
      this.tellPage(textEditor);
    }),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      const isInFront = document === this.document() && document === vscode.window.activeTextEditor?.document;
      if (!isInFront || contentChanges.length === 0) return;
      this.#typed = { document, until: Date.now() + KEYSTROKE_MS };
    }),
  );

  constructor(
    private readonly document: () => vscode.TextDocument,
    private readonly scrollPage: (lines: EditorLines) => void,
  ) {}

  tellPage(editor = this.#editor()): void {
    const lines = editor && linesOf(editor, editor.document === this.#typed?.document);
    if (lines) this.scrollPage(lines);
  }

  /** Where the page belongs once it shows the new text. Nothing, unless the person is typing. */
  whileTyping(): EditorLines | undefined {
    const editor = this.#editor();
    return editor && editor.document === this.#typed?.document ? linesOf(editor, true) : undefined;
  }

  scrollEditor(line: number): void {
    this.#typed = undefined;
    this.#quietUntil = Date.now() + ECHO_MS;
    this.#editor()?.revealRange(this.#rangeAt(line), vscode.TextEditorRevealType.AtTop);
  }

  async edit(line: number): Promise<void> {
    this.#quietUntil = Date.now() + ECHO_MS;
    const viewColumn = this.#editor()?.viewColumn ?? vscode.ViewColumn.One;
    await vscode.window.showTextDocument(this.document(), { viewColumn, selection: this.#rangeAt(line) });
  }

  dispose(): void {
    this.#subscription.dispose();
  }

  #editor(): vscode.TextEditor | undefined {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    return [activeTextEditor, ...visibleTextEditors].find((editor) => editor?.document === this.document());
  }

  #rangeAt(line: number): vscode.Range {
    const document = this.document();
    const { lineNumber, text } = document.lineAt(Math.min(Math.max(Math.floor(line), 1), document.lineCount) - 1);
    const at = new vscode.Position(lineNumber, Math.floor(Math.abs(line % 1) * text.length));
    return new vscode.Range(at, at);
  }
}

function linesOf(editor: vscode.TextEditor, isTyping: boolean): EditorLines | undefined {
  const top = editor.visibleRanges[0]?.start;
  if (!top) return undefined;
  const { line, character } = editor.document.validatePosition(top);
  // A paragraph is one line, which wraps over many rows.
  const share = character / (editor.document.lineAt(line).text.length + 1);
  return { top: line + 1 + share, typed: isTyping ? typedLine(editor) : undefined };
}

/** On the page a line reaches as far as the next one that has words, so its end counts as that one's start. */
function typedLine({ document, selection, visibleRanges }: vscode.TextEditor): number | undefined {
  const { line, character } = document.validatePosition(selection.active);
  if (!visibleRanges.some(({ start, end }) => start.line <= line && line <= end.line + 1)) return undefined;
  let next = line + 1;
  while (next < document.lineCount && document.lineAt(next).isEmptyOrWhitespace) next++;
  return line + 1 + ((next - line) * character) / Math.max(1, document.lineAt(line).text.length);
}

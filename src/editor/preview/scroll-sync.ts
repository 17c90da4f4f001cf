import * as vscode from 'vscode';

/** The editor reports a scroll that the page asked for like any other. */
const ECHO_MS = 400;

/** Keeps a document's editor and its preview at the same line. Lines count from 1. */
export class ScrollSync implements vscode.Disposable {
  #quietUntil = 0;
  readonly #subscription = vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
    if (textEditor.document === this.document() && Date.now() >= this.#quietUntil) this.tellPage(textEditor);
  });

  constructor(
    private readonly document: () => vscode.TextDocument,
    private readonly scrollPage: (line: number) => void,
  ) {}

  tellPage(editor = this.#editor()): void {
    const top = editor?.visibleRanges[0]?.start;
    if (!editor || !top) return;
    // A paragraph is one line, which wraps over many rows.
    this.scrollPage(top.line + 1 + top.character / (editor.document.lineAt(top.line).text.length + 1));
  }

  scrollEditor(line: number): void {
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
    return vscode.window.visibleTextEditors.find(({ document }) => document === this.document());
  }

  #rangeAt(line: number): vscode.Range {
    const document = this.document();
    const { lineNumber, text } = document.lineAt(Math.min(Math.max(Math.floor(line), 1), document.lineCount) - 1);
    const at = new vscode.Position(lineNumber, Math.floor(Math.abs(line % 1) * text.length));
    return new vscode.Range(at, at);
  }
}

import * as vscode from 'vscode';
import { breaksIn, type Flaw } from '../../markdown/text';

/** Underlines the lines that stopped a save or a drawing, each until it is edited. */
export class FlawMarks implements vscode.Disposable {
  readonly #diagnostics = vscode.languages.createDiagnosticCollection();
  readonly #subscriptions = vscode.Disposable.from(
    this.#diagnostics,
    vscode.workspace.onDidCloseTextDocument(({ uri }) => this.clear(uri)),
    vscode.workspace.onDidChangeTextDocument((event) => this.#follow(event)),
    vscode.languages.onDidChangeDiagnostics(({ uris }) => uris.forEach((uri) => this.#giveWay(uri))),
  );

  show(uri: vscode.Uri, flaws: readonly Flaw[], warnings: readonly Flaw[] = []): void {
    const { Error, Warning } = vscode.DiagnosticSeverity;
    this.#diagnostics.set(uri, [
      ...flaws.map(({ line, message }) => mark(line - 1, message, Error)),
      ...warnings.map(({ line, message }) => mark(line - 1, message, Warning)),
    ]);
  }

  clear(uri: vscode.Uri): void {
    this.#diagnostics.delete(uri);
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  /** A check, the diagram preview and a save can all find one fault. A check has a finer place, and a fix. */
  #giveWay(uri: vscode.Uri): void {
    const marks = this.#diagnostics.get(uri) ?? [];
    if (marks.length === 0) return;
    const keyOf = ({ range, message }: vscode.Diagnostic) => `${range.start.line} ${message}`;
    const own = new Set(marks);
    const others = vscode.languages.getDiagnostics(uri).filter((each) => each.source === 'Velog' && !own.has(each));
    const said = new Set(others.map(keyOf));
    const rest = marks.filter((each) => !said.has(keyOf(each)));
    if (rest.length < marks.length) this.#diagnostics.set(uri, rest);
  }

  #follow({ document: { uri }, contentChanges }: vscode.TextDocumentChangeEvent): void {
    let marks = this.#diagnostics.get(uri) ?? [];
    if (marks.length === 0) return;
    for (const { range, text } of contentChanges) {
      const addedLines = breaksIn(text) - (range.end.line - range.start.line);
      marks = marks.flatMap(({ range: { start }, message, severity }) => {
        if (start.line < range.start.line) return [mark(start.line, message, severity)];
        return start.line > range.end.line ? [mark(start.line + addedLines, message, severity)] : [];
      });
    }
    this.#diagnostics.set(uri, marks);
  }
}

/** The editor cuts a range off at the end of its line. */
const mark = (line: number, message: string, severity: vscode.DiagnosticSeverity) =>
  Object.assign(new vscode.Diagnostic(new vscode.Range(line, 0, line, 10_000), message, severity), { source: 'Velog' });

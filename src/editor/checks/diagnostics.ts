import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Finding, Fix } from '../../markdown/checks/finding';
import { lineFinder, plainSource, type Span } from '../../markdown/text';
import type { Context } from '../commands/context';
import { debounced } from '../debounce';
import { isMarkdownFile, listSetting, MARKDOWN_FILES } from '../post-documents';
import { logFailure } from '../ui/report-failure';
import type { Changes } from './changes';
import { isPost } from './is-post';

const TYPING_PAUSE_MS = 250;

interface Checked {
  version: number;
  findings: { finding: Finding; diagnostic: vscode.Diagnostic }[];
  rangeOf: (span: Span) => vscode.Range;
}

/** Underlines what the checks find in the posts that are open, and offers their fixes. */
export class PostDiagnostics implements vscode.CodeActionProvider, vscode.Disposable {
  readonly #collection = vscode.languages.createDiagnosticCollection('velog');
  readonly #checked = new Map<vscode.TextDocument, Checked>();
  readonly #subscriptions: vscode.Disposable;
  readonly #update = debounced(
    TYPING_PAUSE_MS,
    () => this.#checkAll(),
    (error) => logFailure(this.context, error),
  );

  constructor(
    private readonly context: Context,
    private readonly changes: Changes,
    private readonly isPreviewed: (document: vscode.TextDocument) => boolean,
  ) {
    const { trigger } = this.#update;
    this.#subscriptions = vscode.Disposable.from(
      ...[this.#collection, this.#update, changes.onDidChange(trigger)],
      vscode.workspace.onDidChangeTextDocument(({ document }) => isMarkdownFile(document) && trigger()),
      vscode.window.onDidChangeVisibleTextEditors(trigger),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => closed.length > 0 && trigger()),
      vscode.languages.registerCodeActionsProvider(MARKDOWN_FILES, this, {
        providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
      }),
    );
    trigger();
  }

  refresh(): void {
    this.#update.trigger();
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  async provideCodeActions(document: vscode.TextDocument, range: vscode.Range): Promise<vscode.CodeAction[]> {
    const known = this.#checked.get(document);
    // A fix for an older text would cut in the wrong place.
    if (known && known.version !== document.version) await this.#check(document);
    const { version, findings = [], rangeOf } = this.#checked.get(document) ?? {};
    if (!rangeOf || version !== document.version) return [];
    const action = ({ title, edits }: Fix, diagnostics: vscode.Diagnostic[]) => {
      const edit = new vscode.WorkspaceEdit();
      for (const each of edits) edit.replace(document.uri, rangeOf(each), each.text);
      return Object.assign(new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix), { edit, diagnostics });
    };
    const here = findings.filter(({ diagnostic }) => diagnostic.range.intersection(range)).slice(0, 10);
    return here.flatMap(({ finding: { code, fixes }, diagnostic }) => {
      const title = fixes[0]?.title;
      const alike = findings.flatMap(({ finding }) =>
        finding.code === code && finding.fixes[0]?.title === title ? (finding.fixes[0] ?? []) : [],
      );
      const edits = alike.flatMap((fix) => fix.edits).sort((a, b) => a.from - b.from);
      const areApart = edits.every(({ from }, index) => from >= (edits[index - 1]?.to ?? 0));
      const all =
        alike.length > 1 && areApart
          ? [{ title: l10n.t('{0} (in all {1} places)', title ?? '', alike.length), edits }]
          : [];
      return [...fixes, ...all].map((fix) => action(fix, [diagnostic]));
    });
  }

  async #checkAll(): Promise<void> {
    // VS Code keeps a document for minutes after its tab is closed.
    const inTabs = new Set(
      vscode.window.tabGroups.all
        .flatMap(({ tabs }) => tabs)
        .map(({ input }) => (input instanceof vscode.TabInputText ? input.uri.toString() : '')),
    );
    const visible = new Set(vscode.window.visibleTextEditors.map(({ document }) => document));
    for (const document of new Set([...visible, ...this.#checked.keys()])) {
      const isOpen = !document.isClosed && (visible.has(document) || inTabs.has(document.uri.toString()));
      if (!isOpen || !(this.isPreviewed(document) || isPost(this.context, document))) this.#clear(document);
      else if (visible.has(document) || this.#checked.get(document)?.version !== document.version)
        await this.#check(document);
    }
  }

  async #check(document: vscode.TextDocument): Promise<void> {
    const { version, uri } = document;
    const text = plainSource(document.getText());
    const file = uri.scheme === 'file' ? uri.fsPath : undefined;
    const all = await this.context.blog.check({ text, file, workspace: this.changes.workspace() });
    if (version !== document.version) return;
    const lineAt = lineFinder(text, 0);
    const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
    const positionAt = (offset: number) => new vscode.Position(lineAt(offset), offset - (starts[lineAt(offset)] ?? 0));
    const rangeOf = ({ from, to }: Span) => new vscode.Range(positionAt(from), positionAt(to));
    const ignored = listSetting('ignore', document);
    const { Error, Warning, Information } = vscode.DiagnosticSeverity;
    const findings = all
      .filter(({ code, severity }) => severity === 'error' || !ignored.includes(code))
      .map((finding) => {
        const severity = { error: Error, warning: Warning, note: Information }[finding.severity];
        const diagnostic = new vscode.Diagnostic(rangeOf(finding), finding.message, severity);
        return { finding, diagnostic: Object.assign(diagnostic, { source: 'Velog', code: finding.code }) };
      });
    this.#checked.set(document, { version, findings, rangeOf });
    this.#collection.set(
      uri,
      findings.map(({ diagnostic }) => diagnostic),
    );
  }

  #clear(document: vscode.TextDocument): void {
    if (this.#checked.delete(document)) this.#collection.delete(document.uri);
  }
}

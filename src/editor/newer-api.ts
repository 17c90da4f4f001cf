// What VS Code has gained since the oldest version that `engines` admits, and its typings therefore lack.
import * as vscode from 'vscode';

const isOlderThan = (minor: number) => Number(vscode.version.split('.')[1]) < minor;

interface Definition {
  version?: string;
}

interface McpApi {
  register(
    id: string,
    provider: {
      onDidChangeMcpServerDefinitions: vscode.Event<void>;
      provideMcpServerDefinitions(): Promise<Definition[]>;
      resolveMcpServerDefinition(provided: Definition): Promise<Definition>;
    },
  ): vscode.Disposable;
  Stdio: new (label: string, command: string, args: string[], env: object, version?: string) => Definition;
  Http: new (label: string, uri: vscode.Uri, headers: object, version?: string) => Definition;
}

/** From 1.101 on, though some editors that are built on VS Code leave it out. */
export function mcpApi(): McpApi | undefined {
  const {
    lm,
    McpStdioServerDefinition: Stdio,
    McpHttpServerDefinition: Http,
  } = vscode as {
    lm?: { registerMcpServerDefinitionProvider?: McpApi['register'] };
    McpStdioServerDefinition?: McpApi['Stdio'];
    McpHttpServerDefinition?: McpApi['Http'];
  };
  const register = lm?.registerMcpServerDefinitionProvider?.bind(lm);
  return register && Stdio && Http && { register, Stdio, Http };
}

export interface Codec {
  encoding: string;
  decode: (bytes: Uint8Array) => Thenable<string>;
  encode: (text: string) => Thenable<Uint8Array>;
}

/** A document's encoding. Nothing before 1.100, where calling the proposed form of this API throws. */
export function codecOf(document: vscode.TextDocument): Codec | undefined {
  if (isOlderThan(100)) return undefined;
  const { encoding } = document as vscode.TextDocument & { encoding: string };
  const workspace = vscode.workspace as typeof vscode.workspace & {
    decode(bytes: Uint8Array, options: { encoding: string }): Thenable<string>;
    encode(text: string, options: { encoding: string }): Thenable<Uint8Array>;
  };
  return {
    encoding,
    decode: (bytes) => workspace.decode(bytes, { encoding }),
    encode: (text) => workspace.encode(text, { encoding }),
  };
}

/** `edit` is applied along with `text`, and only if this paste is the one that is chosen. */
export interface Paste {
  title: string;
  text: string;
  edit: vscode.WorkspaceEdit;
}

interface PasteKind {
  append(...parts: string[]): PasteKind;
}

interface PasteApi {
  DocumentDropOrPasteEditKind: { Empty: PasteKind };
  DocumentPasteEdit: new (text: string, title: string, kind: PasteKind) => object;
  languages: {
    registerDocumentPasteEditProvider(
      selector: vscode.DocumentSelector,
      provider: {
        provideDocumentPasteEdits(
          document: vscode.TextDocument,
          ranges: readonly [vscode.Range],
          clipboard: vscode.DataTransfer,
        ): object[];
      },
      metadata: { providedPasteEditKinds: PasteKind[]; pasteMimeTypes: string[] },
    ): vscode.Disposable;
  };
}

/** Offers a way to paste files, which yields to any text that was copied with them. Nothing before 1.97. */
export function offerFilePaste(
  selector: vscode.DocumentSelector,
  provide: (document: vscode.TextDocument, range: vscode.Range, files: vscode.DataTransferFile[]) => Paste | undefined,
): vscode.Disposable {
  if (isOlderThan(97)) return vscode.Disposable.from();
  const { DocumentDropOrPasteEditKind: kinds, DocumentPasteEdit, languages } = vscode as unknown as PasteApi;
  const kind = kinds.Empty.append('markdown', 'link', 'image', 'velog');
  return languages.registerDocumentPasteEditProvider(
    selector,
    {
      provideDocumentPasteEdits(document, [range], clipboard) {
        const paste = provide(
          document,
          range,
          [...clipboard].flatMap(([, item]) => item.asFile() ?? []),
        );
        if (!paste) return [];
        const more = { additionalEdit: paste.edit, yieldTo: [kinds.Empty.append('text', 'plain')] };
        return [Object.assign(new DocumentPasteEdit(paste.text, paste.title, kind), more)];
      },
    },
    { providedPasteEditKinds: [kind], pasteMimeTypes: ['image/*', 'files'] },
  );
}

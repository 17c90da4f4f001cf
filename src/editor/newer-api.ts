// What VS Code has gained since the oldest version that `engines` admits, and its typings therefore lack.
import * as vscode from 'vscode';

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
  if (Number(vscode.version.split('.')[1]) < 100) return undefined;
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

import { expect, test, vi } from 'vitest';
import { offerMcpServer } from '../../../src/editor/mcp-provider';

interface Definition {
  headers: object;
  version: string;
}
const editor = vi.hoisted(() => ({
  isTrusted: true,
  settings: {},
  outdated: 0,
  onChange: undefined as unknown as (change: object) => Promise<void>,
  provider: undefined as unknown as {
    provideMcpServerDefinitions(): Definition[];
    resolveMcpServerDefinition(provided: Definition): Promise<Definition>;
  },
}));

vi.mock('vscode', () => ({
  l10n: { t: (text: string) => text },
  Uri: { parse: String },
  EventEmitter: class {
    fire = () => editor.outdated++;
  },
  McpHttpServerDefinition: function (label: string, uri: string, headers: object, version: string) {
    return { label, uri, headers, version };
  },
  lm: { registerMcpServerDefinitionProvider: (_: string, provider: never) => (editor.provider = provider) },
  workspace: {
    get isTrusted() {
      return editor.isTrusted;
    },
    getConfiguration: () => ({ get: (name: string) => editor.settings[name] }),
    onDidChangeConfiguration: (listener: never) => (editor.onChange = listener),
  },
}));

function offer() {
  const startServer = vi.fn(() => Promise.resolve({ url: 'http://127.0.0.1:1/mcp', bearer: 'secret' }));
  const context = { extension: { packageJSON: { version: '1.2.3' } }, subscriptions: [] };
  offerMcpServer(context as never, () => Promise.resolve({ startServer } as never));
  return { startServer, provided: editor.provider.provideMcpServerDefinitions()[0] };
}

test('the server starts, and the bearer is handed over, only on resolving in a trusted workspace', async () => {
  const { startServer, provided } = offer();
  expect(provided.headers).toEqual({});
  editor.isTrusted = false;
  await expect(editor.provider.resolveMcpServerDefinition(provided)).rejects.toThrow('trusted');
  expect(startServer).not.toHaveBeenCalled();
  editor.isTrusted = true;
  expect((await editor.provider.resolveMcpServerDefinition(provided)).headers).toEqual({
    Authorization: 'Bearer secret',
  });
});

test('a setting that changes while the server is stopped outdates the cached tools', async () => {
  expect(offer().provided.version).toBe('1.2.3');
  editor.settings = { readOnly: true };
  await editor.onChange({ affectsConfiguration: () => true });
  expect(editor.outdated).toBe(1);
  expect(editor.provider.provideMcpServerDefinitions()[0].version).not.toBe('1.2.3');
});

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { offerMcpServer } from '../../../src/editor/mcp-provider';
import { scratchFolder } from '../../support/files';

interface Definition {
  args: string[];
  headers: { Authorization: string };
  version: string;
}
const editor = vi.hoisted(() => ({
  isTrusted: true,
  hasMcp: true,
  folder: undefined as string | undefined,
  settings: {},
  outdated: 0,
  onChange: undefined as unknown as (change: object) => Promise<void>,
  provider: undefined as unknown as {
    provideMcpServerDefinitions(): Promise<Definition[]>;
    resolveMcpServerDefinition(provided: Definition): Promise<Definition>;
  },
}));

vi.mock('vscode', () => ({
  l10n: { t: (text: string) => text },
  Uri: { parse: String },
  EventEmitter: class {
    fire = () => editor.outdated++;
  },
  McpStdioServerDefinition: function (label: string, command: string, args: string[], env: object, version: string) {
    return { label, command, args, env, version };
  },
  McpHttpServerDefinition: function (label: string, uri: string, headers: object, version: string) {
    return { label, uri, headers, version };
  },
  get lm() {
    const register = (_: string, provider: never) => (editor.provider = provider);
    return editor.hasMcp ? { registerMcpServerDefinitionProvider: register } : {};
  },
  window: { onDidChangeWindowState: () => ({}) },
  workspace: {
    get isTrusted() {
      return editor.isTrusted;
    },
    workspaceFile: undefined,
    get workspaceFolders() {
      return editor.folder && [{ uri: editor.folder }];
    },
    getConfiguration: () => ({ get: (name: string) => editor.settings[name] }),
    onDidChangeConfiguration: (listener: never) => (editor.onChange = listener),
  },
}));

let scratch: ReturnType<typeof scratchFolder>;
beforeEach(() => {
  Object.assign(editor, { isTrusted: true, hasMcp: true, folder: 'file:///a', settings: {}, provider: undefined });
  scratch = scratchFolder();
  return scratch.remove;
});

/** Activates one release of the extension in a window. */
function activate(release = 'first', state = new Map()) {
  scratch.write(`${release}/dist/relay.js`, release);
  const subscriptions: { dispose?: () => void }[] = [];
  const context = {
    ...{ extension: { packageJSON: { version: '1.2.3' } }, subscriptions, extensionPath: scratch.at(release) },
    globalStorageUri: { fsPath: scratch.at('storage') },
    workspaceState: { get: (key: string) => state.get(key), update: state.set.bind(state) },
  };
  const load = vi.fn();
  offerMcpServer(context as never, load);
  const close = () => subscriptions.splice(0).forEach((each) => each.dispose?.());
  onTestFinished(close);
  return { load, close, provided: async () => (await editor.provider.provideMcpServerDefinitions())[0] };
}

test('what is provided has no bearer, loads nothing, and leaves no address behind', async () => {
  const window = activate();
  const provided = await window.provided();
  const [, bearer] = (await editor.provider.resolveMcpServerDefinition(provided)).headers.Authorization.split(' ');
  expect(bearer).toMatch(/^velog-mcp-/);
  expect(JSON.stringify(provided)).not.toContain(bearer);
  expect(window.load).not.toHaveBeenCalled();
  expect(readdirSync(provided.args[1])).toHaveLength(1);
  window.close();
  expect(readdirSync(provided.args[1])).toEqual([]);
});

test.for(['file:///a', undefined])(
  'it is the same after an update, and differs for another window (%s)',
  async (folder) => {
    editor.folder = folder;
    const state = new Map();
    const before = await activate('first', state).provided();
    expect(await activate('second', state).provided()).toEqual(before);
    expect(readFileSync(before.args[0], 'utf8')).toBe('second');
    editor.folder &&= 'file:///b';
    expect(await activate().provided()).not.toEqual(before);
  },
);

test.for([{ isTrusted: false }, { hasMcp: false }])('nothing is offered or started with %j', (lack) => {
  Object.assign(editor, lack);
  activate();
  expect(editor.provider).toBeUndefined();
  expect(existsSync(scratch.at('storage'))).toBe(false);
});

test('a setting that changes while no client is connected outdates the cached tools', async () => {
  const { provided } = activate();
  expect((await provided()).version).toBe('1.2.3');
  editor.settings = { readOnly: true };
  await editor.onChange({ affectsConfiguration: () => true });
  expect(editor.outdated).toBe(1);
  expect((await provided()).version).not.toBe('1.2.3');
});

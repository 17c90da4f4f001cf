// Installed beside the product. It checks the route to the fake Velog from inside the extension host, and does for
// the harness what the page shows only in part (a document's text) or does only roughly (finding a file by name).
const childProcess = require('node:child_process');
const fs = require('node:fs');
const inspector = require('node:inspector');
const path = require('node:path');
const v8 = require('node:v8');
const vm = require('node:vm');
const vscode = require('vscode');

const inMailbox = (name) => path.join(process.env.VELOG_MAILBOX, name);
const allTabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);

const escapes = [];

/** From now on, notes who compiles text as code, and who starts a process. */
function watchHost() {
  const session = new inspector.Session();
  session.connect();
  session.on('Debugger.scriptParsed', ({ params: { stackTrace } }) => {
    const by = stackTrace?.callFrames[0]?.url;
    if (by && !by.startsWith('node:')) escapes.push(`code ${by}`);
  });
  session.post('Debugger.enable');
  const watch = (owner, name, kind) => {
    const real = owner[name];
    owner[name] = function (...args) {
      escapes.push(`${kind} ${new Error().stack.split('\n').slice(2).join()}`);
      return real.apply(this, args);
    };
  };
  Error.stackTraceLimit = 50;
  watch(childProcess.ChildProcess.prototype, 'spawn', 'process');
  for (const name of ['spawnSync', 'execSync', 'execFileSync']) watch(childProcess, name, 'process');
  watch(vm.Script.prototype, 'runInThisContext', 'code');
  watch(vm.Script.prototype, 'runInContext', 'code');
}

const actions = {
  watchHost,
  escapes: () => escapes,
  /** Shows that the watch sees what it is there for. */
  misbehave() {
    new Function('return 1 + 1')();
    childProcess.execFile(process.execPath, ['--version']);
  },

  run: async ({ command, file }) => void (await vscode.commands.executeCommand(command, file && vscode.Uri.file(file))),
  isActive: (id) => vscode.extensions.getExtension(id)?.isActive,
  editorText: () => vscode.window.activeTextEditor?.document.getText(),
  clipboard: () => vscode.env.clipboard.readText(),
  isDirty: () => vscode.window.tabGroups.activeTabGroup.activeTab?.isDirty,
  execute: async (command) => void (await vscode.commands.executeCommand(command)),
  start: (command) => void vscode.commands.executeCommand(command),
  // Not awaited: this extension host ends before the command does.
  reload: () => void vscode.commands.executeCommand('workbench.action.reloadWindow'),
  setTheme: (name) => vscode.workspace.getConfiguration().update('workbench.colorTheme', name, true),

  toolNames: () => vscode.lm.tools.map(({ name }) => name).filter((name) => name.startsWith('mcp_velog_')),
  toolSchema: (name) => vscode.lm.tools.find((tool) => tool.name === name)?.inputSchema,
  startServer: async (id) =>
    void (await vscode.commands.executeCommand('workbench.mcp.startServer', id, { waitForLiveTools: true })),
  setSetting: ({ key, value }) => vscode.workspace.getConfiguration().update(key, value, true),

  async invokeTool({ name, input }) {
    const { content } = await vscode.lm.invokeTool(name, { input });
    return content.map((part) => part.value ?? '').join('');
  },

  /** Calls a tool with each input in turn. */
  async timeTool({ name, inputs }) {
    const calls = [];
    for (const input of inputs) {
      const start = performance.now();
      const { content } = await vscode.lm.invokeTool(name, { input });
      const ms = performance.now() - start;
      calls.push({
        ms,
        text: content.map((part) => part.value ?? '').join(''),
        pictures: content.filter((part) => part.mimeType?.startsWith('image/')).length,
      });
    }
    return calls;
  },

  memory() {
    v8.setFlagsFromString('--expose-gc');
    vm.runInNewContext('gc')();
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
  },

  problems: () =>
    vscode.languages
      .getDiagnostics()
      .flatMap(([, marks]) => marks.map(({ range, message }) => `${range.start.line + 1}: ${message}`)),

  async moveCursor(line) {
    const editor = vscode.window.activeTextEditor;
    const { end } = editor.document.lineAt(line - 1).range;
    editor.selection = new vscode.Selection(end, end);
    // The window answers this only once it has moved the cursor.
    await vscode.commands.executeCommand('revealLine', { lineNumber: line - 1 });
  },

  topLine: () => vscode.window.visibleTextEditors[0].visibleRanges[0].start.line + 1,
  scrollTo: async (line) =>
    void (await vscode.commands.executeCommand('revealLine', { lineNumber: line - 1, at: 'top' })),

  async open(file) {
    const uri = vscode.Uri.file(file);
    await vscode.workspace.fs.stat(uri);
    await vscode.commands.executeCommand('vscode.open', uri, { preview: false });
  },

  async reveal(file) {
    await vscode.commands.executeCommand('workbench.files.action.refreshFilesExplorer');
    await vscode.commands.executeCommand('revealInExplorer', vscode.Uri.file(file));
  },

  async closeOneEditor() {
    if (allTabs().length === 0) return false;
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
    return true;
  },
};

/** Renamed into place, so that the harness never reads half a file. */
function post(name, text) {
  const draft = inMailbox(`${name}.${process.pid}`);
  fs.writeFileSync(draft, text);
  fs.renameSync(draft, inMailbox(name));
}

async function answer() {
  if (!fs.existsSync(inMailbox('request'))) return;
  const { id, action, argument } = JSON.parse(fs.readFileSync(inMailbox('request'), 'utf8'));
  fs.rmSync(inMailbox('request'));
  try {
    post(id, JSON.stringify({ value: await actions[action](argument) }));
  } catch (error) {
    post(id, JSON.stringify({ error: String(error) }));
  }
}

/** No name server knows this name, so only the fake's proxy can answer it. */
async function checkRoute() {
  try {
    const response = await fetch('https://probe.invalid/', { redirect: 'manual', signal: AbortSignal.timeout(30_000) });
    post('route', String(response.status));
  } catch (error) {
    post('route', String(error.cause ?? error));
  }
}

exports.activate = (context) => {
  context.subscriptions.push(vscode.commands.registerCommand('companion.answer', answer));
  if (!fs.existsSync(inMailbox('route'))) void checkRoute();
};

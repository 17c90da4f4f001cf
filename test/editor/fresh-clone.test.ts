import { exec, execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json';
import { startFakeVelog } from '../fake-velog';
import { folderAt, scratchFolder } from '../support/files';
import { png } from '../support/pictures';
import { launchEditor } from './harness';
import { USUAL_VERSION } from './harness/get-code-server';
import { EXTENSION_ID, PROJECT_ROOT } from './harness/get-vsix';
import { pauseForToasts } from './harness/wait';

/** The oldest code-server in conda-forge that `engines` admits. It has neither the MCP API nor that for encodings. */
const OLDEST_VERSION = '4.99.4';

let scratch: ReturnType<typeof scratchFolder>;
let clone: ReturnType<typeof folderAt>;
let packaging: string;

const npm = async (command: string) => {
  const { stdout, stderr } = await promisify(exec)(`npm ${command}`, { cwd: clone.root });
  return stdout + stderr;
};

// This tests what is committed, and not the working tree.
beforeAll(async () => {
  scratch = scratchFolder();
  clone = folderAt(scratch.at('다른 폴더'));
  execFileSync('git', ['clone', '--quiet', '--depth=1', pathToFileURL(PROJECT_ROOT).href, clone.root]);
  await npm('ci --prefer-offline --no-audit');
  packaging = await npm('run package');
});
afterAll(() => scratch.remove());

test('a fresh clone packages with no warning, into 6 MB at most, and with only what runs', async () => {
  expect(packaging).not.toMatch(/warning/i);
  expect(statSync(clone.at('velog-writer.vsix')).size).toBeLessThanOrEqual(6e6);
  const listed = (await npm('exec --silent -- vsce ls --no-dependencies --readme-path dist/README.md'))
    .trim()
    .split('\n');
  const inFolder = (folder: string, names: string) => names.split(' ').map((name) => folder + name);
  expect(listed.sort()).toEqual(
    [
      ...inFolder('', 'LICENSE package.json package.nls.json package.nls.ko.json'),
      ...inFolder(
        'dist/',
        'CHANGELOG.md README.md THIRD-PARTY-NOTICES.txt commands.js extension.js relay.js fonts/bold.woff2 fonts/regular.woff2',
      ),
      ...inFolder('dist/pages/', 'canvas.js mermaid.js post.js stats.js svg.js'),
      ...inFolder('dist/decoder/', 'avif.wasm jpeg.wasm libheif.cjs libheif.wasm worker.mjs'),
      ...inFolder('media/', 'icon.png view.svg walkthrough/cookie.svg l10n/bundle.l10n.ko.json skills/velog/SKILL.md'),
      ...inFolder('media/diagram.', 'grammar.json schema.json snippets.json'),
      ...manifest.contributes.walkthroughs[0].steps.map(({ media }) => media.svg),
    ].sort(),
  );
  const notices = clone.read('dist/THIRD-PARTY-NOTICES.txt');
  expect(notices).toMatch(/=== elkjs [^=]*===[^=]*github\.com\/kieler\/elkjs[^=]*Eclipse Public License/);
  expect(notices).toMatch(/=== @fontsource\/pretendard [^=]*===[^=]*SIL OPEN FONT LICENSE/);
  expect(notices).toMatch(/=== @iconify-json\/lucide [^=]*===[^=]*ISC License[^=]*Cole Bemis/);
  expect(notices).toMatch(/=== libheif-js [^=]*===[^=]*strukturag\/libde265[^=]*LESSER GENERAL PUBLIC LICENSE/);
  expect(manifest.engines.vscode).toBe(`^${manifest.devDependencies['@types/vscode']}`);
});

test.for([USUAL_VERSION, OLDEST_VERSION])(
  'its VSIX does its jobs in a clean profile of code-server %s',
  { timeout: 600_000 },
  async (version) => {
    const files = folderAt(scratch.at(`blog ${version}`));
    files.write('a.png', png());
    files.write('post.md', '# 첫 글\n\n![](a.png)\n');
    files.write(
      'flow.diagram.yaml',
      'title: Flow\nnodes: [{ id: a, title: 가 }, { id: b, title: 나 }]\nedges: [{ from: a, to: b }]',
    );
    const velog = await startFakeVelog();
    onTestFinished(velog.close);
    velog.addUser({ username: 'mina' });
    const editor = await launchEditor({ velog, workspace: files.root, version, vsix: clone.at('velog-writer.vsix') });
    onTestFinished(editor.close);
    const page = folderAt(editor.profileDir).read(`extensions/${EXTENSION_ID}-${manifest.version}/readme.md`);
    expect(page).toContain('[English](');
    expect(page).not.toMatch(/YOUR_ACCOUNT|\]\((?!https:|#)/);
    await editor.signIn(velog.token('mina'));

    await editor.openFile('post.md');
    await editor.runCommand('Velog: Save as Draft');
    await editor.notification('Saved the draft "첫 글"');
    expect(velog.posts).toMatchObject([{ is_temp: true, is_private: true, body: `![](${velog.uploads[0].url})\n` }]);

    velog.posts[0].body += '\n웹에서 쓴 문단\n';
    await editor.runCommand('Velog: Pull');
    await expect.poll(() => files.read('post.md')).toContain('웹에서 쓴 문단');

    if (Number(version.split('.')[1]) > 100) {
      await editor.startMcpServer();
      expect(await editor.invokeTool('list_drafts')).toContain(velog.posts[0].id);
    } else {
      await pauseForToasts();
      await editor.ask('execute', 'velog.askAgent');
      await editor.notification('lets no extension add tools');
      files.write('old.md', Buffer.from([0xb0, 0xa1]));
      await editor.openFile('old.md');
      await editor.runCommand('Velog: Save as Draft');
      await editor.notification('only UTF-8 files');
      expect(velog.posts).toHaveLength(1);
    }

    await editor.openFile('flow.diagram.yaml');
    await editor.runCommand('Velog: Preview Diagram');
    await editor.webview.getByRole('button', { name: 'Save PNG', disabled: false }).waitFor();
    await editor.screenshot(`fresh-clone-${version}`);

    await editor.ask('run', { command: 'velog.backup', file: files.at('backup') });
    await editor.notification('is complete');
    expect(files.read('backup/posts/첫-글.md')).toContain(velog.posts[0].id);
    expect(readdirSync(files.at('backup/images'))).toHaveLength(1);
  },
);

import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startFakeVelog } from '../fake-velog';
import { prepareSuite } from '../host/prepare';
import { runInCodeServer } from '../host/run-in-code-server';
import { launchEditor, type Editor } from './harness';

describe('an editor with the packaged extension', () => {
  let velog: Awaited<ReturnType<typeof startFakeVelog>>;
  let workspace: string;
  let editor: Editor;

  beforeAll(async () => {
    velog = await startFakeVelog();
    workspace = await mkdtemp(path.join(tmpdir(), 'velog blog '));
    await writeFile(path.join(workspace, 'post.md'), '# 안녕\r\n');
    // As on a machine whose own settings would lead around the fake. Only the made-up name is put at stake.
    vi.stubEnv('NO_PROXY', 'probe.invalid');
    vi.stubEnv('no_proxy', 'probe.invalid');
    editor = await launchEditor({ velog, workspace, settings: { 'http.noProxy': ['probe.invalid'] } });
    return () => editor.close();
  });

  afterAll(async () => {
    vi.unstubAllEnvs();
    await velog.close();
    await rm(workspace, { recursive: true });
  });

  test('reaches the fake Velog from its extension host, whatever exceptions it inherits', async () => {
    expect(await readFile(path.join(editor.profileDir, 'mailbox', 'route'), 'utf8')).toBe('200');
  });

  test('offers the commands in the palette', async () => {
    await editor.openFile('post.md');
    const titles = ['Sign In', 'Get Started', 'New Post', 'Save as Draft', 'Upload Image…'];
    // The palette draws only the rows in view, so each is searched for.
    for (const title of titles) expect(await editor.paletteTitles(`Velog: ${title}`)).toContain(`Velog: ${title}`);
  });

  test('keeps what is typed unsaved, and discards it on closing', async () => {
    await editor.openFile('post.md');
    await editor.type('하나\n(둘)');
    expect(await editor.editorText()).toBe('하나\r\n(둘)# 안녕\r\n');
    expect(await editor.isDirty()).toBe(true);

    await editor.closeAllEditors();
    expect(await readFile(path.join(workspace, 'post.md'), 'utf8')).toBe('# 안녕\r\n');
  });
});

test('the suite inside the extension host passes', async () => {
  const velog = await startFakeVelog();
  onTestFinished(() => velog.close());
  const suite = await prepareSuite(velog);
  onTestFinished(suite.remove);

  const { exitCode, log } = await runInCodeServer(velog, suite);

  expect(exitCode, log).toBe(0);
  expect(velog.posts).toMatchObject([{ title: 'From the extension host' }]);
});

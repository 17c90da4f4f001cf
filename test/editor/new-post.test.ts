import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { allBytesIn } from '../support/files';
import type { EditorWindow } from './harness';
import { openBlog } from './open-blog';

const blog = openBlog({
  files: { 'posts/other.txt': '' },
  settings: { 'files.trimTrailingWhitespace': true, 'files.hotExit': 'onExitAndWindowClose' },
});
const picture = (name: string) => readFileSync(`test/sample-blog/images/${name}.png`);
const LINK = /!\[\]\((images\/pasted-[\w-]+\.png)\)/;
const clouds = () => blog.editor.countEditorActions('Save as Draft');

async function startPost(title: string, editor: EditorWindow = blog.editor) {
  await editor.runCommand('Velog: New Post');
  await editor.page.locator('.editor-instance .monaco-editor.focused', { hasText: 'title:' }).waitFor();
  await expect.poll(editor.statusBarText).toContain('Ln 2, Col 8');
  await editor.type(title);
}

test('a pasted screenshot is uploaded only with the draft', async () => {
  const { editor, velog } = blog;
  await startPost('Pasted');
  await editor.press('ControlOrMeta+End');
  await editor.pasteImage(picture('sunset'));
  await expect.poll(editor.editorText).toMatch(LINK);
  expect(velog.requests).toEqual([]);
  await editor.screenshot('pasted');
  await editor.clickEditorAction('Save as Draft');
  await editor.notification('Saved the draft "Pasted"');
  expect(velog.posts.at(-1)!.body).toBe(`![](${velog.uploads[0].url})`);
});

test('it stays a post, with its picture, through a reload, its first save to disk and a rename', async () => {
  const { editor, velog, files } = blog;
  await startPost('Kept');
  // The cursor is still in the title.
  await editor.pasteImage(picture('moonrise'));
  await expect.poll(editor.editorText).toMatch(new RegExp(`title: Kept\\n[^]*---\\n\\n${LINK.source}\\n$`));
  const link = LINK.exec(await editor.editorText())![1];
  // A browser has no time to keep unsaved text as it leaves the page.
  await expect.poll(() => allBytesIn(path.join(editor.profileDir, 'User', 'Backups'))).toContain(link);
  await editor.reload();
  await expect.poll(editor.editorText).toContain(link);
  await expect.poll(clouds).toBe(1);

  await editor.saveAs(files.at('posts/kept.md'));
  await expect.poll(() => [link, `posts/${link}`].map((file) => existsSync(files.at(file)))).toEqual([false, true]);
  await editor.explorerMenu('posts/kept.md', 'Rename...');
  await editor.type('renamed\n');
  await editor.page.locator('.tab.active', { hasText: 'renamed.md' }).waitFor();
  await editor.clickEditorAction('Save as Draft');
  await editor.notification('Saved the draft "Kept"');
  expect(velog.posts.at(-1)!.body).toBe(`![](${velog.uploads[1].url})\n`);
});

test('another untitled document under the same name is no post', async () => {
  const { editor } = blog;
  await startPost('Discarded');
  await expect.poll(clouds).toBe(1);
  await editor.closeAllEditors();
  await editor.ask('execute', 'velog.tryDiagram');
  await expect.poll(() => editor.countEditorActions('Preview Post')).toBe(1);
  expect(await clouds()).toBe(0);
});

test('with no folder open, the picture joins the post once that has a file', async () => {
  const { editor, files } = blog;
  const empty = await editor.newWindow();
  await Promise.all([empty.page.waitForEvent('load'), empty.ask('start', 'workbench.action.closeFolder')]);
  await empty.page.locator('.monaco-workbench .statusbar').waitFor();
  await startPost('Homeless', empty);
  await empty.pasteImage(picture('sunset'));
  await expect.poll(empty.editorText).toContain('![](file:');
  files.write('elsewhere/other.txt', '');
  await empty.saveAs(files.at('elsewhere/homeless.md'));
  await expect.poll(() => files.read('elsewhere/homeless.md')).toMatch(LINK);
  expect(readdirSync(files.at('elsewhere/images'))).toHaveLength(1);
  await empty.page.close();
});

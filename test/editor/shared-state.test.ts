import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import released from '../fixtures/state-0.1.0.json';
import { folderAt } from '../support/files';
import { EXTENSION_ID } from './harness/get-vsix';
import { openBlog } from './open-blog';

const blog = openBlog();

test('what release 0.1.0 stored moves to the state folder with no command run, and can be restored', async () => {
  const { editor, files } = blog;
  const former = folderAt(path.join(editor.profileDir, 'User', 'globalStorage', EXTENSION_ID));
  const names = Object.keys(released.files).flatMap((name) => (name.startsWith('code/') ? name.slice(5) : []));
  for (const name of names) former.write(name, released.files[`code/${name}`].text);
  await editor.reload();
  await expect.poll(() => readdirSync(former.root).filter((name) => name !== 'relay')).toEqual([]);
  expect(names.filter((name) => !existsSync(path.join(editor.profileDir, 'state', name)))).toEqual([]);

  files.write('shared.md', released.files['older.md'].text);
  await editor.openFile('shared.md');
  await editor.runCommand('Velog: Restore Earlier Version…');
  await editor.page.locator('.quick-input-list .monaco-list-row', { hasText: 'Saved from this computer' }).click();
  await editor.notification('The file is now the version');
  expect(files.read('shared.md')).toContain('First\n\nMiddle');
});

test('a second window waits for the first, and makes no second post', async () => {
  const { editor, files, velog } = blog;
  files.write('both.md', '# Both\n\nWords\n');
  const other = await editor.newWindow();
  await other.openFile('both.md');
  await editor.page.bringToFront();
  await editor.openFile('both.md');
  await editor.runCommand('Velog: Publish…');
  const dialog = await editor.dialog();

  await other.page.bringToFront();
  await other.runCommand('Velog: Save as Draft');
  await other.notification('Waiting for another window');
  await other.screenshot('waiting-for-a-window');
  await editor.page.bringToFront();
  await dialog.click('Publish');
  await other.page.bringToFront();
  await other.notification('already up to date');
  expect(velog.posts).toMatchObject([{ title: 'Both', is_private: false }]);
  await other.page.close();
});

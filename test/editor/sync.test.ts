import { expect, test } from 'vitest';
import { png } from '../support/pictures';
import { openBlog } from './open-blog';

const blog = openBlog();
const titled = (title: string) => blog.velog.posts.find((post) => post.title === title)!;
const diff = () => blog.editor.page.locator('.monaco-diff-editor');

async function draft(name: string, text: string) {
  const { editor, files } = blog;
  files.write(name, text);
  await editor.openFile(name);
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('Saved the draft');
  await editor.clearNotifications();
}

test('a file is published, updated and unpublished, each after a click', async () => {
  const { editor, velog, files } = blog;
  files.write('그림/노을.png', png(1));
  files.write(
    'walk.md',
    '---\ntitle: 저녁 산책\ntags: [사진, 일기]\n---\n\n강가를 걸었다.\n\n![노을](그림/노을.png)\n',
  );
  await editor.openFile('walk.md');
  await editor.runCommand('Velog: Publish…');
  const publish = await editor.dialog();
  expect(publish.text).toMatch(/저녁 산책[^]*velog\.io\/@mina\/저녁-산책[^]*사진, 일기[^]*그림\/노을\.png[^]*@mina/);
  expect(velog.writes()).toEqual([]);
  await editor.screenshot('publish');
  await publish.click('Publish');
  await editor.notification('Published "저녁 산책" (https://velog.io/@mina/저녁-산책)');
  expect(titled('저녁 산책')).toMatchObject({ is_temp: false, is_private: false });
  await expect.poll(editor.statusBarText).toContain('public · in sync');

  await editor.openFile('walk.md');
  await editor.press('ControlOrMeta+End');
  await editor.type('좋았다.');
  await expect.poll(editor.statusBarText).toContain('public · changed here');
  await editor.runCommand('Velog: Publish…');
  await (await editor.dialog()).click('Update');
  await editor.notification('Updated the public post');
  expect(titled('저녁 산책').body).toContain('좋았다.');

  await editor.runCommand('Velog: Unpublish…');
  const unpublish = await editor.dialog();
  await editor.screenshot('unpublish');
  await unpublish.click('Unpublish');
  await editor.notification('is a draft again');
  expect(titled('저녁 산책')).toMatchObject({ is_temp: true, is_private: true });
  await expect.poll(editor.statusBarText).toContain('draft · in sync');
});

test('a conflict is compared, pulled, undone, pulled again, resolved and saved', async () => {
  const { editor, velog, files } = blog;
  files.write('a.png', png(2));
  await draft('merge.md', '# Merge\r\n\r\nOne %%note%%\r\n\r\n![](a.png)\r\n\r\nTwo\r\n');
  const post = titled('Merge');
  post.body = post.body.replace('One', 'Uno').replace('Two', 'Web two');
  await editor.openFile('merge.md');
  for (const key of ['ControlOrMeta+End', 'ArrowLeft']) await editor.press(key);
  await editor.type(' here');
  const mine = await editor.editorText();

  await editor.runCommand('Velog: Compare with Velog');
  await diff().getByText('Web two').first().waitFor();
  expect(await diff().innerText()).not.toContain('velcdn');
  await expect.poll(editor.statusBarText).toContain('changed here and on Velog');
  await editor.screenshot('compare-file');

  await editor.runCommand('Velog: Save as Draft');
  await (await editor.dialog()).click('Pull');
  await editor.notification('resolve the conflicts (line 12)');
  expect(await editor.editorText()).toContain(
    'Uno %%note%%\r\n\r\n![](a.png)\r\n\r\n<<<<<<< This file\r\nTwo here\r\n',
  );
  await editor.press('ControlOrMeta+Z');
  await expect.poll(editor.editorText).toBe(mine);
  await editor.clearNotifications();
  await editor.runCommand('Velog: Pull');
  await editor.notification('resolve the conflicts');
  const acceptBoth = editor.page.locator('.codelens-decoration a', { hasText: 'Accept Both Changes' });
  await acceptBoth.waitFor();
  await editor.screenshot('pull-conflict');

  velog.requests.length = 0;
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('Line 12: This conflict is not resolved');
  expect(velog.requests).toEqual([]);
  await acceptBoth.click();
  await expect.poll(editor.editorText).not.toContain('<<<<<<<');
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('Saved the draft');
  expect(post.body).toMatch(/^Uno [^]*Two here\nWeb two\n$/);
});

test('a replaced version is shown beside the file, restored and saved', async () => {
  const { editor, files } = blog;
  await draft('restore.md', '# Restore\n\n%%note%%\nMine\n');
  titled('Restore').body = 'From the web';
  await editor.runCommand('Velog: Save as Draft');
  await (await editor.dialog()).click('Overwrite');
  await editor.notification('Saved the draft');
  await editor.clearNotifications();

  await editor.runCommand('Velog: Restore Earlier Version…');
  await diff().getByText('From the web').first().waitFor();
  expect(await editor.page.locator('.quick-input-widget').innerText()).toMatch(/last 50[^]*Found on Velog/);
  await editor.screenshot('restore');
  await editor.press('Enter');
  const restored = await editor.notification('Velog is unchanged until');
  expect(files.read('restore.md')).toContain('# Restore\n\n%%note%%\nFrom the web\n');
  expect(titled('Restore').body).toBe('Mine\n');
  await restored.click('Save to Velog');
  await editor.notification('Saved the draft');
  expect(titled('Restore').body).toBe('From the web');
});

test('with no synced text, a pull shows the difference and asks', async () => {
  const { editor, velog, files } = blog;
  const { id } = velog.addPost({ username: 'mina', title: 'Elsewhere', body: 'Web words' });
  files.write('elsewhere.md', `---\ntitle: Elsewhere\nvelog_id: ${id}\n---\n\nOld words %%note%%\n`);
  await editor.explorerMenu('elsewhere.md', 'Pull');
  const question = await editor.dialog();
  await diff().waitFor();
  await editor.screenshot('pull-blind');
  await question.click('Overwrite');
  await editor.notification('Pulled the changes');
  expect(files.read('elsewhere.md')).toContain('Web words%%note%%');
  expect(await diff().count()).toBe(0);
  await expect.poll(editor.editorText).toContain('Web words');
  await editor.press('ControlOrMeta+Z');
  await expect.poll(editor.editorText).toContain('Old words');
});

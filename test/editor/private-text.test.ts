import { expect, test } from 'vitest';
import { openBlog } from './open-blog';

const blog = openBlog();

async function save(name: string, text: string) {
  blog.files.write(name, text);
  await blog.editor.openFile(name);
  await blog.editor.runCommand('Velog: Save as Draft');
}

test('a key is named at each line that would be sent, and stays underlined', async () => {
  const { editor, velog } = blog;
  const line = `KAKAO_REST_API_KEY=${['9f3c1e7a', 'b48d2065', 'c7e19af3', '50d86b24'].join('')}`;
  await save('key.md', `# Key\n\n${line}\n\n<!-- ${line} -->\n\n${line}\n`);
  const dialog = await editor.dialog();
  await editor.screenshot('credential');
  expect(dialog.text.match(/Line \d+/g)).toEqual(['Line 3', 'Line 7']);
  await dialog.click('Not Now');
  await expect.poll(editor.problems).toEqual([expect.stringMatching(/^3: /), expect.stringMatching(/^7: /)]);
  expect(velog.writes()).toEqual([]);
});

test('comments stay behind, and emptying the post asks', async () => {
  const { editor, velog, files } = blog;
  await save('notes.md', '# Notes\n\nShown <!-- mine -->\n\n[^unused]: mine\n');
  expect((await editor.notification('Saved the draft "Notes"')).text).toContain('private text were left out');
  await editor.screenshot('comments-left-out');
  expect(JSON.stringify(velog.posts)).not.toContain('mine');

  await editor.closeAllEditors();
  await save('notes.md', files.read('notes.md').replace('Shown ', ''));
  const dialog = await editor.dialog();
  await editor.screenshot('emptied');
  await dialog.click('Not Now');
  expect(velog.posts).toMatchObject([{ body: expect.stringContaining('Shown') }]);
});

test('a diagram with small text is not uploaded until the writer says so', async () => {
  const { editor, velog } = blog;
  const years = Array.from({ length: 12 }, (_, index) => `${2010 + index} : Release ${index}`).join('\n');
  await save('wide.md', `# Wide\n\n\`\`\`mermaid\ntimeline\n${years}\n\`\`\`\n`);
  const dialog = await editor.dialog();
  await editor.screenshot('small-text');
  expect([dialog.text, velog.uploads]).toEqual([expect.stringContaining('hard to read'), []]);
  await dialog.click('Upload');
  await editor.notification('Saved the draft "Wide"');
  expect(velog.uploads).toHaveLength(1);
});

test('publishing names the draft mark and dead links, and the state outlasts a sign-out', async () => {
  const { editor, files } = blog;
  files.write('ready.md', '---\ntitle: Ready\ndraft: true\n---\n\nSee [the notes](notes.md) and [a file](a.zip).\n');
  await editor.openFile('ready.md');
  await editor.runCommand('Velog: Publish…');
  const dialog = await editor.dialog();
  await editor.screenshot('publish-with-doubts');
  expect(dialog.text).toMatch(/draft: true/);
  expect(dialog.text).toMatch(/cannot follow \(2\)/);
  await dialog.click('Publish');
  await expect.poll(editor.statusBarText).toContain('public');
  await editor.runCommand('Velog: Unpublish…');
  await (await editor.dialog()).click('Make Private');
  await editor.notification('is private now');
  await editor.runCommand('Velog: Sign Out');
  await expect.poll(editor.statusBarText).toContain('private · no changes here');
});

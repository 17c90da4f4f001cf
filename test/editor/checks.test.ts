import { expect, test } from 'vitest';
import { png } from '../support/pictures';
import { openBlog } from './open-blog';

const blog = openBlog();
const ID = 'velog_id: 11111111-1111-4111-8111-111111111111';
const GENERIC = 'Velog takes <div> for an HTML tag, and does not show it.';

async function open(name: string, text: string) {
  blog.files.write(name, text);
  await blog.editor.openFile(name);
}

async function suggestions() {
  await blog.editor.press('Control+Space');
  // VS Code lists Markdown's snippets too.
  const rows = blog.editor.page.locator(
    '.suggest-widget.visible .monaco-list-row:not(:has(.codicon-symbol-snippet)) .label-name',
  );
  await rows.first().waitFor();
  return rows.allInnerTexts();
}

test('only a post gets diagnostics: by its id, by the setting, or while it is previewed', async () => {
  const { editor } = blog;
  await open('README.md', 'a <div> and velog_id\n');
  await editor.runCommand('View: Split Editor Right');
  await open('post.md', `---\n${ID}\n---\na <div>\n`);
  await expect.poll(editor.problems).toEqual([`4: ${GENERIC}`]);
  await editor.closeAllEditors();
  await expect.poll(editor.problems).toEqual([]);

  await open('drafts/new.md', '\na <div>\n');
  await editor.setSetting('velog.check.files', ['drafts/**']);
  await expect.poll(editor.problems).toEqual([`2: ${GENERIC}`]);
  await editor.setSetting('velog.check.ignore', ['vanishing-tag']);
  await expect.poll(editor.problems).toEqual([]);
  await editor.setSetting('velog.check.files', undefined);
  await editor.setSetting('velog.check.ignore', undefined);

  await editor.openFile('README.md');
  await editor.runCommand('Velog: Preview Post');
  await expect.poll(editor.problems).toEqual([`1: ${GENERIC}`]);
  await editor.page.locator('.tab', { hasText: 'Velog Preview' }).click({ button: 'middle' });
  await expect.poll(editor.problems).toEqual([]);
  expect(blog.velog.requests).toEqual([]);
});

test('a quick fix mends a file with Windows line ends, and a picture that arrives clears its error', async () => {
  const { editor } = blog;
  const text = `---\r\n${ID}\r\n---\r\n\r\n![](late.png)\r\n\r\n타입은 a <div>\r\n`;
  await open('fix.md', text);
  await expect.poll(editor.problems).toEqual(['5: The image "late.png" was not found.', `7: ${GENERIC}`]);
  await editor.moveCursor(7);
  await editor.press('ControlOrMeta+.');
  await editor.page.locator('.action-widget').getByText('Make it code').waitFor();
  await editor.screenshot('quick-fix');
  await editor.press('Enter');
  await expect.poll(editor.editorText).toBe(text.replace('<div>', '`<div>`'));
  blog.files.write('late.png', png());
  await expect.poll(editor.problems).toEqual([]);
});

test('a flaw that stopped a save is listed once, and the setting switches translation off', async () => {
  const { editor, velog } = blog;
  await open('sent.md', '# Sent\n\n1) one\n');
  await editor.runCommand('Velog: Save as Draft');
  await expect.poll(editor.editorText).toContain('velog_id');
  expect(velog.posts.at(-1)!.body).toBe('1. one\n');
  await editor.setSetting('velog.translate', false);
  await expect.poll(editor.problems).toEqual([expect.stringContaining('velog.translate is off')]);
  await editor.runCommand('Velog: Save as Draft');
  await expect.poll(() => velog.posts.at(-1)!.body).toBe('1) one\n');
  await editor.setSetting('velog.translate', undefined);

  await open('flawed.md', `---\n${ID}\n---\n![](gone.png)\n`);
  await expect.poll(editor.problems).toHaveLength(1);
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('The post has a problem');
  await expect.poll(editor.problems).toEqual(['4: The image "gone.png" was not found.']);
});

test('icon: completes icons and logos in a velog-diagram fence, and in no other', async () => {
  const { editor } = blog;
  const text = (icon: string) => `\`\`\`velog-diagram\ntitle: T\nnodes:\n  - title: A\n    icon:${icon}\n\`\`\`\n`;
  await editor.setSetting('editor.suggestOnTriggerCharacters', true);
  await open('icons.md', text(''));
  await editor.moveCursor(5);
  // Key by key, since only a typed space or colon opens the list.
  await editor.press('Space');
  await editor.page.locator('.suggest-widget.visible').getByText('airflow').first().waitFor();
  await editor.page.keyboard.type('logo:red', { delay: 100 });
  await editor.page.locator('.suggest-widget.visible').getByText('logo:redis').click();
  await expect.poll(editor.editorText).toBe(text(' logo:redis'));
  await editor.setSetting('editor.suggestOnTriggerCharacters', false);
  await open('typed.md', text(' jenk'));
  await editor.moveCursor(5);
  expect(await suggestions()).toEqual(['jenkins', 'logo:jenkins']);
  await editor.press('Enter');
  await expect.poll(editor.editorText).toBe(text(' jenkins'));
  await open('other.md', `${text(' db')}\n\`\`\`yaml\njenkinsfile: 1\nicon: jenk\n\`\`\`\n`);
  await editor.moveCursor(10);
  await editor.press('Control+Space');
  await editor.page.locator('.suggest-widget.visible').waitFor();
  await expect
    .poll(() => editor.page.locator('.suggest-widget.visible').innerText())
    .toMatch(/jenkinsfile|No suggestions/);
  await editor.press('Escape');
});

test("front matter completes its keys, and the writer's own tags and series", async () => {
  const { editor, velog } = blog;
  const series = velog.addSeries({ username: 'mina', name: 'Go: 입문' });
  velog.addPost({ username: 'mina', title: 'Old', tags: ['회고', 'React'], series_id: series.id });
  await open('keys.md', '---\ntitle: Keys\n\n---\n');
  await editor.moveCursor(3);
  expect(await suggestions()).toEqual(['tags', 'description', 'slug', 'series', 'thumbnail']);
  await editor.press('Enter');
  await editor.page.locator('.suggest-widget.visible').getByText('회고').click();
  await expect.poll(editor.editorText).toContain('tags: [회고]');
  await editor.moveCursor(3);
  await editor.type('\nseries: ');
  expect(await suggestions()).toEqual(['Go: 입문']);
  await editor.screenshot('completions');
  await editor.press('Enter');
  await expect.poll(editor.editorText).toBe('---\ntitle: Keys\ntags: [회고]\nseries: "Go: 입문"\n---\n');
});

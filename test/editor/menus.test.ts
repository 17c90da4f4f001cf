import { expect, test } from 'vitest';
import { png } from '../support/pictures';
import { openBlog } from './open-blog';

const ID = 'velog_id: 11111111-1111-4111-8111-111111111111';
const README = `# Tool\n\n![](logo.png)\n\n\`\`\`yaml\n${ID}\n\`\`\`\n`;
const blog = openBlog({
  files: { 'README.md': README, 'post.md': `---\n${ID}\n---\nWords`, 'drafts/listed.md': 'Words' },
  settings: { 'workbench.editor.alwaysShowEditorActions': true, 'velog.check.files': ['drafts'] },
});
const clouds = () => blog.editor.countEditorActions('Save as Draft');
const addressOf = (back: number) => blog.velog.uploads.at(-back)!.url;

async function uploadFromExplorer(name: string, alsoSelected: string[] = []) {
  await blog.editor.explorerMenu(name, 'Upload Image…', alsoSelected);
  await (await blog.editor.dialog()).click('Upload');
}

test('only a post has the cloud, whichever editor is active', async () => {
  const { editor } = blog;
  await editor.openFile('README.md');
  await editor.runCommand('View: New Editor Group to the Right');
  for (const name of ['post.md', 'drafts/listed.md']) {
    await editor.openFile(name);
    await expect.poll(() => editor.countEditorActions('Preview Post')).toBe(2);
    await expect
      .poll(() => editor.page.locator('.editor-group-container.active .codicon-cloud-upload').count())
      .toBe(1);
    expect(await clouds()).toBe(1);
  }
  await editor.screenshot('cloud');
  await editor.openFile('README.md');
  await expect.poll(clouds).toBe(0);
});

test("the explorer's Save as Draft asks about a file that is not a post, and only then", async () => {
  const { editor, velog, files } = blog;
  files.write('logo.png', png(1));
  await editor.explorerMenu('README.md', 'Save as Draft');
  const question = await editor.dialog();
  await editor.screenshot('not-a-post');
  expect(question.text).toMatch(/README\.md[^]*images are public[^]*@mina/);
  await question.click('Cancel');
  await editor.explorerMenu('drafts/listed.md', 'Save as Draft');
  await editor.notification('Saved the draft "listed"');
  expect(velog.writes().map(({ kind }) => kind)).toEqual(['writePost']);
});

test('Upload Image asks first, and leaves a file that is not a post alone', async () => {
  const { editor, velog, files } = blog;
  files.write('shot [1].png', png(21));
  await editor.openFile('README.md');
  await editor.explorerMenu('shot [1].png', 'Upload Image…');
  const question = await editor.dialog();
  await editor.screenshot('upload-question');
  expect(question.text).toMatch(/Velog\?\sshot \[1\]\.png\s+.*public.*never be deleted[^]*@mina/);
  await question.click('Cancel');
  expect(velog.requests).toEqual([]);
  await uploadFromExplorer('shot [1].png');
  await editor.notification('clipboard');
  expect(await editor.clipboard()).toBe(`![shot \\[1\\]](${addressOf(1)})`);
  expect(await editor.editorText()).toBe(README);
});

test('from the palette, Upload Image asks nothing beyond its picker, and inserts after the selection', async () => {
  const { editor, files } = blog;
  files.write('picked.png', png(22));
  files.write('notes.md', 'Selected');
  await editor.openFile('notes.md');
  await editor.press('ControlOrMeta+A');
  await editor.runCommand('Velog: Upload Image…');
  await editor.page.locator('.quick-input-title', { hasText: 'Upload an image' }).waitFor();
  await editor.pick('picked.png');
  await editor.notification('inserted');
  expect(await editor.editorText()).toBe(`Selected![picked](${addressOf(1)})`);
});

test.for([
  ['the front matter', 2],
  ['a fence', 5],
] as const)('Upload Image copies rather than write into %s', async ([, line]) => {
  const { editor, files } = blog;
  const text = `---\n${ID}\n---\n\`\`\`js\ncode\n\`\`\`\n`;
  files.write('top.png', png(23));
  files.write('top.md', text);
  await editor.openFile('top.md');
  await editor.moveCursor(line);
  await uploadFromExplorer('top.png');
  await editor.notification('clipboard');
  expect(await editor.editorText()).toBe(text);
});

test('of several images, a bad one is named and the rest are inserted', async () => {
  const { editor, files } = blog;
  for (const index of [1, 2, 3]) files.write(`m${index}.png`, index === 2 ? 'Words' : png(30 + index));
  await editor.openFile('post.md');
  await editor.moveCursor(4);
  await uploadFromExplorer('m1.png', ['m2.png', 'm3.png']);
  await editor.notification('2 of 3 images are on Velog. Uploaded m1.png, m3.png');
  await editor.notification('"m2.png"');
  await editor.screenshot('upload-several');
  expect(await editor.editorText()).toContain(`Words![m1](${addressOf(2)})\n\n![m3](${addressOf(1)})`);
});

test.for(['Preview Diagram', 'Preview Post'])('after a click in %s, the palette acts on its post', async (name) => {
  const { editor, velog, files } = blog;
  files.write(`${name}.md`, '```mermaid\npie\n  "a": 1\n```\n');
  const clickInPanel = async () => {
    await editor.webview.locator(name === 'Preview Post' ? 'header h1' : 'footer').click();
    await editor.page
      .locator('.editor-group-container.active .tab.active', { hasText: /(Diagram|Velog) Preview/ })
      .waitFor();
  };
  await editor.openFile(`${name}.md`);
  await editor.runCommand(`Velog: ${name}`);
  await clickInPanel();
  // The extension hears of the click a moment later, and the palette lists what was there when it opened.
  for (const title of ['Publish…', 'Create Cover…'])
    await expect.poll(() => editor.isInPalette(`Velog: ${title}`)).toBe(true);
  expect(await editor.isInPalette('Velog: Unpublish…')).toBe(false);
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification(`Saved the draft "${name}"`);
  expect(velog.posts.at(-1)!.title).toBe(name);
  await editor.page.locator('.tab', { hasText: name === 'Preview Post' ? 'Velog Preview' : 'Diagram Preview' }).click();
  // A page that takes the focus late would close the palette.
  await clickInPanel();
  await editor.runCommand('Velog: Compare with Velog');
  await editor.notification('The file says the same as Velog');
});

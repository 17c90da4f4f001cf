import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { png } from '../support/pictures';
import { holdBack } from './hold-back';
import { openBlog } from './open-blog';

const blog = openBlog({ settings: { 'files.trimTrailingWhitespace': true, 'files.insertFinalNewline': true } });
const KEYS = /velog_id.*\r?\nvelog_rev.*\r?\n/;
const titled = (title: string) => blog.velog.posts.filter((post) => post.title === title);

test('a file with an image becomes a draft, and gains two lines that one undo removes', async () => {
  const { editor, velog, files } = blog;
  const source = '\uFEFF---\r\ntitle: 첫 글  # keep me\r\ntags: [a]\r\n---\r\n\r\nA break  \r\n![](그림/a.png)';
  files.write('그림/a.png', png(1));
  files.write('post.md', source);
  await editor.openFile('post.md');
  await editor.runCommand('Velog: Save as Draft');
  const saved = await editor.notification('Saved the draft "첫 글"');
  await editor.screenshot('saved');
  expect(saved.text).toContain('publish screen starts on "private"');

  const [post] = titled('첫 글');
  expect(post).toMatchObject({ body: `A break  \n![](${velog.uploads[0].url})`, is_temp: true, is_private: true });
  expect(files.read('post.md')).toContain(`velog_id: ${post.id}\r\n`);
  expect(files.read('post.md').replace(KEYS, '')).toBe(source);
  expect(await editor.isDirty()).toBe(false);
  await saved.click('Copy Link');
  await expect.poll(editor.clipboard).toBe(`https://velog.io/write?id=${post.id}`);

  await editor.openFile('post.md');
  await editor.press('ControlOrMeta+Z');
  await expect.poll(editor.editorText).toBe(source.slice(1));
  await editor.runCommand('Velog: Save as Draft');
  const offer = await editor.dialog();
  expect(offer.text).toContain('첫 글');
  await editor.screenshot('old-post');
  await offer.click('Update');
  await expect.poll(editor.editorText).toContain(post.id);
  expect(titled('첫 글')).toHaveLength(1);
});

test('unsaved text is sent, and what is typed meanwhile is kept', async () => {
  const { editor, files } = blog;
  files.write('typing.md', '# Typing\n\n');
  await editor.openFile('typing.md');
  await editor.press('ControlOrMeta+End');
  await editor.type('Before');
  const write = holdBack(blog.velog, 'writePost');
  await editor.runCommand('Velog: Save as Draft');
  await write.arrived;
  await editor.openFile('typing.md');
  await editor.type(' and during');
  write.release();
  await editor.notification('Saved the draft');
  expect(titled('Typing')).toMatchObject([{ body: 'Before' }]);
  expect((await editor.editorText()).replace(KEYS, '')).toBe('---\n---\n\n# Typing\n\nBefore and during');
  expect(files.read('typing.md')).toBe('# Typing\n\n');
});

test('a closed TOML file is saved from the explorer, with a new series', async () => {
  const { editor, velog, files } = blog;
  const source = '+++\ntitle = "Hugo"\nseries = ["Notes"]\n+++\nA break  \nend';
  files.write('hugo.md', source);
  await editor.explorerMenu('hugo.md', 'Save as Draft');
  await (await editor.dialog()).click('Upload');
  await (await editor.dialog()).click('Create Series');
  await editor.notification('Saved the draft "Hugo"');
  expect(titled('Hugo')).toMatchObject([{ series_id: velog.series[0].id }]);
  expect(files.read('hugo.md')).toContain(`velog_id = "${titled('Hugo')[0].id}"`);
  expect(files.read('hugo.md').replace(KEYS, '')).toBe(source);
});

test('a file that is closed during its save still gets its id', async () => {
  const { editor, files } = blog;
  files.write('closed.md', '\uFEFF# Closed  ');
  await editor.openFile('closed.md');
  const write = holdBack(blog.velog, 'writePost');
  await editor.runCommand('Velog: Save as Draft');
  await write.arrived;
  await editor.closeAllEditors();
  write.release();
  await editor.notification('Saved the draft');
  expect(files.read('closed.md')).toContain(titled('Closed')[0].id);
  expect(files.read('closed.md').replace(KEYS, '')).toBe('\uFEFF---\n---\n\n# Closed  ');
});

test('a change on Velog can be compared, then overwritten; a public post asks first', async () => {
  const { editor, files } = blog;
  files.write('live.md', '# Live\n\nOne\n\nTwo\n');
  await editor.openFile('live.md');
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('Saved the draft');
  const post = Object.assign(titled('Live')[0], { body: 'One\n\nWeb words\n', is_temp: false, is_private: false });

  await editor.runCommand('Velog: Save as Draft');
  const conflict = await editor.dialog();
  await editor.screenshot('conflict');
  await conflict.click('Compare');
  await editor.page.locator('.monaco-diff-editor').getByText('Web words').first().waitFor();
  await editor.screenshot('compare');

  await (await editor.notification('when you have compared')).click('Continue…');
  await (await editor.dialog()).click('Overwrite');
  const update = await editor.dialog();
  expect(update.text).toMatch(/public post "Live"[^]*@mina/);
  expect(post.body).toContain('Web words');
  await update.click('Update');
  await (await editor.notification('Updated the public post')).click('Show Replaced Version');
  await expect.poll(editor.editorText).toContain('Web words');
  expect(post).toMatchObject({ body: 'One\n\nTwo\n', is_temp: false, is_private: false });
});

test('every problem is listed with its line, and marked until that line is edited', async () => {
  const { editor, velog, files } = blog;
  files.write('logo.svg', '<svg xmlns="http://www.w3.org/2000/svg"></svg>');
  files.write('bad.md', '---\ntitle: Bad\ntags: [a, b\n---\n\n![](gone.png)\n\n![](logo.svg)');
  await editor.openFile('bad.md');
  await editor.runCommand('Velog: Save as Draft');
  const { text } = await editor.notification('3 problems');
  expect(text).toMatch(/Line 3: "tags".*Line 6: .*gone\.png.*Line 8: .*SVG/s);
  expect(velog.requests).toEqual([]);
  const marks = editor.page.locator('.squiggly-error');
  await expect.poll(() => marks.count()).toBe(3);
  await editor.screenshot('problems');
  await editor.press('ControlOrMeta+End');
  await editor.type('x');
  await expect.poll(() => marks.count()).toBe(2);
});

test('a file in another encoding is refused, and left as it is', async () => {
  const { editor, velog, files } = blog;
  const eucKr = Buffer.from('2320c7d1b1db0a', 'hex');
  files.write('old.md', eucKr);
  await editor.openFile('old.md');
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('not UTF-8');
  expect(velog.requests).toEqual([]);
  expect(readFileSync(files.at('old.md'))).toEqual(eucKr);
});

test('progress can be cancelled between uploads', async () => {
  const { editor, velog, files } = blog;
  files.write('1.png', png(11));
  files.write('2.png', png(12));
  files.write('slow.md', '![](1.png) ![](2.png)');
  await editor.openFile('slow.md');
  const upload = holdBack(blog.velog, 'upload');
  await editor.runCommand('Velog: Save as Draft');
  const progress = await editor.notification('Uploading image 1 of 2');
  await editor.screenshot('progress');
  await progress.click('Cancel');
  await editor.notification('Too late to cancel');
  upload.release();
  await editor.notification('Cancelled. Nothing more was sent');
  await expect.poll(() => files.read('.velog/assets.jsonl')).toContain('"1.png"');
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('Saved the draft "slow"');
  expect(velog.requests.map(({ kind }) => kind).join()).toBe('query,upload,query,upload,query,writePost');
});

test('Cancel during a write that hangs keeps waiting, and then says what happened', async () => {
  const { editor, velog, files } = blog;
  files.write('hang.md', '# Hang\n\nWords');
  await editor.openFile('hang.md');
  const write = holdBack(velog, 'writePost');
  await editor.runCommand('Velog: Publish…');
  await (await editor.dialog()).click('Publish');
  await write.arrived;
  await (await editor.notification('Saving…')).click('Cancel');
  await editor.notification('Too late to cancel');
  await editor.screenshot('cancel-waiting');
  write.release();
  const { text } = await editor.notification('Published "Hang"');
  expect(text).toContain('Cancel came too late');
  expect(text).not.toContain('starts on');
  await editor.page.getByText('Too late to cancel').first().waitFor({ state: 'hidden' });
  await editor.screenshot('cancel-late');
  expect(titled('Hang')).toMatchObject([{ is_temp: false, is_private: false }]);
});

test('a title cannot put a command link into a notification', async () => {
  const { editor, files } = blog;
  files.write('link.md', '---\ntitle: "[Click](command:velog.signOut)"\n---\n');
  await editor.openFile('link.md');
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('Saved the draft');
  expect(await editor.page.locator('.notification-list-item-message a').count()).toBe(0);
});

test('New Post asks for a title, and can be saved before it has a file', async () => {
  const { editor } = blog;
  await editor.runCommand('Velog: New Post');
  await expect.poll(editor.editorText).toContain('title: ');
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('no title');
  await editor.type('Fresh');
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('Saved the draft "Fresh"');
  await editor.screenshot('new-post');
  expect(await editor.editorText()).toContain(titled('Fresh')[0].id);
});

test('what another program writes during the save is kept', async () => {
  const { editor, velog, files } = blog;
  files.write('shared.md', '# Shared\n');
  await editor.openFile('shared.md');
  velog.before('writePost', () => files.write('shared.md', '# Shared\n\nFrom outside\n'));
  await editor.runCommand('Velog: Save as Draft');
  expect((await editor.notification('Saved the draft')).text).not.toContain('could not');
  expect(files.read('shared.md')).toMatch(/velog_id[^]*From outside/);
});

test('a read-only editor says that the id was not written', async () => {
  const { editor, files } = blog;
  files.write('locked.md', '# Locked\n');
  await editor.openFile('locked.md');
  await editor.runCommand('File: Set Active Editor Read-only in Session');
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('velog_id could not be written');
});

test('of several selected files, one with a problem is named and the rest are saved', async () => {
  const { editor, files } = blog;
  for (const name of ['m1', 'm2', 'm3']) files.write(`${name}.md`, name === 'm2' ? '![](gone.png)' : 'Words');
  await editor.explorerMenu('m1.md', 'Save as Draft', ['m2.md', 'm3.md']);
  const review = await editor.dialog();
  expect(review.text).toMatch(/New: 2\.[^]*Nothing marks these files as posts[^]*m2\.md: .*gone\.png/);
  await review.click('Apply');
  await editor.notification(/Posts changed: 2\. Skipped: 1\. m2\.md: .*gone\.png/s);
  expect([...titled('m1'), ...titled('m3')]).toHaveLength(2);
});

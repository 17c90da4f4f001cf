import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openBlog } from './open-blog';

const blog = openBlog({ isSignedIn: false });
const view = () => blog.editor.page.locator('.sidebar .pane-body');
const row = (text: string) => view().locator('.monaco-list-row', { hasText: text }).first();
const described = (title: string) => () => row(title).locator('.label-description').innerText();
const titled = (title: string) => blog.velog.posts.find((post) => post.title === title)!;
const refresh = () => blog.editor.runCommand('Velog: Refresh Posts');

async function clickOnRow(title: string, action: string) {
  await row(title).hover();
  await row(title).getByRole('button', { name: action }).click();
}

test('the view welcomes a writer who is signed out, and then lists their blog from one request', async () => {
  const { editor, velog } = blog;
  const { id: series_id } = velog.addSeries({ username: 'mina', name: 'Spring 입문' });
  for (let index = 0; index < 30; index++)
    velog.addPost({ username: 'mina', title: `지난 글 ${index}`, minutes_ago: 999 + index });
  velog.addPost({ username: 'mina', title: 'HTTP/2 정리', body: '멀티플렉싱 이야기', tags: ['네트워크'], series_id });
  velog.addPost({ username: 'mina', title: '비공개 메모', is_private: true });
  velog.addPost({ username: 'mina', title: '쓰다 만 글', body: 'Body', is_temp: true, is_private: true });
  await editor.page.locator('.activitybar').getByRole('tab', { name: 'Velog' }).click();
  await view().getByRole('button', { name: 'Sign In' }).waitFor();
  await editor.screenshot('view-welcome');
  expect(velog.requests).toEqual([]);

  await editor.signIn(velog.token('mina'));
  await expect.poll(described('비공개 메모')).toBe('private · no file');
  expect(velog.requests.map(({ query }) => /^query (\w+)/.exec(query)?.[1])).toEqual(['WhoAmI', 'FirstPosts']);
});

test('a post is pulled into a new file, whose state follows both sides', async () => {
  const { editor, velog, files } = blog;
  await row('쓰다 만 글').click();
  await expect.poll(() => editor.editorText().catch(() => '')).toContain('Body');
  await editor.clickEditorAction('Pull');
  await editor.notification('into the new file 쓰다-만-글.md');
  await expect.poll(described('쓰다 만 글')).toBe('in sync');

  velog.requests.length = 0;
  renameSync(files.at('쓰다-만-글.md'), files.at('renamed.md'));
  files.edit('renamed.md', 'Body', 'Mine');
  await expect.poll(described('쓰다 만 글')).toBe('changed here');
  expect(velog.requests).toEqual([]);
  await clickOnRow('쓰다 만 글', 'Save as Draft');
  await expect.poll(described('쓰다 만 글')).toBe('in sync');
  expect(titled('쓰다 만 글').body).toBe('Mine');

  titled('쓰다 만 글').body = 'Web';
  await editor.page.locator('.statusbar-item', { hasText: 'draft · in sync' }).click();
  await expect.poll(described('쓰다 만 글')).toBe('changed on Velog');
  await editor.screenshot('post-actions');
  await editor.pick('Pull');
  await expect.poll(() => files.read('renamed.md')).toContain('Web');
});

test('a post that Velog made private is marked', async () => {
  const { editor, files } = blog;
  files.write('spam.md', '# 새로 쓴 글\n\nWords');
  await editor.openFile('spam.md');
  await editor.runCommand('Velog: Publish…');
  await (await editor.dialog()).click('Publish');
  await expect.poll(described('새로 쓴 글')).toBe('in sync');
  titled('새로 쓴 글').is_private = true;
  await refresh();
  await expect.poll(described('새로 쓴 글')).toBe('made private on Velog · in sync');
  await expect.poll(editor.statusBarText).toContain('made private on Velog');
  await editor.screenshot('view');
});

test('a change to a diagram file shows in the view and the status bar, saved or not', async () => {
  const { editor, files } = blog;
  const diagram = 'title: Flow\nnodes: [{ title: A }]\n';
  const shows = async (state: string) => {
    await expect.poll(described('그림 글')).toBe(state);
    await expect.poll(editor.statusBarText).toContain(`draft · ${state}`);
  };
  files.write('art/flow.diagram.yaml', diagram);
  files.write('drawn.md', '# 그림 글\n\n![](art/flow.diagram.yaml)');
  await editor.openFile('drawn.md');
  await editor.runCommand('Velog: Save as Draft');
  await shows('in sync');
  files.edit('art/flow.diagram.yaml', 'Flow', 'Changed');
  await shows('changed here');
  files.write('art/flow.diagram.yaml', diagram);
  await shows('in sync');
  renameSync(files.at('art'), files.at('moved'));
  await shows('changed here');
  renameSync(files.at('moved'), files.at('art'));
  await shows('in sync');

  await editor.openFile('art/flow.diagram.yaml');
  await editor.type('subtitle: More\n');
  await editor.openFile('drawn.md');
  await shows('changed here');
  await editor.ask('execute', 'workbench.action.files.saveAll');
  await expect.poll(() => files.read('art/flow.diagram.yaml')).toContain('More');
  await shows('changed here');
});

test('a search inserts a link', async () => {
  const { editor, files } = blog;
  files.write('links.md', 'See ');
  await editor.setTheme('dark');
  await editor.openFile('links.md');
  await editor.press('End');
  await editor.runCommand('Velog: Search Posts…');
  await editor.page.getByPlaceholder('Search the titles').fill('멀티플렉싱');
  const hit = editor.page.locator('.quick-input-widget .monaco-list-row', { hasText: '멀티플렉싱 이야기' });
  await hit.hover();
  await editor.screenshot('search');
  await hit.getByRole('button', { name: 'Insert Link' }).click();
  await expect.poll(editor.editorText).toBe('See [HTTP/2 정리](https://velog.io/@mina/HTTP2-정리)');
});

test('series and further pages are loaded on request, and a failure or a dead token is said', async () => {
  const { editor, velog } = blog;
  // The search has read every page.
  await refresh();
  await expect.poll(async () => (await view().locator('.monaco-list').press('End'), row('Load More').count())).toBe(1);
  await row('Load More').click();
  await row('지난 글 25').waitFor();
  await view().locator('.monaco-list').press('Home');
  await row('Published').click();
  await row('Series').click();
  await row('Spring 입문').click();
  await row('HTTP/2 정리').waitFor();

  velog.fail('query', 'html', { times: 3 });
  await refresh();
  await view().getByText('could not be understood').waitFor();
  await editor.screenshot('view-failure');
  velog.revokeTokens('mina');
  await row('Try Again').click();
  await view().getByRole('button', { name: 'Sign In Again' }).waitFor();
});

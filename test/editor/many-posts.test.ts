import { expect, test } from 'vitest';
import type { PostSeed } from '../fake-velog/seed';
import { png } from '../support/pictures';
import { startApprovedTools } from './harness/approve-tools';
import { holdBack } from './hold-back';
import { openBlog } from './open-blog';

const blog = openBlog();
const add = (title: string, more: Partial<PostSeed> = {}) => blog.velog.addPost({ username: 'mina', title, ...more });
const titled = (title: string) => blog.velog.posts.filter((post) => post.title === title);
const review = () => blog.editor.page.locator('.multiDiffEditor');
const tabs = () => blog.editor.page.locator('.tab .label-name').allInnerTexts();
const list = () => blog.editor.page.locator('.quick-input-widget');
const click = async (button: string) => (await blog.editor.dialog()).click(button);

const whileReading = async (link: string) => (await blog.editor.notification('Read the changes')).click(link);

async function change(what: string) {
  await blog.editor.runCommand('Velog: Refresh Posts');
  await blog.editor.runCommand('Velog: Change Many Posts…');
  await blog.editor.pick(what);
}

async function answer(prompt: string, text: string) {
  await expect.poll(blog.editor.inputMessage).toContain(prompt);
  await blog.editor.fillInput(text);
}

test('a tag is renamed under one review, without a post that is left out, and that is undone', async () => {
  const { editor, velog, files } = blog;
  const body = '## 시작\n\n본문입니다.\n';
  const posts = [
    add('React 렌더링 최적화', { body, tags: ['리액트', '성능'] }),
    add('CI/CD 없이 배포하기', { body, tags: ['리액트'], is_private: true }),
    add('그대로 둘 글', { body, tags: ['리액트'] }),
  ];
  files.write('hooks.md', '---\ntitle: 훅 정리\ntags: [리액트]\n---\nWords\n');
  await editor.openFile('hooks.md');
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('Saved the draft');
  await editor.closeAllEditors();
  await editor.clearNotifications();
  posts.push(...titled('훅 정리'));
  velog.requests.length = 0;

  await editor.page.locator('.activitybar').getByRole('tab', { name: 'Velog' }).click();
  await change('Rename or merge a tag');
  await editor.pick('리액트');
  await answer('The new name', 'React');
  const question = await editor.dialog();
  expect(question.text).toMatch(/Posts that change: 4[^]*Public posts among them: 2[^]*@mina/);
  await review().getByText('리액트').first().waitFor();
  await editor.screenshot('plan-dialog');
  await question.click('Review…');
  await whileReading('Leave Posts Out…');
  await editor.notification('Uncheck a post');
  await editor.page.getByPlaceholder('Uncheck a post').press('Escape');
  await whileReading('Leave Posts Out…');
  await list().locator('.monaco-list-row', { hasText: '그대로 둘 글' }).getByRole('checkbox').click();
  await editor.screenshot('plan-review');
  await list().getByRole('button', { name: 'OK' }).click();
  expect((await editor.dialog()).text).toMatch(/Posts that change: 3[^]*그대로 둘 글: It was left out/);
  expect(velog.writes()).toEqual([]);
  await click('Apply');
  const done = await editor.notification('Posts changed: 3');
  expect(posts.map(({ tags }) => tags)).toEqual([['React', '성능'], ['React'], ['리액트'], ['React']]);
  expect(posts.map(({ is_temp, is_private }) => [is_temp, is_private].join())).toEqual([
    ...['false,false', 'false,true', 'false,false', 'true,true'],
  ]);
  expect(files.read('hooks.md')).toMatch(/tags:\s+\W+React/);
  expect(await tabs()).toEqual([]);
  await editor.screenshot('plan-done');
  await done.click('Show Report');
  await expect.poll(() => editor.editorText().catch(() => '')).toContain('## Changed (3)');
  await editor.screenshot('plan-report');

  posts[1].body = 'Written on the web';
  await editor.runCommand('Velog: Undo Last Change…');
  const undo = await editor.dialog();
  await editor.screenshot('plan-undo');
  await undo.click('Undo');
  expect((await editor.notification('Posts put back: 2')).text).toContain('CI/CD 없이 배포하기');
  await editor.screenshot('plan-undone');
  expect(posts.map(({ tags }) => tags)).toEqual([['리액트', '성능'], ['React'], ['리액트'], ['리액트']]);
  expect(files.read('hooks.md')).toContain('리액트');
});

test('a replacement of text can be cancelled, and continued', async () => {
  const { editor, velog } = blog;
  const filler = Array.from({ length: 30 }, (_, line) => `문단 ${line}`).join('\n\n');
  const posts = Array.from({ length: 14 }, (_, index) =>
    add(`지난 글 ${index}`, { body: `${filler}\n\n[블로그](https://old.dev/${index})\n\n${filler}` }),
  );
  const changed = () => posts.filter(({ body }) => body.includes('https://new.dev/')).length;
  await editor.setTheme('dark');
  await change('Replace text');
  await answer('The text to replace', 'old.dev');
  await answer('in its place', 'new.dev');
  await editor.pick('All posts');
  await click('Review…');
  await review().getByText('new.dev').first().waitFor();
  await editor.notification('Read the changes');
  await editor.screenshot('plan-review-dark');
  await whileReading('Continue…');
  const write = holdBack(velog, 'editPost');
  await click('Apply');
  await write.arrived;
  const progress = await editor.notification('1 of 14');
  await editor.screenshot('plan-progress');
  await progress.click('Cancel');
  await editor.notification('Too late to cancel');
  write.release();
  const stopped = await editor.notification('Posts changed: 1. Still to do: 13.');
  expect(changed()).toBe(1);
  await editor.screenshot('plan-stopped');
  await stopped.click('Continue…');
  expect((await editor.dialog()).text).toMatch(/interrupted: 1\.\nPosts that change: 13/);
  await click('Apply');
  await editor.notification('Posts changed: 14.');
  expect([changed(), velog.writes().length]).toEqual([14, 14]);
});

test('posts that are chosen by hand, by tag, by series or by text move into a series', async () => {
  const { editor, velog } = blog;
  add('JPA 1', { tags: ['jpa'], body: '영속성 컨텍스트', minutes_ago: 3 });
  add('JPA 2', { tags: ['jpa'], is_temp: true, minutes_ago: 2 });
  await change('Move posts into a series');
  await editor.pick('New Series…');
  await answer('The name of the series', 'JPA 입문');
  await editor.pick('Choose by hand…');
  for (const title of ['JPA 1', 'JPA 2']) await editor.pick(title);
  await editor.screenshot('plan-by-hand');
  await list().getByRole('button', { name: 'OK' }).click();
  expect((await editor.dialog()).text).toContain('New series, whose name anyone can see: JPA 입문');
  await click('Apply');
  await editor.notification('Posts changed: 2.');
  expect(velog.orderOf(velog.series[0])).toEqual(['JPA 1', 'JPA 2']);

  velog.addSeries({ username: 'mina', name: 'Other' });
  velog.requests.length = 0;
  for (const [how, choose, count] of [
    ['Posts with a tag…', () => editor.pick('jpa'), 2],
    ['Posts in a series…', () => editor.pick('JPA 입문'), 2],
    ['Posts with a text…', () => answer('The text to look for', '영속성'), 1],
  ] as const) {
    await change('Move posts into a series');
    await editor.pick('Other');
    await editor.pick(how);
    await choose();
    expect((await editor.dialog()).text).toContain(`Posts that change: ${count}.`);
    await click(count === 1 ? 'Review…' : 'Cancel');
    if (count === 1) await whileReading('Cancel');
    await expect.poll(tabs).toEqual([]);
  }
  expect(velog.writes()).toEqual([]);
});

test('a folder is published after one dialog, oldest first and with its links right', async () => {
  const { editor, velog, files } = blog;
  const post = (name: string, keys: string, body: string) =>
    files.write(`_posts/${name}.md`, `---\ntitle: ${name}\nseries: Moved\n${keys}\n---\n${body}\n`);
  files.write('_posts/a.png', png());
  post('second', 'date: 2021-01-01', '[Back](first.md) ![](a.png)');
  post('first', 'date: 2020-01-01', '[Next](second.md)');
  post('unfinished', 'draft: true', 'Words');
  post('broken', 'date: 2022-01-01', '![](gone.png)');
  await editor.setTheme('light');
  await editor.explorerMenu('_posts', 'Publish…');
  const question = await editor.dialog();
  expect(question.text).toMatch(/New: 2\.[^]*become public, for anyone to read: 2[^]*upload: 1[^]*Skipped \(2\)/);
  await review().getByText('[Next]').first().waitFor();
  await editor.screenshot('plan-folder');
  await question.click('Apply');
  expect((await editor.notification('Posts changed: 2. Skipped: 2.')).text).toContain('gone.png');
  await editor.screenshot('plan-folder-done');
  expect([...titled('first'), ...titled('second')]).toMatchObject([
    { is_temp: false, is_private: false, body: '[Next](https://velog.io/@mina/second)\n' },
    { is_temp: false, is_private: false, body: `[Back](https://velog.io/@mina/first) ![](${velog.uploads[0].url})\n` },
  ]);
  expect(velog.series.filter(({ name }) => name === 'Moved').map(velog.orderOf)).toEqual([['first', 'second']]);
  expect(files.read('_posts/first.md')).toContain(titled('first')[0].id);
  expect(await tabs()).toEqual([]);

  post('third', 'date: 2023-01-01', 'Words');
  await editor.explorerMenu('_posts', 'Save as Draft');
  expect((await editor.dialog()).text).toContain('New: 1. Changed: 0. Already up to date: 2.');
  await click('Apply');
  await editor.notification('Posts changed: 1.');
  expect(['first', 'second', 'third'].flatMap(titled).map(({ is_temp }) => is_temp)).toEqual([false, false, true]);
});

test("an agent's plan gets the same review, which is closed whatever the answer", async () => {
  const { editor } = blog;
  const draft = add('초안', { body: 'Tpyo', is_temp: true, is_private: true });
  await startApprovedTools(editor);
  const { plan_id } = JSON.parse(await editor.invokeTool('plan_changes', { replace: { from: 'Tpyo', to: 'Typo' } }));
  for (const [button, result, body] of [
    ['Cancel', 'Failed (declined)', 'Tpyo'],
    ['Review…', 'Failed (declined)', 'Tpyo'],
    ['Apply', '"changed_total":1', 'Typo'],
  ]) {
    const applying = editor.invokeTool('apply_plan', { plan_id });
    expect((await editor.dialog()).text).toMatch(/Posts that change: 1[^]*An agent/);
    await review().getByText('Typo').first().waitFor();
    await editor.screenshot('plan-agent');
    await click(button);
    if (button === 'Review…') await whileReading('Cancel');
    expect(await applying).toContain(result);
    expect(draft.body).toBe(body);
    await expect.poll(tabs).toEqual([]);
  }
});

import path from 'node:path';
import { expect, test } from 'vitest';
import { dayOf } from '../../src/blog';
import { DAY } from '../fake-velog/clock';
import type { PostSeed } from '../fake-velog/seed';
import { AWS_KEY_ID } from '../support/credentials';
import { folderAt } from '../support/files';
import { pauseForToasts, waitFor } from './harness/wait';
import { openBlog } from './open-blog';

const blog = openBlog();
const HOSTILE = '$(bug) <img src=x> **bold** [Click](command:velog.signOut)';
const add = (title: string, more: Partial<PostSeed> = {}) => blog.velog.addPost({ username: 'mina', title, ...more });
const rows = () => blog.editor.page.locator('.sidebar .pane-body .monaco-list-row');
const row = (text: string) => rows().filter({ hasText: text }).last();
const list = () => blog.editor.page.locator('.quick-input-widget');
const refresh = () => blog.editor.runCommand('Velog: Refresh Posts');

/** VS Code forgets a drag that starts while the view is being redrawn, so it is repeated until a dialog opens. */
async function drag(from: string, to: string) {
  await waitFor('a drag to be noticed', async () => {
    const box = blog.editor.page.locator('.monaco-dialog-box');
    if (!(await box.isVisible())) await row(from).dragTo(row(to));
    return box.waitFor({ timeout: 5000 }).then(
      () => true,
      () => false,
    );
  });
  return blog.editor.dialog();
}

async function inBothThemes(name: string) {
  const { editor } = blog;
  await editor.screenshot(name);
  for (const theme of ['dark', 'light'] as const) {
    // A page keeps the keys that would reach the companion.
    await editor.page.locator('.statusbar').click({ position: { x: 600, y: 5 } });
    await editor.setTheme(theme);
    await editor.webview.locator(`body.vscode-${theme}`).waitFor();
    if (theme === 'dark') await editor.screenshot(`${name}-dark`);
  }
}

test('a series is shown in its order, and is changed by dragging and by Edit Series…', async () => {
  const { editor, velog } = blog;
  const [series, other] = ['Spring 입문', '읽은 책'].map((name) => velog.addSeries({ username: 'mina', name }));
  for (const title of ['설치', '빈과 의존성', '배포']) add(title, { series_id: series.id });
  velog.reorder(series, ['배포', '설치', '빈과 의존성']);
  const shown = () => rows().and(editor.page.locator('[aria-level="3"]')).locator('.label-name').allInnerTexts();
  await editor.page.locator('.activitybar').getByRole('tab', { name: 'Velog' }).click();
  for (const name of ['Published', 'Series', 'Spring 입문']) await row(name).click();
  await expect.poll(shown).toEqual(['배포', '설치', '빈과 의존성']);

  // Some of these meet the redraw that follows the one before, and the series must stay open.
  for (let pause = 0; pause < 400; pause += 20) {
    await editor.ask('execute', 'velog.refresh');
    await editor.page.waitForTimeout(pause);
  }
  await expect.poll(shown).toEqual(['배포', '설치', '빈과 의존성']);

  const question = await drag('배포', '빈과 의존성');
  expect(question.text).toContain('"배포" moves from place 1 to 3.');
  await editor.screenshot('series-drag');
  await question.click('Apply');
  await expect.poll(shown).toEqual(['설치', '빈과 의존성', '배포']);
  expect(velog.orderOf(series)).toEqual(['설치', '빈과 의존성', '배포']);

  await row('Spring 입문').hover();
  await row('Spring 입문').getByRole('button', { name: 'Edit Series…' }).click();
  const last = list().locator('.monaco-list-row', { hasText: '3. 배포' });
  await last.hover();
  await last.getByRole('button', { name: 'Move Up' }).click();
  await list().getByText('2. 배포').waitFor();
  await editor.screenshot('series-edit');
  await editor.pick('1. 설치');
  await expect.poll(editor.inputMessage).toContain('from 1 to 3');
  await editor.fillInput('3');
  await editor.pick('Rename…');
  await expect.poll(editor.inputMessage).toContain('The name of the series');
  await editor.fillInput('읽은 책');
  await editor.pick('Save…');
  await editor.notification('You have another series called');
  await editor.pick('Rename…');
  await expect.poll(editor.inputMessage).toContain('The name of the series');
  await editor.fillInput('Spring 기초');
  await editor.pick('Save…');
  await (await editor.dialog()).click('Apply');
  await row('Spring 기초').waitFor();
  expect([series.name, ...velog.orderOf(series)]).toEqual(['Spring 기초', '배포', '빈과 의존성', '설치']);
  await expect.poll(shown).toEqual(['배포', '빈과 의존성', '설치']);

  const move = await drag('배포', '읽은 책');
  await editor.screenshot('series-move');
  await move.click('Apply');
  await editor.notification('Posts changed: 1.');
  expect([series, other].map(velog.orderOf)).toEqual([['빈과 의존성', '설치'], ['배포']]);
  await expect.poll(async () => (await shown()).slice(0, 2)).toEqual(['빈과 의존성', '설치']);
  await row('Series').click();
});

test('a search shows the line that matches, and opens the post there', async () => {
  const { editor, files } = blog;
  const filler = 'Words\n\n'.repeat(60);
  const lead = '앞에 오는 긴 이야기. '.repeat(9);
  add('HTTP/2 정리', {
    body: `${filler}${lead}멀티플렉싱은 연결 하나를 나눠 쓴다.\n\n멀티플렉싱`.normalize('NFD'),
    tags: ['http'],
  });
  files.write('quic.md', `---\ntitle: QUIC\n---\n${filler}여기도 멀티플렉싱 이야기\n`);
  await editor.openFile('quic.md');
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('Saved the draft');
  await editor.closeAllEditors();
  await refresh();
  for (const [title, line] of [
    ['QUIC', '여기도 멀티플렉싱 이야기'],
    ['HTTP/2 정리', '멀티플렉싱은 연결 하나를 나눠 쓴다.'],
  ]) {
    await editor.runCommand('Velog: Search Posts…');
    await editor.page.getByPlaceholder('Search the titles').fill('멀티플렉싱');
    await pauseForToasts();
    await expect.poll(() => list().innerText()).toMatch(/여기도 멀티[^]*Matching lines: 2[^]*….{20}멀티플렉싱은/);
    await editor.screenshot('search-lines');
    await editor.pick(title);
    await editor.page.locator('.tab.active', { hasText: title === 'QUIC' ? 'quic.md' : 'on Velog' }).waitFor();
    const lines = (await editor.editorText()).normalize().split('\n');
    await expect
      .poll(editor.statusBarText)
      .toContain(`Ln ${lines.findIndex((each) => each.endsWith(line)) + 1}, Col 1`);
  }
});

test("comments come unanswered first, and a stranger's words stay text", async () => {
  const { editor, velog } = blog;
  const { webview } = editor;
  const post = add('커넥션 풀이 바닥난 날');
  const thanked = velog.addComment({ on: post, username: 'hana', text: '덕분에 해결했습니다!', minutes_ago: 9 });
  velog.addComment({ on: thanked, username: 'mina', text: '다행이네요 :)' });
  velog.addComment({ on: post, username: 'joon', text: '풀 크기는\n어떻게 정하셨나요?', minutes_ago: 3000 });
  velog.addComment({ on: post, username: 'spam', text: HOSTILE, minutes_ago: 4000 });
  await refresh();
  await row('Comments').click();
  const threads = rows().filter({
    has: editor.page.locator('[class*="codicon-comment"].custom-view-tree-node-item-icon'),
  });
  await expect
    .poll(async () => (await threads.locator('.label-name').allInnerTexts()).map((text) => text.replace('\u200b', '')))
    .toEqual(['풀 크기는 어떻게 정하셨나요?', HOSTILE, '덕분에 해결했습니다!']);
  await row('덕분에').locator('.monaco-tl-twistie').click();
  await row('다행이네요').waitFor();
  const hover = editor.page.locator('.monaco-hover', { hasText: 'bold' });
  // A redraw of the view takes the hover away.
  await waitFor('the hover', async () => {
    await row('풀 크기는').hover();
    await row('bold')
      .locator('.label-name')
      .hover({ position: { x: 20, y: 8 } });
    await pauseForToasts();
    return hover.isVisible();
  });
  await editor.screenshot('comments-view');
  for (const place of [hover, row('bold')])
    expect(await place.locator('.codicon-bug, img, strong, [data-href]').count()).toBe(0);

  await editor.runCommand('Velog: Show Comments');
  await expect.poll(() => webview.locator('h2').allInnerTexts()).toEqual(['Unanswered (2)', 'Answered (1)']);
  await webview.getByText(HOSTILE, { exact: true }).waitFor();
  const links = await webview.locator('a, img').evaluateAll((all) => all.map((each) => each.getAttribute('href')));
  expect(new Set(links.map((link) => decodeURI(link!)))).toEqual(new Set([`https://velog.io/@mina/${post.url_slug}`]));
  await inBothThemes('comments');
  expect(velog.writes()).toEqual([]);
});

test('Check Blog lists what is wrong, and a fix goes through a review', async () => {
  const { editor, velog } = blog;
  const { webview } = editor;
  add('설치 방법', { body: '## First Step', tags: ['spring-boot'] });
  add(HOSTILE, { body: `{% include note.html %}\n\naws_access_key_id = ${AWS_KEY_ID}`, tags: ['spring-boot'] });
  const body = '[a](./2020-01-01-설치-방법.md)\n\n[b](/@mina/설치-방법#First-Step)\n\n[c](/@mina/gone) ![](local.png)';
  const post = add('이사 온 글', { body, tags: ['SpringBoot'] });
  await editor.runCommand('Velog: Check Blog');
  await webview.getByRole('link', { name: 'Fix the Clear Ones (3)…' }).waitFor();
  expect(await webview.locator('body').innerText()).not.toContain(AWS_KEY_ID);
  expect(await webview.locator('img').count()).toBe(0);
  await inBothThemes('check-blog');

  await webview.locator('tr', { hasText: 'First-Step' }).getByRole('link', { name: 'Fix…' }).click();
  await (await editor.dialog()).click('Apply');
  await editor.notification('Posts changed: 1.');
  expect(post.body).toBe(body.replace('First-Step', 'first-step'));
  await webview.getByRole('link', { name: 'Fix the Clear Ones (2)…' }).click();
  const question = await editor.dialog();
  await editor.screenshot('check-blog-fix');
  await question.click('Apply');
  await expect.poll(() => post.tags).toEqual(['spring-boot']);
  expect(post.body).toContain('[a](https://velog.io/@mina/설치-방법)');
  await webview.getByText('Fix the Clear Ones').waitFor({ state: 'detached' });
  await webview.locator('tr', { hasText: 'gone' }).getByRole('link', { name: '이사 온 글' }).click();
  await editor.page.locator('.tab.active', { hasText: 'on Velog' }).waitFor();
  const line = (await editor.editorText()).split('\n').findIndex((text) => text.startsWith('[c]')) + 1;
  await expect.poll(editor.statusBarText).toContain(`Ln ${line}, Col 1`);
  expect(velog.refusedHosts).toEqual([]);
});

test('Statistics charts the days that have a snapshot, and what was read most since one', async () => {
  const { editor, velog } = blog;
  const { webview } = editor;
  const [old, rising] = [add('오래 읽히는 글', { views: 5000 }), add('요즘 뜨는 글', { views: 900 })];
  const snapshots = folderAt(path.join(editor.profileDir, 'state', 'snapshots', old.fk_user_id));
  for (const [days, ...views] of [
    [80, 3000, 0],
    [30, 4700, 100],
    [7, 4900, 850],
    [0, 4990, 900],
  ]) {
    const time = Date.now() - days * DAY;
    const snapshot = { version: 1, time, views: { [old.id]: views[0], [rising.id]: views[1] } };
    snapshots.write(`${dayOf(time)}.json`, JSON.stringify(snapshot));
  }
  await editor.runCommand('Velog: Show Statistics');
  const table = webview.getByRole('table', { name: 'Most read since' });
  const cells = () => table.locator('th, td').allInnerTexts();
  await expect.poll(cells).toEqual(['요즘 뜨는 글', '+800', '오래 읽히는 글', '+300', 'All published posts', '+1,100']);
  const chart = webview.locator('section', { hasText: 'Views over time' }).getByRole('img');
  expect(await chart.getAttribute('aria-label')).toMatch(
    /^Views: .{11,12} 3,000, .{11,12} 4,800, .{11,12} 5,750, .{11,12} 5,900$/,
  );
  await table.scrollIntoViewIfNeeded();
  await inBothThemes('growth');
  await webview
    .getByRole('combobox')
    .selectOption({ label: new Date(Date.now() - 7 * DAY).toLocaleDateString('en', { dateStyle: 'medium' }) });
  expect(await cells()).toEqual(['오래 읽히는 글', '+100', '요즘 뜨는 글', '+50', 'All published posts', '+150']);
  expect(velog.writes()).toEqual([]);
});

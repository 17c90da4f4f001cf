import { existsSync, rmSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { png } from '../support/pictures';
import { openBlog } from './open-blog';

const blog = openBlog({ files: { 'notes.txt': 'Mine' } });
const HOSTILE = '</script><img src=x onerror=document.title=1>';

beforeAll(() => {
  const { velog } = blog;
  const series = ['Spring 입문', '알고리즘 풀이'].map((name) => velog.addSeries({ username: 'mina', name }).id);
  const titles = [
    '커넥션 풀이 바닥난 날 삽질한 기록과 회고, 그리고 다음에 할 일',
    'HTTP/2 정리',
    'React 렌더링 최적화',
    HOSTILE,
  ];
  const tags = ['Spring', 'React', '회고', '네트워크', 'JPA', 'TypeScript', '알고리즘'];
  for (let index = 0; index < 30; index++) {
    velog.addPost({
      ...{
        username: 'mina',
        title: titles[index] ?? `지난 글 ${index}`,
        body: `![](${velog.addImage(png(index))})\n\nWords`,
      },
      ...{ views: Math.round(9000 / (index + 1)), likes: (index * 7) % 23, tags: [tags[index % 7], tags[index % 3]] },
      ...{
        series_id: series[index % 4] ?? null,
        minutes_ago: 99 + index * 80_000,
        is_private: index === 5,
        is_temp: index === 6,
      },
    });
  }
});

async function chooseFolder(command: string, button: string, folder: string) {
  const { editor } = blog;
  await editor.clearNotifications();
  await editor.runCommand(command);
  const picker = editor.page.locator('.quick-input-widget');
  const accept = picker.getByRole('button', { name: button, exact: true });
  await accept.waitFor();
  await picker.locator('.monaco-list-row').first().waitFor();
  await picker.locator('input').first().fill(`${folder}/`);
  await accept.click();
}

test('a blog is backed up, verified, and one of its files is edited and saved', async () => {
  const { editor, files, velog } = blog;
  await chooseFolder('Velog: Back Up Blog…', 'Back Up', files.root);
  const done = await editor.notification('The backup in velog-backup is complete');
  expect(done.text).toContain('Posts: 30, images: 30');
  await editor.screenshot('backup');
  expect(existsSync(files.at('posts'))).toBe(false);
  await chooseFolder('Velog: Verify Backup…', 'Verify', files.root);
  await editor.notification('The backup is intact');

  await editor.openFile('velog-backup/posts/지난-글-6.md');
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('already up to date');
  await editor.openFile('velog-backup/posts/지난-글-6.md');
  await editor.press('ControlOrMeta+End');
  await editor.type('More');
  await editor.press('ControlOrMeta+S');
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('Saved the draft');
  expect(velog.posts[6].body).toBe(`![](${velog.uploads[6].url})\n\nWords\nMore`);
  expect(velog.uploads).toHaveLength(30);

  rmSync(files.at('velog-backup/posts/HTTP2-정리.md'));
  await chooseFolder('Velog: Verify Backup…', 'Verify', files.root);
  await editor.notification('The backup has an error');
  await expect
    .poll(editor.editorText)
    .toMatch(/## Errors \(1\)\s+- posts\/HTTP2-정리\.md[^]*## Changed here \(1\)\s+- posts\/지난-글-6\.md/);
  await editor.screenshot('verify');
});

test('the statistics page has the numbers of blog_stats, by keyboard and for a screen reader', async () => {
  const { editor } = blog;
  const { webview } = editor;
  await editor.startMcpServer();
  const { totals, years, top_tags, top_series } = JSON.parse(await editor.invokeTool('blog_stats'));
  await editor.runCommand('Velog: Show Statistics');
  const shown = (count: number) => count.toLocaleString('en');
  await expect.poll(() => webview.locator('dd').allInnerTexts()).toEqual(Object.values<number>(totals).map(shown));
  const charts = () => webview.getByRole('img').evaluateAll((all) => all.map((chart) => chart.ariaLabel));
  const firsts = [
    HOSTILE,
    `${years[0].year} ${shown(years[0].views)}`,
    `${top_tags[0].tag} ${shown(top_tags[0].views)}`,
    `${top_series[0].name} ${shown(top_series[0].views)}`,
  ];
  expect(await charts()).toEqual(firsts.map((text) => expect.stringContaining(text)));
  await editor.clearNotifications();
  await editor.screenshot('statistics');

  await editor.setTheme('dark');
  await webview.getByRole('radio', { name: 'Views' }).focus();
  for (const key of ['ArrowRight', 'Tab', 'Enter']) await editor.press(key);
  await webview.getByRole('table', { name: 'Top posts' }).getByRole('link', { name: HOSTILE }).waitFor();
  expect((await charts())[0]).toMatch(/^Likes: /);
  expect(await webview.locator('img').count()).toBe(0);
  await editor.screenshot('statistics-dark');
});

import { readFileSync } from 'node:fs';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { png } from '../support/pictures';
import { openBlog } from './open-blog';

const blog = openBlog();
const page = () => blog.editor.webview;
const body = () => page().locator('article');
const widths = (selector: string) =>
  page()
    .locator(selector)
    .evaluateAll((images: HTMLImageElement[]) => images.map(({ naturalWidth }) => naturalWidth));
const button = (name: string) => page().getByRole('button', { name, exact: true });

/** What the browser asked of other hosts. It can resolve none of them, so they are answered here. */
const asked: string[] = [];
beforeAll(async () => {
  blog.files.write('img/sunset.png', readFileSync('test/sample-blog/images/sunset.png'));
  blog.files.write('img/moonrise.png', readFileSync('test/sample-blog/images/moonrise.png'));
  await blog.editor.page.context().route(/^https?:\/\/(velog\.velcdn\.com|\w+\.invalid)\//, (route) => {
    asked.push(route.request().url());
    return route.fulfill({ body: png(), contentType: 'image/png' });
  });
});
beforeEach(() => void (asked.length = 0));

async function preview(name: string, text: string) {
  blog.files.write(name, text);
  await blog.editor.openFile(name);
  await blog.editor.runCommand('Velog: Preview Post');
  await page().locator('header h1').waitFor();
}

const POST = `---
title: 캐시를 다시 배우다
tags: [HTTP, 캐시]
series: 웹 기초
description: 브라우저와 CDN이 응답을 어떻게 기억하는지 정리했다.
thumbnail: img/moonrise.png
---

## 왜 캐시인가

**캐시(Cache)**는 \`Cache-Control\` 헤더로 다룬다[^1]. 적중률은 $h = \\frac{hit}{all}$ 이다.

> [!NOTE]
> 값은 초 단위다.

- [x] 측정
\t- 응답 시간

\`\`\`json
{ "maxAge": 60 }
\`\`\`

### 흐름

\`\`\`velog-diagram
title: 요청 흐름
nodes: [{ id: web, title: 브라우저 }, { id: cdn, title: CDN }]
edges: [{ from: web, to: cdn }]
\`\`\`

\`\`\`mermaid
flowchart LR
  A --> B
\`\`\`

![노을](img/sunset.png)

| 이름 | 뜻 |
| --- | --- |
| ETag | 판본 |

!youtube[dQw4w9WgXcQ]

[^1]: RFC 9111
`;

test('shows the translated page with its pictures, diagrams and card, and sends nothing', async () => {
  const { editor, velog } = blog;
  await preview('cache.md', POST);
  expect(await page().locator('header').innerText()).toMatch(
    /^캐시를 다시 배우다\s+mina · .*\s+HTTP\s+캐시\s+웹 기초$/,
  );
  expect(await body().evaluate((element: HTMLElement) => element.offsetWidth)).toBe(768);
  expect(await body().locator('strong').allInnerTexts()).toEqual(['캐시(Cache)', '참고']);
  expect(await body().locator('li li').innerText()).toBe('응답 시간');
  expect(await body().locator('.katex').count()).toBe(1);
  await expect.poll(async () => (await widths('main img')).map(Boolean)).toEqual([true, true, true, true]);
  expect(await body().locator('iframe').count()).toBe(0);
  expect(await body().locator('.vp-embed a').getAttribute('href')).toBe('https://www.youtube.com/embed/dQw4w9WgXcQ');
  expect(await editor.page.locator('.tab').count()).toBe(2);

  const colours = () =>
    body()
      .locator('.token.number')
      .evaluate((token) => [getComputedStyle(token).color, getComputedStyle(document.documentElement).backgroundColor]);
  await editor.setTheme('light');
  await expect.poll(colours).toEqual(['rgb(99, 163, 92)', 'rgb(255, 255, 255)']);
  await button('List card').click();
  const crop = (await page().locator('.vp-card img').boundingBox())!;
  expect(crop.width / crop.height).toBeCloseTo(1.91, 1);
  expect(await page().locator('.vp-card p').innerText()).toContain('브라우저와 CDN이');
  await editor.screenshot('preview-light');
  await editor.setTheme('dark');
  await expect.poll(colours).toEqual(['rgb(209, 154, 102)', 'rgb(18, 18, 18)']);
  await button('Contents').click();
  await page().locator('nav').getByText('흐름').click();
  await expect.poll(editor.topLine).toBeGreaterThan(10);
  await editor.screenshot('preview-dark');
  expect([velog.requests, asked, blog.files.read('cache.md')]).toEqual([[], [], POST]);
});

test('follows typing and a changed picture, and leaves the rest of the page in place', async () => {
  blog.files.write('dot.png', png());
  await preview('typed.md', '# 제목\n\n![](dot.png)\n\n첫 문단\n');
  await expect.poll(() => widths('article img')).toEqual([1]);
  const image = await body().locator('img').elementHandle();
  await blog.editor.moveCursor(5);
  await blog.editor.type(' 그리고 더\n\n![](none.png)');
  await expect.poll(() => body().innerText()).toMatch(/첫 문단 그리고 더\s+The image "none.png" was not found/);
  expect(await image.evaluate((element) => element.isConnected)).toBe(true);
  blog.files.write('dot.png', readFileSync('test/sample-blog/images/sunset.png'));
  await expect.poll(async () => (await widths('article img'))[0]).toBeGreaterThan(1);
});

test('follows its file through a rename', async () => {
  await preview('old.md', 'Words');
  await blog.editor.explorerMenu('old.md', 'Rename...');
  await blog.editor.type('new\n');
  await expect.poll(() => page().locator('header h1').innerText()).toBe('new');
});

test('scrolls with the editor, both ways', async () => {
  const sections = Array.from({ length: 80 }, (_, index) => `## Part ${index}\n\n%% note %%\n\nText\n\n`);
  await preview('long.md', `# Long\n\n${sections.join('')}`);
  const lineOf = (part: number) => 3 + 6 * part;
  const topOf = (part: number) =>
    body()
      .locator(`#part-${part}`)
      .evaluate((heading) => heading.getBoundingClientRect().top);
  await blog.editor.scrollTo(lineOf(40));
  await expect.poll(async () => Math.abs((await topOf(40)) - 48)).toBeLessThan(90);
  await body()
    .locator('#part-10')
    .evaluate((heading) => scrollBy(0, heading.getBoundingClientRect().top - 48));
  await expect.poll(async () => Math.abs((await blog.editor.topLine()) - lineOf(10))).toBeLessThan(7);
  expect(Math.abs((await topOf(10)) - 48)).toBeLessThan(5);
});

test('keeps the line that is being typed in view', async () => {
  const { editor } = blog;
  const pictures = '![](img/sunset.png)\n\n'.repeat(5);
  await preview('tall.md', `# Tall\n\n${pictures}Middle\n\n${pictures}Last`);
  await expect.poll(async () => (await widths('article img')).filter(Boolean)).toHaveLength(10);
  const isInView = (words: string) =>
    body()
      .getByText(words)
      .evaluate((paragraph) => {
        const { bottom } = paragraph.getBoundingClientRect();
        return bottom > 60 && bottom < innerHeight;
      });
  await editor.openFile('tall.md');
  for (const [line, typed] of [
    [25, ' and the end'],
    [13, ' and a long tail'.repeat(12)],
  ] as const) {
    await editor.moveCursor(line);
    await editor.type(typed);
    await expect.poll(() => isInView(typed)).toBe(true);
  }
  await editor.screenshot('preview-typing');
});

test('runs no script, and loads an image from another host only after a click on it', async () => {
  const lines = [
    '![](https://velog.velcdn.com/images/a.png)',
    '![](https://one.invalid/b.png)',
    '![](https://two.invalid/c.png)',
    "<img src='https://velog.velcdn.com@three.invalid/d.png' onerror='document.title=1' onload=alert(1)>",
    '<script>document.title = 1</script><svg onload=alert(1)><path fill="url(https://four.invalid/e)"/></svg>',
    '<span style="background:url(https://five.invalid/f)">x</span> [x](javascript:alert(1)) [y](command:velog.signOut)',
    '<iframe src="https://six.invalid/g"></iframe>',
  ];
  await preview(
    'hostile.md',
    `---\ntitle: <b>Plain</b>\nthumbnail: https://seven.invalid/h.png\n---\n${lines.join('\n\n')}`,
  );
  await expect.poll(() => widths('main img')).toEqual([1]);
  expect(await page().locator('header h1').innerText()).toBe('<b>Plain</b>');
  expect(await body().innerHTML()).not.toMatch(/<script|<iframe| on\w+=|url\(|javascript:|command:/);
  await blog.editor.screenshot('preview-held');
  expect(asked).toEqual(['https://velog.velcdn.com/images/a.png']);

  await body().getByRole('button', { name: 'Load image' }).first().click();
  await expect.poll(() => widths('main img').catch(() => [])).toEqual([1, 1]);
  expect([...new Set(asked)]).toEqual(['https://velog.velcdn.com/images/a.png', 'https://one.invalid/b.png']);
});

test("a text that stalls Velog's parser stalls neither the editor nor the next preview", async () => {
  await preview('stall.md', '# Stall\n\nFine\n');
  // A fast machine gets through a third of this within the preview's ten seconds.
  blog.files.write('stall.md', `# Stall\n\n${'[a *[a *[a *[a *\n'.repeat(15_000)}`);
  await expect.poll(() => page().getByRole('status').innerText()).toMatch(/Velog's parser (did not get|fails)/);
  await blog.editor.openFile('stall.md');
  await blog.editor.press('ControlOrMeta+A');
  await blog.editor.type('Mended');
  await expect.poll(() => body().innerText()).toBe('Mended');
});

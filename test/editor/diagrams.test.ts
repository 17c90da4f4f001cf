import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { beforeAll, expect, test } from 'vitest';
import { corpus, withoutCoordinates } from '../support/diagrams';
import { MERMAID_SAMPLES } from '../support/mermaid-samples';
import { drawn, mermaid } from '../support/svg-renderer';
import { startApprovedTools } from './harness/approve-tools';
import { openBlog } from './open-blog';

const blog = openBlog();
beforeAll(() => startApprovedTools(blog.editor));

const SMALL = { title: '흐름', nodes: [{ title: '웹' }, { title: 'API' }], edges: [{ from: 'n0', to: 'n1' }] };
const FENCE = [
  '```velog-diagram',
  'title: 요청 흐름',
  'nodes:',
  '  - { id: web, title: 브라우저, icon: browser }',
  '  - { id: api, title: API, icon: server }',
  'edges:',
  '  - from: web',
  '    to: api',
  '```',
].join('\n');
const POST = `# Diagrams\n\n${FENCE}\n\n\`\`\`mermaid\nflowchart LR\n  A --> B\n\`\`\`\n`;

const call = async (name: string, input: object) => JSON.parse(await blog.editor.invokeTool(name, input));
const sizeOf = (png: Buffer) => [png.readUInt32BE(16), png.readUInt32BE(20)];
const canvas = () => blog.editor.webview.locator('canvas');
const pixels = () => canvas().evaluate((element: HTMLCanvasElement) => element.toDataURL());
const footer = () => blog.editor.webview.locator('footer').innerText();
const button = (name: string) => blog.editor.webview.getByRole('button', { name, exact: true });
const tab = () => blog.editor.page.locator('.tab', { hasText: 'Diagram Preview' });

test('the corpus is clean in the real font, at 2x, with its coordinates and without', async () => {
  const inputs = corpus.flatMap(({ diagram }) => [diagram, withoutCoordinates(diagram)]);
  const results = await blog.editor.timeTool('render_diagram', inputs);
  expect(results).toHaveLength(inputs.length);
  for (const { text, pictures } of results) {
    const { problems, png_path, layout_path } = JSON.parse(text);
    const { width, height, font_px, nodes } = JSON.parse(readFileSync(layout_path, 'utf8'));
    expect({ problems, pictures }).toEqual({ problems: [], pictures: 1 });
    expect(sizeOf(readFileSync(png_path))).toEqual([2 * width, 2 * height]);
    if (nodes.length <= 20) expect((font_px * 768) / width).toBeGreaterThanOrEqual(11);
  }
  expect(blog.velog.uploads).toEqual([]);
});

test('every kind of Mermaid is drawn, and a syntax error names its line', async () => {
  for (const source of Object.values(MERMAID_SAMPLES)) {
    expect(await call('render_mermaid', { source }), source).toMatchObject({
      problems: [],
      warnings: [],
      png_path: expect.any(String),
    });
  }
  const source = '%% note\nflowchart LR\n  A --> B\n  B --> [C';
  expect(await blog.editor.invokeTool('render_mermaid', { source })).toMatch(/^Failed[^]*Line 4: /);
  expect(await blog.editor.invokeTool('render_mermaid', { source: 'flowchart LR' })).toContain('The picture is empty');
});

test('a sequence and a folded flowchart have the size that they have in the terminal', async () => {
  const names = Array.from({ length: 8 }, (_, index) => `CouponIssueService${index}`);
  const sources = [
    `sequenceDiagram\nautonumber\n${names.map((name) => `사용자->>+${name}: 쿠폰 발급을 요청한다`).join('\n')}`,
    `flowchart LR\n${names.join(' --> ')}`,
  ];
  for (const source of sources) {
    const [{ png_path, warnings }, { width, height }] = [
      await call('render_mermaid', { source }),
      await drawn(mermaid(source)),
    ];
    expect([sizeOf(readFileSync(png_path)), warnings]).toEqual([[2 * width, 2 * height], []]);
    await blog.editor.screenshot(`mermaid-${source.slice(0, 4)}`);
  }
});

test('a very long sequence is several pictures', async () => {
  const source = `sequenceDiagram\n${'A->>B: step\n'.repeat(200)}`;
  const { png_path, more_png_paths } = await call('render_mermaid', { source });
  expect([png_path, ...more_png_paths].map((file) => sizeOf(readFileSync(file))[0])).toEqual([1536, 1536, 1536]);
});

test('a picture over the cap is refused before a surface is made', async () => {
  await call('render_diagram', SMALL);
  const before = await pixels();
  const nodes = [
    { title: 'A', x: 0, y: 0 },
    { title: 'B', x: 7000, y: 0 },
  ];
  expect(await blog.editor.invokeTool('render_diagram', { ...SMALL, nodes, layout: 'exact' })).toMatch(
    /^Failed.*6000 px/,
  );
  expect(await pixels()).toBe(before);
});

test('a hostile label stays text, and nothing in either page reaches a listener', async () => {
  let connections = 0;
  const listener = createServer((socket) => (connections++, socket.destroy())).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const url = `http://127.0.0.1:${(listener.address() as AddressInfo).port}/`;
  const hostile = `</script><img src=${url} onerror=document.title=1>`;
  /** Tries what a script would, had a label become one. */
  const attempts = () =>
    canvas().evaluate(async (_, address) => {
      const image = Object.assign(new Image(), { src: address });
      const handler = document.createElement('b');
      handler.setAttribute('onclick', 'document.title = "ran"');
      handler.click();
      // A timer leaves the debugger's own evaluation, which no policy binds.
      const evaluated = new Promise((resolve) => setTimeout(resolve)).then(() => (0, eval)('1') as unknown);
      const tries = await Promise.allSettled([
        fetch(address, { mode: 'no-cors' }),
        image.decode(),
        new FontFace('x', `url(${address})`).load(),
        evaluated,
      ]);
      return {
        allowed: tries.filter(({ status }) => status === 'fulfilled').length,
        title: document.title,
        made: document.querySelectorAll('img, svg, iframe, a').length,
      };
    }, url);
  const nothing = { allowed: 0, title: '', made: 0 };

  const nodes = [
    { id: 'a', title: hostile, sub: hostile },
    { id: 'b', title: 'B', tag: '<b>' },
  ];
  const edges = [
    { from: 'a', to: 'b', label: hostile },
    { from: 'a', to: hostile },
  ];
  await call('render_diagram', { title: hostile, nodes, edges, groups: [{ name: hostile, members: ['a'] }] });
  await expect.poll(footer).toContain(hostile);
  await blog.editor.screenshot('diagram-hostile');
  expect(await attempts()).toEqual(nothing);

  const source = `%%{init: {"securityLevel": "loose", "imageLabels": true, "themeCSS": "@import url(${url});"}}%%\nflowchart LR\n  accTitle: ${hostile}\n  A["${hostile}"] --> B@{ img: "${url}" }\n  click A "javascript:document.title=1"`;
  expect(await call('render_mermaid', { source })).toMatchObject({ problems: [] });
  await blog.editor.screenshot('mermaid-hostile');
  expect(await attempts()).toEqual(nothing);
  expect(connections).toBe(0);
  listener.close();
});

test('drawing takes no focus, and survives the panel being hidden or closed', async () => {
  const { editor, files } = blog;
  files.write('typing.md', '');
  files.write('cover.md', 'In front of the panel');
  await editor.openFile('typing.md');
  await call('render_diagram', SMALL);
  await editor.type('Still here');
  expect(await editor.editorText()).toBe('Still here');

  await tab().click();
  await editor.openFile('cover.md');
  expect(await call('render_mermaid', { source: MERMAID_SAMPLES.pie })).toHaveProperty('png_path');
  expect(await call('render_cover', { title: '표지' })).toHaveProperty('png_path');
  expect(await editor.editorText()).toBe('In front of the panel');

  await editor.closeAllEditors();
  const drawing = call('render_diagram', corpus.at(-1)!.diagram);
  await tab().click({ button: 'middle' });
  expect(await drawing).toHaveProperty('png_path');
});

test('the preview follows the cursor, keeps the last good picture and marks problems', async () => {
  const { editor, files, velog } = blog;
  files.write('preview.md', POST);
  await editor.openFile('preview.md');
  await editor.page.locator('.codelens-decoration a', { hasText: 'Preview Diagram' }).first().click();
  await expect.poll(footer).toBe('preview.md, line 3');
  await editor.screenshot('diagram-preview');
  const good = await pixels();

  await editor.moveCursor(10);
  await editor.type('\n    lable: 요청');
  await expect.poll(editor.problems).toEqual([expect.stringMatching(/^11: .*"lable"/)]);
  expect(await pixels()).toBe(good);
  expect(await button('Upload').isDisabled()).toBe(true);
  await editor.screenshot('diagram-broken');
  await editor.press('Shift+Home');
  await editor.type('label: 요청');
  await expect.poll(pixels).not.toBe(good);
  expect(await editor.problems()).toEqual([]);

  await editor.moveCursor(16);
  await expect.poll(footer).toBe('preview.md, line 14');
  await editor.setTheme('dark');
  await button('Dark page').click();
  await button("As in Velog's column").click();
  expect((await canvas().boundingBox())?.width).toBe(768);
  await button('Zoom out').click();
  expect((await canvas().boundingBox())?.width).toBeLessThan(768);
  await editor.screenshot('mermaid-preview-dark');

  await button('Upload').click();
  const uploaded = velog.uploads.length;
  await (await editor.dialog()).click('Upload');
  await editor.notification('on the clipboard');
  expect(await editor.clipboard()).toBe(`![Flowchart](${velog.uploads[uploaded].url})`);
  await button('Save PNG').click();
  await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  await editor.notification('Saved diagram-Flowchart.png');
  expect(`data:image/png;base64,${readFileSync(files.at('diagram-Flowchart.png'), 'base64')}`).toBe(await pixels());
});

test('a fault that both the preview and a save find is listed once, and outlasts the preview', async () => {
  const { editor, files } = blog;
  files.write('twice.md', '# Twice\n\n```mermaid\nflowchart LR\n  A --> --> B\n```\n');
  await editor.closeAllEditors();
  await editor.openFile('twice.md');
  await editor.page.locator('.codelens-decoration a', { hasText: 'Preview Diagram' }).first().click();
  await expect.poll(editor.problems).toEqual([expect.stringMatching(/^5: /)]);
  await editor.openFile('twice.md');
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('Line 5: ');
  await expect.poll(editor.problems).toEqual([expect.stringMatching(/^5: /)]);
  await tab().click({ button: 'middle' });
  await tab().waitFor({ state: 'detached' });
  await editor.page.waitForTimeout(1_000);
  expect(await editor.problems()).toEqual([expect.stringMatching(/^5: /)]);
  await editor.closeAllEditors();
});

test('a diagram file is previewed, with its audit on the picture and in Problems', async () => {
  const { editor, files } = blog;
  const lines = [
    'title: 겹침',
    'layout: exact',
    'nodes:',
    '  - { title: A, x: 0, y: 0 }',
    '  - { title: B, x: 90, y: 30 }',
  ];
  files.write('a.diagram.yaml', lines.join('\n'));
  await editor.openFile('a.diagram.yaml');
  await editor.clickEditorAction('Preview Diagram');
  await expect.poll(editor.problems).toEqual([expect.stringMatching(/^4: .*"A".* overlaps .*"B"/)]);
  await expect.poll(footer).toContain('overlaps');
  expect(await button('Save PNG').isDisabled()).toBe(true);
  await editor.screenshot('diagram-audit');
});

test('a save uploads the pictures, and the next draws nothing', async () => {
  const { editor, files, velog } = blog;
  files.write('saved.md', POST);
  await editor.openFile('saved.md');
  const uploaded = velog.uploads.length;
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('Saved the draft');
  const [first, second] = velog.uploads.slice(uploaded);
  expect(velog.posts.at(-1)?.body).toBe(`![요청 흐름](${first.url})\n\n![Flowchart](${second.url})\n`);
  expect(files.read('saved.md')).toContain(POST);

  await editor.closeAllEditors();
  await editor.clearNotifications();
  files.edit('saved.md', '# Diagrams', '# Diagrams\n\nMore');
  await editor.openFile('saved.md');
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('Saved the draft');
  expect(velog.uploads).toHaveLength(uploaded + 2);
  expect(await tab().count()).toBe(0);
});

test('Create Cover saves a picture beside the post, and makes it the thumbnail', async () => {
  const { editor, files } = blog;
  files.write(
    'posts/락.md',
    '---\r\ntitle: 분산 락으로 동시성 문제 해결하기\r\ntags: [Redis, Spring]\r\n---\r\nWords\r\n',
  );
  files.write('posts/락-cover.png', 'Mine');
  await editor.openFile('posts/락.md');
  await editor.runCommand('Velog: Preview Post');
  await editor.webview.getByText('Words').first().waitFor();
  await editor.runCommand('Velog: Create Cover…');
  await editor.page.locator('.quick-input-widget').getByText('Terminal').waitFor();
  await editor.screenshot('create-cover');
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await editor.press(key);
  await editor.notification('made it the thumbnail');
  expect(files.read('posts/락.md')).toContain('Spring]\r\nthumbnail: "락-cover-2.png"\r\n---');
  expect(sizeOf(readFileSync(files.at('posts/락-cover-2.png')))).toEqual([1200, 630]);
  expect(files.read('posts/락-cover.png')).toBe('Mine');
});

test('Redraw Diagrams replaces a picture that an earlier release drew', async () => {
  const { editor, files, velog } = blog;
  files.write('old.md', '# Old\n\n```mermaid\nsequenceDiagram\n  Old->>New: redraw\n```\n');
  await editor.openFile('old.md');
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification('Saved the draft "Old"');
  files.write('.velog/assets.jsonl', files.read('.velog/assets.jsonl').replace(/,"drawn":"\w+"/g, ''));
  const uploads = velog.uploads.length;
  await editor.runCommand('Velog: Redraw Diagrams and Save');
  await expect.poll(() => velog.uploads.length).toBe(uploads + 1);
  await expect.poll(() => velog.posts.at(-1)!.body).toContain(velog.uploads.at(-1)!.url);
});

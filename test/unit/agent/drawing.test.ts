import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import { expect, vi } from 'vitest';
import { png } from '../../support/pictures';
import { test } from '../../support/with-agent';

const DIAGRAM = {
  title: '흐름',
  nodes: [
    { id: 'a', title: 'A', sub: null },
    { id: 'b', title: 'B' },
  ],
  edges: [{ from: 'a', to: 'b', label: 'go' }],
};
const CALLS = [
  ['render_diagram', DIAGRAM],
  ['render_mermaid', { source: 'pie title 흐름' }],
  ['render_cover', { title: '흐름' }],
] as const;

test.for(CALLS)(
  '%s returns its picture, and uploads it only when asked, once',
  async ([name, args], { agent, writer }) => {
    const { content, structuredContent } = await agent.send(name, args, []);
    const { png_path, url } = structuredContent as Record<string, string>;
    expect(content).toContainEqual({ type: 'image', mimeType: 'image/png', data: readFileSync(png_path, 'base64') });
    expect([url, writer.takeRequests()]).toEqual([undefined, []]);

    const uploaded = await agent.call(name, { ...args, upload: true });
    expect(uploaded.markdown).toBe(`![흐름](${writer.velog.uploads[0].url})`);
    expect((await agent.call('upload_image', { path: png_path })).url).toBe(uploaded.url);
    expect(writer.velog.uploads).toHaveLength(1);
  },
);

test('only an upload reads the stored sign-in', async ({ agent, writer }) => {
  const load = vi.spyOn(writer.blog, 'loadSignIn');
  await agent.call('render_diagram', DIAGRAM);
  expect(load).not.toHaveBeenCalled();
  await agent.call('render_diagram', { ...DIAGRAM, upload: true });
  expect(load).toHaveBeenCalledOnce();
});

test('the layout file says what was drawn', async ({ agent }) => {
  const box = { x: expect.any(Number), y: expect.any(Number), w: expect.any(Number), h: expect.any(Number) };
  const { layout_path } = await agent.call('render_diagram', { ...DIAGRAM, groups: [{ name: 'G', members: ['b'] }] });
  expect(JSON.parse(readFileSync(layout_path, 'utf8'))).toEqual({
    ...{ width: 768, height: expect.any(Number), font_px: expect.any(Number) },
    nodes: [
      { id: 'a', box },
      { id: 'b', box },
    ],
    groups: [{ name: 'G', box }],
    edges: [{ points: expect.any(Array), label_box: box }],
  });
});

test('a picture with problems is shown, and neither written nor uploaded', async ({ agent, writer }) => {
  const { content, structuredContent } = await agent.send(
    'render_diagram',
    { ...DIAGRAM, edges: [{ from: 'a', to: 'c' }], upload: true },
    [],
  );
  expect(content).toContainEqual(expect.objectContaining({ type: 'image' }));
  expect(Object.keys(structuredContent as object)).toEqual(['problems', 'warnings', 'layout_path', 'next']);
  expect(readdirSync(writer.blog.renderer.folder).filter((name) => name.endsWith('.png'))).toEqual([]);
  expect(writer.velog.uploads).toEqual([]);
});

test.for(CALLS)('%s fails before drawing when it may not upload', async ([name, args], { agent, writer }) => {
  await agent.set({ disabledTools: ['upload_image'] });
  await agent.refused('tool.withheld', name, { ...args, upload: true });
  await agent.set({ disabledTools: [] });
  writer.secret.value = undefined;
  await agent.refused('velog.signed-out', name, { ...args, upload: true });
  expect(writer.renderer.drawings).toEqual([]);
  expect(await agent.call(name, args)).toHaveProperty('png_path');
});

test('what a page sends is checked, and an upload passes the validator', async ({ agent, writer }) => {
  writer.renderer.replies.push({ pngBase64: Buffer.from('<svg>'.repeat(20)).toString('base64') });
  await agent.refused('drawing.strange', 'render_cover', { title: 'T' });
  writer.renderer.replies.push({ pngBase64: png().subarray(0, 50).toString('base64') });
  await agent.refused('image.refused', 'render_cover', { title: 'T', upload: true });
});

test('a misspelt field or colour is named', async ({ agent }) => {
  const refusal = (node: object) =>
    agent.refused('arguments', 'render_diagram', { title: 'T', nodes: [{ title: 'A', ...node }] });
  expect(await refusal({ lable: 'x' })).toContain('in nodes.0: "lable"');
  expect(await refusal({ icon_tone: 'url(x)' })).toMatch(/nodes.0.icon_tone.*#rrggbb/);
});

test('an unknown icon is drawn, with a warning that names the nearest', async ({ agent }) => {
  const nodes = ['databse', '../x.svg', 'Node.js'].map((icon) => ({ title: 'A', icon }));
  expect(await agent.call('render_diagram', { title: 'T', nodes })).toMatchObject({
    png_path: expect.any(String),
    warnings: [expect.stringMatching(/"databse".*n0.*: database\.$/), expect.stringMatching(/x\.svg.*such as server/)],
  });
});

test("a bare body's diagrams become pictures, unless uploading is withheld", async ({ agent, writer }) => {
  const body = '```mermaid\npie\n```';
  await agent.set({ disabledTools: ['upload_image'] });
  await agent.refused('tool.withheld', 'create_draft', { title: 'A', body });
  await agent.set({ disabledTools: [] });
  await agent.call('create_draft', { title: 'A', body });
  expect(writer.velog.posts).toMatchObject([{ body: `![Pie diagram](${writer.velog.uploads[0].url})` }]);
  const broken = { title: 'B', body: '```velog-diagram\ntitle: T\n```' };
  expect(await agent.refused('file.flawed', 'create_draft', broken)).toContain('Line 2: nodes is missing');
});

test('temporary pictures are swept after a day', async ({ agent, writer }) => {
  const draw = async (title: string, hoursAgo: number) => {
    const { png_path } = await agent.call('render_cover', { title });
    const then = new Date(Date.now() - hoursAgo * 3_600_000);
    utimesSync(png_path, then, then);
    return png_path;
  };
  await draw('Old', 25);
  const kept = [await draw('Yesterday', 23), await draw('New', 0)];
  await expect.poll(() => readdirSync(writer.blog.renderer.folder), { timeout: 30_000 }).toHaveLength(2);
  for (const file of kept) expect(readFileSync(file)).not.toHaveLength(0);
});

test("an agent's save reads no diagram file outside the workspace", async ({ agent, writer }) => {
  writer.write('../a.diagram.yaml', 'password: hunter2');
  writer.write('post.md', '![](../a.diagram.yaml)');
  const text = await agent.refused('file.flawed', 'save_file', { path: 'post.md' });
  expect(text).toContain("out of an agent's reach");
  expect(text).not.toContain('password');
});

test('a drawn picture over 10 MB is not uploaded for an agent', async ({ agent, writer }) => {
  writer.renderer.replies.push({ pngBase64: png(0, 'x'.repeat(10_000_000)).toString('base64') });
  await agent.refused('agent.upload-size', 'render_cover', { title: 'T', upload: true });
});

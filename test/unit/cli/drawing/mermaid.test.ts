// @module-tag slow
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Fonts } from '../../../../src/cli/drawing/fonts';
import { cssColours } from '../../../../src/cli/drawing/mermaid/colours';
import { markupOf, outlined } from '../../../../src/cli/drawing/mermaid/pieces';
import { Typesetter } from '../../../../src/cli/drawing/typesetter';
import { mermaidPlan } from '../../../../src/diagram/mermaid/picture';
import { paletteOf } from '../../../../src/diagram/scene/palette';
import { MERMAID_SAMPLES, RARER_MERMAID_SAMPLES } from '../../../support/mermaid-samples';
import { bitmapOf, drawn, mermaid, readInstalledAsset, svgRenderer } from '../../../support/svg-renderer';

const SAMPLES = { ...MERMAID_SAMPLES, ...RARER_MERMAID_SAMPLES };

/** Width and height in the editor's page, which measures on Chromium's canvas. */
const PAGE_SIZES: Record<keyof typeof SAMPLES, number[]> = {
  flowchart: [825, 216],
  sequence: [768, 358],
  state: [768, 238],
  class: [768, 258],
  er: [768, 164],
  gantt: [768, 230],
  pie: [768, 490],
  git: [768, 222],
  mindmap: [768, 122],
  xy: [768, 540],
  timeline: [830, 505],
  wide: [956, 96],
  journey: [768, 512],
  quadrant: [768, 540],
  requirement: [768, 354],
  c4: [768, 336],
  sankey: [768, 440],
  block: [768, 90],
  packet: [1066, 134],
  kanban: [768, 129],
  architecture: [768, 304],
  radar: [768, 740],
  treemap: [1038, 413],
  treeView: [768, 127],
  venn: [840, 490],
  ishikawa: [768, 620],
  wardley: [940, 640],
  cynefin: [920, 720],
  usecase: [768, 196],
  agentflow: [768, 186],
  eventmodeling: [768, 510],
  railroad: [768, 126],
  swimlane: [768, 312],
  json: [768, 186],
  yaml: [768, 120],
  zenuml: [768, 285],
  info: [768, 140],
};

const isDark = (colour: number) => (colour & 0xff) === 0xff && ((colour >>> 16) & 0xff) < 150;

test.each(Object.entries(SAMPLES))('%s is drawn at the size that it has in the editor', async (name, source) => {
  const reply = await drawn(mermaid(source));
  expect(reply.findings).toEqual([]);
  expect([reply.width, reply.height]).toEqual(PAGE_SIZES[name as keyof typeof SAMPLES]);
  expect(bitmapOf(reply).count(isDark)).toBeGreaterThan(200);
});

test('words that would be lost on their box are drawn in white', async () => {
  const whiteIn = async (colour: string) =>
    bitmapOf(await drawn(mermaid(`flowchart LR\n  A[어두운 칸]\n  style A fill:Navy,color:${colour}`))).countOf(
      '#ffffff',
    );
  expect(await whiteIn('#111')).toBeGreaterThan(100);
  expect(await whiteIn('yellow')).toBe(0);
});

test("a Sankey's flows do not sink into a dark ground", async () => {
  const { width, height, at } = bitmapOf(await drawn(mermaid(SAMPLES.sankey, 'dark')));
  const groundRed = Number.parseInt(paletteOf('dark').ground.slice(1, 3), 16);
  expect(at(Math.round(width * 0.45), Math.round(height / 4)) >>> 24).toBeGreaterThan(groundRed + 50);
});

test('a shadow that the author asks for is drawn', async () => {
  const withShadow = (dropShadow: string) =>
    drawn(mermaid(`%%{init: ${JSON.stringify({ themeVariables: { dropShadow } })}}%%\nflowchart LR\n  A`));
  const groundIn = async (shadow: string) => bitmapOf(await withShadow(shadow)).countOf(paletteOf().ground);
  expect(await groundIn('drop-shadow(2px 3px 3px rgba(0,0,0,0.5))')).toBeLessThan((await groundIn('none')) - 500);
});

test('a fault in the text has its line, and an empty or huge picture is refused', async () => {
  expect(await svgRenderer.draw(mermaid('flowchart LR\n  A --> B\n  C --> ]'))).toMatchObject({
    kind: 'failed',
    line: 3,
  });
  expect((await drawn(mermaid('flowchart LR'))).findings).toMatchObject([{ kind: 'blank' }]);
  const chain = (length: number) =>
    mermaid(`flowchart TD\n${Array.from({ length }, (_, n) => `n${n} --> n${n + 1}`).join('\n')}`);
  expect(await svgRenderer.draw(chain(120))).toMatchObject({ kind: 'too-large' });
  expect(await svgRenderer.draw(chain(600))).toMatchObject({ kind: 'failed' });
});

test('an address in a diagram is never fetched', async () => {
  const asked: unknown[] = [];
  const server = createServer((request, response) => (asked.push(request.url), response.end()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  await drawn(
    mermaid(
      `flowchart LR\n  A@{ img: "${url}/a.png", label: "가" } --> B["<img src='${url}/b.png'>"]\n  click B "${url}/c"`,
    ),
  );
  await fetch(`${url}/last`);
  expect(asked).toEqual(['/last']);
});

test('only figures and outlines reach the rasteriser', async () => {
  const svg = `<svg viewBox="0 0 9 9"><style>*{fill:red}</style><script>1</script><image href="a.png"/>
    <a href="b"><use href="c.svg#d"/><rect width="1" height="1" fill="url(e.svg#f)" onclick="g"/>
    <text>&lt;image href="h.png"/&gt;</text></a></svg>`;
  const piece = outlined({ svg, width: 9, height: 9 }, new Typesetter(await Fonts.load(readInstalledAsset)));
  const markup = markupOf(piece, { words: (_, looks) => looks, hasFigures: true });
  expect(new Set(markup.match(/<\w+/g))).toEqual(new Set(['<g', '<rect', '<path']));
  expect(markup).not.toMatch(/href|url|onclick/);
});

test('the signs of XML in a label are drawn as themselves', async () => {
  const typesetter = new Typesetter(await Fonts.load(readInstalledAsset));
  const { picture } = await mermaidPlan(
    { kind: 'mermaid', source: 'flowchart LR\n  A["a < b && #quot;c#quot; ]]> d"]' },
    { reader: cssColours, measure: () => 0 },
  );
  const set = vi.spyOn(typesetter, 'set');
  outlined(picture, typesetter);
  expect(set.mock.calls.map(([text]) => text)).toContain('a < b && "c" ]]> d');
});

import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Drawn } from '../../src/diagram/protocol';
import { contrast, paletteOf } from '../../src/diagram/scene/palette';
import { openDrawingPage } from '../support/drawing-page';
import { MERMAID_SAMPLES, RARER_MERMAID_SAMPLES } from '../support/mermaid-samples';

let drawing: Awaited<ReturnType<typeof openDrawingPage>>;
let bench: Page;
beforeAll(async () => {
  drawing = await openDrawingPage();
  bench = await drawing.browser.newPage();
  await drawing.renderer.draw({ kind: 'mermaid', source: 'pie' });
  await drawing.page.evaluate(`{
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => create((window.lastSvg = blob));
  }`);
});
afterAll(() => drawing.close());

/** Each run of words with its colour, and the median colour of the finished PNG in its box. */
async function draw(source: string) {
  const drawn = (await drawing.renderer.draw({ kind: 'mermaid', source })) as Drawn;
  expect(drawn, source).toMatchObject({ kind: 'drawn', remarks: [] });
  await bench.setContent(`<body style="margin:0">${await drawing.page.evaluate<string>('lastSvg.text()')}`);
  return bench.evaluate(async ({ pngBase64, width }) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${pngBase64}` });
    await Promise.all([image.decode(), document.fonts.ready]);
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
    context.drawImage(image, 0, 0);
    const hex = (channels: number[]) => `#${channels.map((each) => each.toString(16).padStart(2, '0')).join('')}`;
    const middle = (x: number, y: number, w: number, h: number) => {
      const { data } = context.getImageData(2 * x, 2 * y, 2 * w, 2 * h);
      const pixels = Array.from({ length: data.length / 4 }, (_, at) => [...data.subarray(4 * at, 4 * at + 3)]);
      const lightness = ([red, green, blue]: number[]) => red + green + blue;
      return hex(pixels.sort((a, b) => lightness(a) - lightness(b))[pixels.length >> 1]);
    };
    const left = (width - document.querySelector('svg')!.getBoundingClientRect().width) / 2;
    const runs = [...document.querySelectorAll('text, tspan')]
      .filter((run) => run.children.length === 0 && run.textContent.trim())
      .map((run) => {
        const { x, y, width: w, height: h } = run.getBoundingClientRect();
        const ink = hex(getComputedStyle(run).fill.match(/\d+/g)!.slice(0, 3).map(Number));
        return { words: run.textContent, ink, behind: middle(x + left, y + 20, w, h) };
      });
    return { runs, ground: middle(20, 4, 4, 4) };
  }, drawn);
}

const init = (config: object) => `%%{init: ${JSON.stringify(config)}}%%\n`;
const [BLUE, WHITE] = ['#1e40af', '#ffffff'];
const themeVariables = { primaryColor: BLUE, primaryTextColor: '#fff' };
const FLOW = 'flowchart LR\n  A[Words]';

test.for(Object.entries({ ...MERMAID_SAMPLES, ...RARER_MERMAID_SAMPLES }))(
  "every word of a %s diagram can be read in its author's theme",
  async ([, source]) => {
    const { runs } = await draw(init({ theme: 'base', themeVariables }) + source);
    expect(runs.length).toBeGreaterThan(0);
    expect(runs.filter(({ ink, behind }) => contrast(ink, behind) < 2)).toEqual([]);
  },
);

test.for([
  ['flowchart', '요청'],
  ['sequence', 'Redis'],
  ['state', '대기'],
  ['class', 'Order'],
  ['er', 'MEMBER'],
] as const)("the boxes of a %s diagram have their author's colours", async ([type, words]) => {
  const { runs } = await draw(init({ theme: 'base', themeVariables }) + MERMAID_SAMPLES[type]);
  expect(runs).toContainEqual({ words, ink: WHITE, behind: BLUE });
});

test.for([
  ['no theme name', init({ themeVariables }) + FLOW, WHITE, BLUE],
  ['a theme that ignores them', init({ theme: 'default', themeVariables }) + FLOW, WHITE, BLUE],
  ['front matter', `---\nconfig:\n  themeVariables: ${JSON.stringify(themeVariables)}\n---\n${FLOW}`, WHITE, BLUE],
  ['a named theme', init({ theme: 'forest' }) + FLOW, '#000000', '#cde498'],
  ['a class', `${FLOW}:::warm\n  classDef warm fill:#f59e0b,color:#fff`, WHITE, '#f59e0b'],
  ['a fill alone', `${FLOW}\n  style A fill:${BLUE}`, WHITE, BLUE],
  ['a middling fill alone', `${FLOW}\n  style A fill:#4f46e5`, WHITE, '#4f46e5'],
  ['white words alone', `${FLOW}\n  style A fill:#eee,color:#fff`, paletteOf().ink, '#eeeeee'],
  ['a font size alone', init({ themeVariables: { fontSize: '20px' } }) + FLOW, paletteOf().ink, WHITE],
])('colours given through %s are kept, and readable', async ([, source, ink, behind]) => {
  expect((await draw(source)).runs).toEqual([{ words: 'Words', ink, behind }]);
});

test.for([
  [{ background: '#0b1020' }, '#0b1020'],
  [{ background: 'transparent' }, paletteOf('light').ground],
  [{ lineColor: 'white' }, paletteOf('dark').ground],
] as const)('the ground for %j is %s', async ([variables, ground]) => {
  expect(await draw(init({ theme: 'base', themeVariables: variables }) + FLOW)).toMatchObject({ ground });
});

import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { artworkOf } from '../../src/diagram/logos/artwork';
import type { Drawn } from '../../src/diagram/protocol';
import { openDrawingPage } from '../support/drawing-page';
import { logoSheets, tileIn } from '../support/logo-sheet';
import { drawn } from '../support/svg-renderer';
import { PROJECT_ROOT } from './harness/get-vsix';

const DIST = path.join(PROJECT_ROOT, 'dist');

test('the page paints every logo as the command line does', async () => {
  const { renderer, browser, close } = await openDrawingPage();
  onTestFinished(close);
  const bench = await browser.newPage();
  const unlike: string[] = [];
  for (const { logos, drawing } of logoSheets('dark')) {
    const replies = [(await renderer.draw(drawing)) as Drawn, await drawn(drawing)];
    const tiles = replies[0].layout!.nodes.map(({ box }) => tileIn(box));
    const differences = await bench.evaluate(
      async ({ pictures, tiles }) => {
        const contexts: OffscreenCanvasRenderingContext2D[] = [];
        for (const picture of pictures) {
          const image = Object.assign(new Image(), { src: `data:image/png;base64,${picture}` });
          await image.decode();
          const context = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
          context.drawImage(image, 0, 0);
          contexts.push(context);
        }
        return tiles.map(({ x, y, side }) => {
          const [one, other] = contexts.map((context) => context.getImageData(x, y, side, side).data);
          return one.reduce((sum, value, at) => sum + Math.abs(value - other[at]), 0) / one.length;
        });
      },
      { pictures: replies.map(({ pngBase64 }) => pngBase64), tiles },
    );
    expect(differences.filter(Number.isFinite)).toHaveLength(logos.length);
    // Of 255, on average. The smoothing of edges alone makes up to 3.4.
    unlike.push(...logos.filter((_, index) => differences[index] > 4));
  }
  expect(unlike).toEqual([]);
});

test('only the two painters hold artwork, only that of the chosen logos, and each host has the notices', () => {
  const scripts = readdirSync(DIST, { recursive: true, encoding: 'utf8' }).filter((file) => /\.[cm]?js$/.test(file));
  for (const logo of ['jenkins', 'naver'] as const) {
    const outline = / d="([^"]{40})/.exec(artworkOf(logo).markup)![1];
    const holders = scripts.filter((file) => readFileSync(path.join(DIST, file), 'utf8').includes(outline));
    expect(holders.map((file) => path.dirname(file)).sort()).toEqual([path.join('cli', 'drawing'), 'pages']);
    for (const file of holders) expect(statSync(path.join(DIST, file)).size).toBeLessThan(2_500_000);
  }
  for (const folder of ['.', 'cli']) {
    const notices = readFileSync(path.join(DIST, folder, 'THIRD-PARTY-NOTICES.txt'), 'utf8');
    expect(notices.match(/=== @iconify-json\/(logos|simple-icons) \S+ \(CC0-1\.0\) ===[^=]*trademark/g)).toHaveLength(
      2,
    );
  }
});

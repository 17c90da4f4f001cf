import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { subjectIn, type Subject } from '../../src/blog';
import type { Drawn } from '../../src/diagram/protocol';
import { parsePost } from '../../src/markdown/post';
import { PROJECT_ROOT } from '../editor/harness/get-vsix';
import { openDrawingPage } from '../support/drawing-page';

/** Redraws docs/pictures from the examples in docs/reference/diagrams.md, and the icon from its SVG. */
async function main() {
  const page = readFileSync(path.join(PROJECT_ROOT, 'docs', 'reference', 'diagrams.md'), 'utf8').replace(
    /^````.*\n/gm,
    '',
  );
  const [diagram, placed, mermaid] = parsePost(page, '').diagrams.map((fence) => (subjectIn(fence) as Subject).drawing);
  const cover = {
    kind: 'cover',
    cover: { title: '분산 락으로 선착순 쿠폰의 동시성 문제 해결하기', tags: ['Redis', 'Spring'], template: 'terminal' },
  } as const;
  const folder = path.join(PROJECT_ROOT, 'docs', 'pictures');
  mkdirSync(folder, { recursive: true });
  const { renderer, browser, close } = await openDrawingPage();
  for (const [name, drawing] of Object.entries({ diagram, placed, mermaid, cover })) {
    writeFileSync(path.join(folder, `${name}.png`), ((await renderer.draw(drawing)) as Drawn).pngBase64, 'base64');
  }
  const icon = await browser.newPage();
  await icon.setContent(readFileSync(path.join(PROJECT_ROOT, 'media', 'icon.svg'), 'utf8'));
  await icon.locator('svg').screenshot({ path: path.join(PROJECT_ROOT, 'media', 'icon.png'), omitBackground: true });
  await close();
}

void main();

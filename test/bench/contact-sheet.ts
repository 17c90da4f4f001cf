import { mkdirSync } from 'node:fs';
import path from 'node:path';
import type { Browser } from 'playwright-core';
import { PROJECT_ROOT } from '../editor/harness/get-vsix';

/** Saves pictures side by side as test/output/<name>.png, each as wide as Velog's column. */
export async function saveContactSheet(
  browser: Browser,
  name: string,
  pictures: string[],
  columns: number,
  background = '#fff',
) {
  const page = await browser.newPage({ viewport: { width: columns * 784 + 16, height: 100 } });
  const images = pictures.map((png) => `<img style="width:768px" src="data:image/png;base64,${png}">`);
  await page.setContent(
    `<body style="margin:16px;display:flex;flex-wrap:wrap;align-items:start;gap:16px;background:${background}">${images.join('')}`,
  );
  const file = path.join(PROJECT_ROOT, 'test', 'output', `${name}.png`);
  mkdirSync(path.dirname(file), { recursive: true });
  await page.screenshot({ path: file, fullPage: true });
  await page.close();
  return file;
}

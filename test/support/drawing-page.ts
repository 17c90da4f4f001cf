import path from 'node:path';
import { chromium } from 'playwright-core';
import { PageRenderer } from '../../src/editor/diagram/page-renderer';
import { pageHtml, readFonts } from '../../src/editor/ui/page-html';
import { getChromium } from '../editor/harness/get-chromium';
import { PROJECT_ROOT } from '../editor/harness/get-vsix';
import { BROWSER_FLAGS } from '../editor/harness/session';

const DIST = path.join(PROJECT_ROOT, 'dist');

/** The built drawing pages in a headless Chromium of their own, with no editor around them. */
export async function openDrawingPage() {
  const browser = await chromium.launch({ executablePath: await getChromium(), args: BROWSER_FLAGS });
  const page = await browser.newPage();
  const fonts = await readFonts(DIST);
  let posted: Promise<unknown> = Promise.resolve();
  const renderer = new PageRenderer({
    async load(name) {
      await page.goto('about:blank');
      await page.evaluate('window.acquireVsCodeApi = () => ({ postMessage: toHost, getState() {}, setState() {} })');
      await page.setContent(await pageHtml(DIST, name));
    },
    setup: () => Promise.resolve([{ kind: 'setup', fonts, words: {} as never }]),
    post: (message) => void (posted = posted.then(() => page.evaluate((data) => postMessage(data), message))),
    close: () => undefined,
    onClick: () => undefined,
  });
  await page.exposeFunction('toHost', (message: unknown) => renderer.receive(message));
  return { renderer, browser, page, close: () => browser.close() };
}

import { readdirSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { chromium } from 'playwright-core';
import { launchEditor, type Editor } from '../editor/harness';
import { getChromium } from '../editor/harness/get-chromium';
import { EXTENSION_ID } from '../editor/harness/get-vsix';
import { BROWSER_FLAGS } from '../editor/harness/session';
import { startFakeVelog } from '../fake-velog';
import { corpus, withoutCoordinates } from '../support/diagrams';
import { scratchFolder } from '../support/files';

const ROUNDS = 3;
const DIAGRAMS = corpus.map(({ diagram }) => withoutCoordinates(diagram));
const ONE_CARD = { title: 'A', nodes: [{ title: 'A' }] };
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Notes when the page gets a drawing, has laid it out, has painted it and has encoded it.
 * While `canned` is set, it draws on a canvas one pixel wide and answers with that PNG.
 */
const WATCH_PAGE = `{
  const canvas = HTMLCanvasElement.prototype;
  const [width, { toDataURL }] = [Object.getOwnPropertyDescriptor(canvas, 'width'), canvas];
  const note = (name) => (times[name] ??= Date.now());
  globalThis.times = {};
  // The page's own listener has drawn the picture before a later one is called.
  const data = Object.getOwnPropertyDescriptor(MessageEvent.prototype, 'data');
  Object.defineProperty(MessageEvent.prototype, 'data', { get() {
    const message = data.get.call(this);
    if (message.kind === 'draw') globalThis.times = { received: Date.now() };
    return message;
  } });
  Object.defineProperty(canvas, 'width', { ...width, set(value) { note('laidOut'); width.set.call(this, globalThis.canned ? 1 : value); } });
  canvas.toDataURL = function (type) {
    if (globalThis.canned) return canned;
    // A canvas puts off painting until a pixel is asked for.
    this.getContext('2d').getImageData(0, 0, 1, 1);
    note('painted');
    const url = toDataURL.call(this, type);
    note('encoded');
    return (globalThis.last = url);
  };
  globalThis.onePixel = toDataURL.call(Object.assign(document.createElement('canvas'), { width: 1, height: 1 }));
  globalThis.encodeBlank = () => {
    const { width, height } = document.querySelector('canvas');
    const blank = Object.assign(document.createElement('canvas'), { width, height });
    const context = blank.getContext('2d', { willReadFrequently: true });
    context.fillRect(0, 0, width, height);
    context.getImageData(0, 0, 1, 1);
    const start = performance.now();
    toDataURL.call(blank, 'image/png');
    return performance.now() - start;
  };
}`;

/** An MCP client on the relay, as Copilot is, with the panel open and its page watched. */
async function connect(editor: Editor) {
  await editor.startMcpServer();
  const home = path.join(editor.profileDir, 'User', 'globalStorage', EXTENSION_ID, 'relay');
  const addresses = readdirSync(home).filter((name) => name !== 'relay.cjs');
  const launch = { command: process.execPath, args: ['relay.cjs', ...addresses].map((name) => path.join(home, name)) };
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport(launch));
  const call = async (name: string, input: object = {}) => {
    const sent = Date.now();
    const result = await client.callTool({ name, arguments: { ...input } });
    return { sent, answered: Date.now(), result };
  };
  await call('render_diagram', DIAGRAMS[0]);
  const frame = (await (await editor.webview.locator('canvas').elementHandle()).ownerFrame())!;
  await frame.evaluate(WATCH_PAGE);

  async function timeCanned(png: 'last' | 'onePixel') {
    await frame.evaluate(`void (globalThis.canned = ${png})`);
    const { sent, answered } = await call('render_diagram', ONE_CARD);
    await frame.evaluate('canned = undefined');
    return answered - sent;
  }

  /** The milliseconds of each stage of one call, and of what no drawing can do without. */
  async function time(diagram: object) {
    const { sent, answered, result } = await call('render_diagram', diagram);
    if (result.isError) throw new Error(JSON.stringify(result));
    const { received, laidOut, painted, encoded } = await frame.evaluate<Record<string, number>>('times');
    // An agent does not call again while the panel is still showing the last picture.
    await setTimeout(100);
    const blank = await frame.evaluate<number>('encodeBlank()');
    const refused = await call('no_such_tool');
    const [empty, carried] = [await timeCanned('onePixel'), await timeCanned('last')];
    const stages = {
      'client to page': received - sent,
      layout: laidOut - received,
      paint: painted - laidOut,
      'PNG encoding': encoded - painted,
      'page to client': answered - encoded,
    };
    return { total: answered - sent, stages, blank, empty, carried, refused: refused.answered - refused.sent, result };
  }
  return { time, call, close: () => client.close() };
}

async function launchTime(): Promise<number> {
  const executablePath = await getChromium();
  const start = performance.now();
  const browser = await chromium.launch({ executablePath, args: BROWSER_FLAGS });
  await browser.newPage();
  const ms = performance.now() - start;
  await browser.close();
  return ms;
}

/** Where a diagram's time goes between an MCP client and the packaged extension. */
export async function benchRoundTrip() {
  const velog = await startFakeVelog();
  const scratch = scratchFolder();
  const editor = await launchEditor({ velog, workspace: scratch.root });
  try {
    return await measure(editor);
  } finally {
    await editor.close();
    await velog.close();
    scratch.remove();
  }
}

async function measure(editor: Editor) {
  const { time, call, close } = await connect(editor);
  for (const diagram of DIAGRAMS) await call('render_diagram', diagram);
  const calls: Awaited<ReturnType<typeof time>>[] = [];
  const launches: number[] = [];
  // In turns, so that other work on the machine weighs on both alike.
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, diagram] of DIAGRAMS.entries()) {
      calls.push(await time(diagram));
      if (index % 8 === 7) launches.push(await launchTime());
    }
  }
  await close();

  const ms = (of: (call: (typeof calls)[number]) => number) => Math.round(median(calls.map(of)));
  const launch = Math.round(median(launches));
  const share = (time: number) => `${time} ms against ${launch} ms: 1/${(launch / time).toFixed(1)}`;
  const stages = Object.keys(calls[0].stages).map((name) => `${name} ${ms(({ stages }) => stages[name])} ms`);
  return [
    ['A diagram through the MCP server, against launching a blank Chromium', share(ms(({ total }) => total)), '1/10'],
    ['Its stages', stages.join(', '), 'none set'],
    ['A call of a tool that does not exist', `${ms(({ refused }) => refused)} ms`, 'none set'],
    ['A call that the page answers with one pixel', `${ms(({ empty }) => empty)} ms`, 'none set'],
    ["The same, answered with the diagram's ready-made PNG", `${ms(({ carried }) => carried)} ms`, 'none set'],
    ['Encoding a blank PNG of the same size', `${ms(({ blank }) => blank)} ms`, 'none set'],
    [
      'The floor: those two together, with no layout and no painting',
      share(ms(({ carried, blank }) => carried + blank)),
      'none set',
    ],
  ].map(([measure, result, goal]) => ({ measure, result, goal }));
}

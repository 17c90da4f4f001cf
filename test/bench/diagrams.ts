import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { inColumn } from '../../src/diagram/limits';
import { launchEditor, type Editor } from '../editor/harness';
import { startApprovedTools } from '../editor/harness/approve-tools';
import { startFakeVelog } from '../fake-velog';
import { corpus, randomDiagram, withoutCoordinates } from '../support/diagrams';
import { openDrawingPage } from '../support/drawing-page';
import { scratchFolder } from '../support/files';
import { strictFaults } from '../support/strict-faults';
import { saveContactSheet } from './contact-sheet';

const median = (values: number[]) => Math.round(values.toSorted((a, b) => a - b)[values.length >> 1]);

/** Draws through VS Code's own MCP client, in the packaged extension. */
export async function benchDiagrams() {
  const velog = await startFakeVelog();
  const scratch = scratchFolder();
  const editor = await launchEditor({ velog, workspace: scratch.root });
  try {
    await startApprovedTools(editor);
    return await measure(editor);
  } finally {
    await editor.close();
    await velog.close();
    scratch.remove();
  }
}

async function measure(editor: Editor) {
  const draw = async (diagrams) => {
    const calls = await editor.timeTool('render_diagram', diagrams);
    // The log reaches the disk a moment later.
    await setTimeout(1500);
    const own = ownTimes(editor).slice(-diagrams.length);
    return calls.map(({ ms, text }, index) => {
      const { problems, png_path, layout_path } = JSON.parse(text);
      const layout = JSON.parse(readFileSync(layout_path, 'utf8'));
      const isClean = problems.length + strictFaults(diagrams[index], layout).length === 0;
      return {
        ms,
        own: own[index],
        isClean,
        png_path,
        nodes: layout.nodes.length,
        px: inColumn(layout.font_px, layout.width),
      };
    });
  };
  const diagrams = corpus.map(({ diagram }) => diagram);
  const bare = diagrams.map(withoutCoordinates);
  const [first] = await draw([bare[5]]);
  const sinceReady = await editor.webview
    .locator('canvas')
    .evaluate(() => performance.getEntriesByName('ready to drawn')[0].duration);
  const random = await draw(Array.from({ length: 200 }, (_, seed) => randomDiagram(1000 + seed)));
  // By now the editor has finished starting, and the page's code is compiled.
  const [given, automatic] = [await draw(diagrams), await draw(bare)];
  const before = await usage(editor);
  await draw(Array.from({ length: 200 }, (_, index) => ({ ...bare[index % 12], subtitle: String(index) })));
  const after = await usage(editor);
  const launches = await launchTimes(bare.slice(0, 7));

  const { browser, close } = await openDrawingPage();
  for (const [name, drawn] of Object.entries({ given, automatic })) {
    await saveContactSheet(
      browser,
      `contact-sheet-${name}`,
      drawn.flatMap(({ png_path }) => (png_path ? readFileSync(png_path, 'base64') : [])),
      4,
    );
  }
  await close();

  const clean = (drawn: typeof given) => `${drawn.filter(({ isClean }) => isClean).length} of ${drawn.length}`;
  const small = [...given, ...automatic, ...random].filter(({ nodes }) => nodes <= 20).map(({ px }) => px);
  const times = (drawn: typeof given) =>
    `${median(drawn.map(({ own }) => own))} ms (${median(drawn.map(({ ms }) => ms))} through VS Code's client)`;
  const same = median(automatic.slice(0, 7).map(({ own }) => own));
  const megabytes = (part: 'host' | 'page') =>
    `${part} ${(before[part] / 1e6).toFixed(1)} to ${(after[part] / 1e6).toFixed(1)} MB`;
  return [
    [
      'Strictly clean at the first try',
      `${clean(given)} with coordinates, ${clean(automatic)} without, ${clean(random)} random`,
      'all',
    ],
    [
      'Titles in the column, up to 20 nodes',
      `${small.filter((px) => px >= 11).length} of ${small.length}; the least is ${Math.min(...small).toFixed(1)} px`,
      'all at 11 px',
    ],
    [
      'Description to PNG, median of the corpus',
      `${times(given)} with coordinates, ${times(automatic)} without`,
      '100 ms',
    ],
    [
      '60 nodes and 120 edges',
      `${times(given.slice(-1))} with coordinates, ${times(automatic.slice(-1))} without`,
      '1 s',
    ],
    [
      'Against launching Chromium',
      `${same} ms against ${median(launches)} ms: ${(median(launches) / same).toFixed(0)} times faster`,
      '10 times',
    ],
    [
      'First picture in a window',
      `${Math.round(sinceReady)} ms after the page is ready, ${Math.round(first.ms)} ms in all`,
      '1 s after ready',
    ],
    [
      '200 renders in a row',
      `${after.processes.filter((id) => !before.processes.includes(id)).length} new processes; ${megabytes('host')}; ${megabytes('page')}`,
      'no growth',
    ],
  ].map(([measure, result, goal]) => ({ measure, result, goal }));
}

/** How long each call took by the extension's log: from its arguments to its result, with the files written. */
function ownTimes({ profileDir }: Editor): number[] {
  const logs = readdirSync(profileDir, { recursive: true, encoding: 'utf8' }).filter(
    (name) => name.endsWith('Velog.log') && !name.includes('mcpServer'),
  );
  const text = logs.map((name) => readFileSync(path.join(profileDir, name), 'utf8')).join('');
  return Array.from(text.matchAll(/render_diagram: done in (\d+) ms/g), (match) => Number(match[1]));
}

/** The page shares its heap with the window around it. */
async function usage(editor: Editor) {
  const devTools = await editor.page.context().newCDPSession(editor.page);
  await devTools.send('HeapProfiler.collectGarbage');
  const { usedSize } = await devTools.send('Runtime.getHeapUsage');
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,comm='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/));
  const below = (parent: string): string[] =>
    rows.filter(([, of, name]) => of === parent && name !== 'ps').flatMap(([id]) => [id, ...below(id)]);
  return { page: usedSize, host: await editor.hostMemory(), processes: below(String(process.pid)) };
}

async function launchTimes(diagrams): Promise<number[]> {
  const times: number[] = [];
  for (const diagram of diagrams) {
    const start = performance.now();
    const { renderer, close } = await openDrawingPage();
    await renderer.draw({ kind: 'diagram', diagram });
    times.push(performance.now() - start);
    await close();
  }
  return times;
}

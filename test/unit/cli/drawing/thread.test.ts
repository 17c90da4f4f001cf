// @module-tag slow
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { DRAWING_TIMEOUT_MS } from '../../../../src/blog';
import { createDrawingBackend } from '../../../../src/cli/drawing';
import { ThreadRenderer } from '../../../../src/cli/drawing/thread-renderer';
import { buildDrawing } from '../../../support/built-drawing';
import { scratchFolder } from '../../../support/files';
import { card, drawn, mermaid } from '../../../support/svg-renderer';

/** A thread that does what a drawing's source says, and answers with its own id. */
const OBEDIENT = `
import { appendFileSync } from 'node:fs';
import { parentPort, threadId } from 'node:worker_threads';
parentPort.on('message', ({ job, drawing: { source } }) => {
  if (source.startsWith('hang ')) for (;;) appendFileSync(source.slice(5), '.');
  if (source === 'grow') for (const kept = []; kept.length < 500; ) kept.push(new Array(100_000).fill(1.5));
  if (source === 'throw') throw new Error('broken');
  if (source === 'print') console.log('out'), console.error('err');
  const reply = { kind: source === 'trap' ? 'failed' : 'drawn', job, threadId, env: { ...process.env } };
  setTimeout(() => parentPort.postMessage(reply), source === 'print' ? 200 : 0);
});`;

const built = scratchFolder();
const fake = scratchFolder();
beforeAll(async () => {
  await buildDrawing(built.root);
  fake.write('cli/drawing/worker.mjs', OBEDIENT);
});
afterEach(() => void vi.useRealTimers());
afterAll(() => [built, fake].forEach((folder) => folder.remove()));

const obedient = () => createDrawingBackend(fake.root);
const threadOf = async (backend: ReturnType<typeof obedient>, source = 'draw') =>
  ((await backend.draw(mermaid(source))) as unknown as { threadId: number }).threadId;

/** A drawing that never ends, with ways to see that it has begun and that it has been stopped. */
function hanging(name: string) {
  fake.write(name, '');
  const file = fake.at(name);
  const progress = () => readFileSync(file).length;
  return {
    drawing: mermaid(`hang ${file}`),
    async begun() {
      while (progress() === 0) await sleep(10);
    },
    async isStopped() {
      await sleep(300);
      const before = progress();
      await sleep(300);
      return progress() === before;
    },
  };
}

/** Draws in a process of its own, which prints the kinds of its replies and must then end by itself. */
function inProcess(dist: string, drawings: unknown[]) {
  const program = `
    const { createDrawingBackend } = await import(${JSON.stringify(pathToFileURL(path.join(built.root, 'backend.mjs')))});
    const backend = createDrawingBackend(${JSON.stringify(dist)});
    for (const drawing of ${JSON.stringify(drawings)}) console.log((await backend.draw(drawing)).kind);`;
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', program], {
    encoding: 'utf8',
    timeout: 20_000,
  });
  return { status, stdout, stderr };
}

test('the built thread draws each kind as the sources do', async () => {
  const backend = createDrawingBackend(built.root);
  const drawings = [
    card('改善 🚀'),
    mermaid('flowchart LR\n  가 --> 나'),
    { kind: 'cover', cover: { title: '표지' } } as const,
  ];
  const replies = await Promise.all(drawings.map((drawing) => backend.draw(drawing)));
  for (const [index, drawing] of drawings.entries())
    expect(replies[index]).toEqual({ ...(await drawn(drawing)), job: index + 1 });
});

test('a process waits for its pictures, and then ends by itself', () => {
  const result = inProcess(built.root, [card('가'), mermaid('pie\n  "가": 1')]);
  expect(result).toEqual({ status: 0, stdout: 'drawn\ndrawn\n', stderr: '' });
});

test('nothing that the thread prints comes out', () => {
  expect(inProcess(fake.root, [mermaid('print')])).toEqual({ status: 0, stdout: 'drawn\n', stderr: '' });
});

test('the thread sees no environment', async () => {
  const { env } = (await obedient().draw(mermaid('draw'))) as unknown as { env: object };
  expect(Object.keys(env)).toHaveLength(0);
});

test('a drawing that hangs is stopped at the limit, and the next is drawn', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const [backend, hang] = [obedient(), hanging('timeout')];
  const failure = backend.draw(hang.drawing).catch((error: unknown) => error);
  const next = backend.draw(mermaid('draw'));
  await hang.begun();
  vi.advanceTimersByTime(DRAWING_TIMEOUT_MS);
  expect(await failure).toMatchObject({ code: 'drawing.timeout' });
  expect(await next).toMatchObject({ kind: 'drawn', job: 2 });
  expect(await hang.isStopped()).toBe(true);
}, 10_000);

test('cancelling stops the drawing under way, and one that waits never starts', async () => {
  const [backend, hang, controller] = [obedient(), hanging('cancel'), new AbortController()];
  const both = Promise.allSettled([hang.drawing, mermaid('draw')].map((each) => backend.draw(each, controller)));
  await hang.begun();
  controller.abort();
  expect(await both).toMatchObject(Array(2).fill({ reason: { name: 'AbortError' } }));
  expect(await hang.isStopped()).toBe(true);
}, 10_000);

test('no more than 200 pictures wait', async () => {
  const backend = obedient();
  const waiting = Array.from({ length: 200 }, () => backend.draw(mermaid('draw')));
  await expect(backend.draw(mermaid('draw'))).rejects.toMatchObject({ code: 'drawing.busy' });
  await Promise.all(waiting);
});

test.each([
  ['grow', 'drawing.memory'],
  ['throw', 'drawing.crashed'],
])('a thread that is told to %s fails with %s, and is replaced', async (source, code) => {
  const backend = obedient();
  await expect(backend.draw(mermaid(source))).rejects.toMatchObject({ code });
  expect(await backend.draw(mermaid('draw'))).toMatchObject({ kind: 'drawn' });
});

test('a missing thread file is a problem, and not a wait', async () => {
  const backend = new ThreadRenderer(path.join(fake.root, 'absent.mjs'));
  await expect(backend.draw(card('가'))).rejects.toMatchObject({ code: 'drawing.crashed' });
});

test('one thread serves until it has failed or has been idle for a minute', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const backend = obedient();
  const first = await threadOf(backend);
  vi.advanceTimersByTime(59_000);
  expect(await threadOf(backend)).toBe(first);
  vi.advanceTimersByTime(59_000);
  expect(await threadOf(backend, 'trap')).toBe(first);
  const second = await threadOf(backend);
  expect(second).not.toBe(first);
  vi.advanceTimersByTime(60_000);
  expect(await threadOf(backend)).not.toBe(second);
});

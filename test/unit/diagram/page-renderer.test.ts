import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { PageRenderer, PanelClosed } from '../../../src/editor/diagram/page-renderer';

const COVER = { kind: 'cover', cover: { title: 'T' } } as const;
const MERMAID = { kind: 'mermaid', source: 'pie' } as const;
const failed = (job: number) => ({ kind: 'failed', job, reason: 'No' });
const settle = () => vi.advanceTimersByTimeAsync(0);

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function start() {
  const events: string[] = [];
  const renderer: PageRenderer = new PageRenderer({
    load: (page) => Promise.resolve(void events.push(`load ${page}`)),
    setup: () => Promise.resolve([]),
    post: (message) => events.push(`draw ${'job' in message ? message.job : ''}`),
    close() {
      events.push('close');
      renderer.closed();
    },
    onClick: (button) => events.push(button),
  });
  const send = async (...messages: unknown[]) => {
    for (const message of messages) await settle().then(() => renderer.receive(message));
    await settle();
  };
  return { renderer, events, send, ready: (page = 'canvas') => send({ kind: 'ready', page }) };
}

test('drawings wait for their page, and take turns', async () => {
  const { renderer, events, send, ready } = start();
  const replies = Promise.all([renderer.draw(COVER), renderer.draw(COVER), renderer.draw(MERMAID)]);
  await settle();
  expect(events).toEqual(['load canvas']);
  await ready();
  expect(events).toEqual(['load canvas', 'draw 1']);
  await send(failed(1), failed(2));
  await ready('canvas');
  expect(events.slice(2)).toEqual(['draw 2', 'load mermaid']);
  await ready('mermaid');
  await send(failed(3));
  expect(await replies).toEqual([1, 2, 3].map(failed));
});

test('what is not in the protocol, or answers another job, is dropped', async () => {
  const { renderer, events, send, ready } = start();
  const reply = renderer.draw(COVER);
  await ready();
  await send(
    null,
    { kind: 'clicked', button: 'publish' },
    { kind: 'drawn', job: 1 },
    { ...failed(1), reason: 'x'.repeat(2001) },
    failed(7),
    failed(1),
  );
  expect(await reply).toEqual(failed(1));
  expect(events).toEqual(['load canvas', 'draw 1']);
});

test('a page that never answers is closed, and the next drawing gets a new one', async () => {
  const { renderer, events } = start();
  const stuck = renderer.draw(COVER).catch((error: unknown) => error);
  void renderer.draw(COVER);
  await vi.advanceTimersByTimeAsync(30_000);
  expect(await stuck).toMatchObject({ code: 'drawing.timeout' });
  expect(events).toEqual(['load canvas', 'close', 'load canvas']);
});

test('closing the panel ends a preview, and reopens it twice for anything else', async () => {
  const { renderer, events } = start();
  const outcomes = Promise.allSettled([renderer.draw(COVER, { isPreview: true }), renderer.draw(COVER)]);
  for (let closings = 0; closings < 4; closings++) await settle().then(() => renderer.closed());
  expect(await outcomes).toMatchObject([{ reason: expect.any(PanelClosed) }, { reason: { code: 'drawing.closed' } }]);
  expect(events).toHaveLength(4);
});

test('a cancelled drawing ends at once, and one that was waiting is never sent', async () => {
  const { renderer, events, ready } = start();
  const cancellation = new AbortController();
  const outcomes = Promise.allSettled([1, 2].map(() => renderer.draw(COVER, cancellation)));
  await ready();
  cancellation.abort();
  expect(await outcomes).toMatchObject([1, 2].map(() => ({ reason: { name: 'AbortError' } })));
  expect(events).toEqual(['load canvas', 'draw 1']);
});

test('no more than 200 drawings wait', async () => {
  const { renderer } = start();
  for (let waiting = 0; waiting < 200; waiting++) void renderer.draw(COVER);
  await expect(renderer.draw(COVER)).rejects.toMatchObject({ code: 'drawing.busy' });
});

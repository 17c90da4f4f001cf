import { statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Converter } from '../../../src/blog/render/converter';
import { threadDecoder } from '../../../src/decoder/thread';
import { scratchFolder } from '../../support/files';

const RASTER = { format: 'BMP', bytes: Uint8Array.of(1) } as const;

function threadThat(code: string) {
  const folder = scratchFolder();
  onTestFinished(folder.remove);
  folder.write('worker.mjs', `import fs from 'node:fs'; import { parentPort } from 'node:worker_threads'; ${code}`);
  return { folder, decoder: threadDecoder(folder.root) };
}

test('the thread has no environment', async () => {
  const { decoder } = threadThat('parentPort.postMessage(Object.keys(process.env))');
  expect(await decoder.convert(RASTER, new AbortController().signal)).toEqual([]);
});

test('a decoder that never ends is ended when the work is cancelled', async () => {
  const { folder, decoder } = threadThat(`for (;;) fs.appendFileSync(new URL('beats', import.meta.url), '.');`);
  const beats = () => statSync(folder.at('beats'), { throwIfNoEntry: false })?.size ?? 0;
  const cancelling = new AbortController();
  const work = new Converter(decoder).decode(RASTER, cancelling.signal);
  await expect.poll(beats, { timeout: 20_000 }).toBeGreaterThan(0);
  cancelling.abort(new Error('Cancelled'));
  await expect(work).rejects.toThrow('Cancelled');
  const isStill = async () => beats() === (await setTimeout(200).then(beats));
  await expect.poll(isStill, { timeout: 10_000 }).toBe(true);
});

test('and after a minute', async () => {
  const { decoder } = threadThat('for (;;);');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const work = new Converter(decoder).decode(RASTER, new AbortController().signal).catch((error: unknown) => error);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(await Promise.race([work, setTimeout(5_000, 'still running')])).toMatchObject({
    message: expect.stringContaining('more than 60 seconds'),
  });
});

import { once } from 'node:events';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Raster } from '../images/convert/convert';

/**
 * Both hosts decode each picture in a new thread. A decoder cannot be interrupted and WebAssembly never gives memory
 * back, but a thread can be ended. `folder` holds the built `worker.mjs`.
 */
export const threadDecoder = (folder: string) => ({
  async convert(raster: Raster, signal: AbortSignal): Promise<Uint8Array | undefined> {
    signal.throwIfAborted();
    const thread = new Worker(path.join(folder, 'worker.mjs'), {
      workerData: raster,
      // What a library prints goes nowhere, since stdout may be carrying MCP.
      ...{ stdout: true, stderr: true },
      // The environment may hold the token.
      ...{ env: {}, execArgv: [] },
    });
    thread.stdout.destroy();
    thread.stderr.destroy();
    try {
      const [converted] = (await once(thread, 'message', { signal })) as [Uint8Array | undefined];
      return converted;
    } finally {
      // An error from a thread that nothing waits for any more would end the process.
      void thread.on('error', () => undefined).terminate();
    }
  },
});

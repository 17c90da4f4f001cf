// The entry of the drawing thread, which is a bundle of its own.
import { readFileSync } from 'node:fs';
import { parentPort } from 'node:worker_threads';
import type { DrawRequest } from '../../diagram/protocol';
import { SvgRenderer } from './svg-renderer';

const renderer = new SvgRenderer((name) => readFileSync(new URL(name, import.meta.url)));

parentPort?.on('message', ({ job, drawing }: DrawRequest) => {
  void renderer.draw(drawing, job).then((reply) => parentPort?.postMessage(reply));
});

import path from 'node:path';
import type { DrawingBackend } from '../../blog';
import { ThreadRenderer } from './thread-renderer';

/** Draws without a browser. Nothing is read or loaded until a picture needs it. */
export const createDrawingBackend = (dist: string): DrawingBackend =>
  new ThreadRenderer(path.join(dist, 'cli', 'drawing', 'worker.mjs'));

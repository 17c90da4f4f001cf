import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { DrawingBackend } from '../../blog';
import { SvgRenderer } from './svg-renderer';

/** Draws without a browser. Nothing is read or loaded until a picture needs it. */
export const createDrawingBackend = (dist: string): DrawingBackend =>
  new SvgRenderer((name) => readFileSync(path.join(dist, 'cli', 'assets', name)));

import { copyFile } from 'node:fs/promises';
import path from 'node:path';
import { build } from 'esbuild';
import sources from '../../src/cli/drawing/assets.json';

/** Builds the drawing thread into `dist` as the package has it, and beside it `backend.mjs`, which starts it. */
export async function buildDrawing(dist: string): Promise<void> {
  const outdir = path.join(dist, 'cli', 'drawing');
  const options = { bundle: true, minify: true, platform: 'node', format: 'esm', target: 'node20' } as const;
  await build({
    ...options,
    entryPoints: ['src/cli/drawing/worker.ts'],
    outdir,
    splitting: true,
    outExtension: { '.js': '.mjs' },
  });
  for (const [name, source] of Object.entries(sources))
    await copyFile(path.join('node_modules', source), path.join(outdir, name));
  await build({
    ...options,
    entryPoints: ['src/cli/drawing/index.ts'],
    outfile: path.join(dist, 'backend.mjs'),
    mainFields: ['module', 'main'],
    banner: { js: "import{createRequire as requireFrom}from'node:module';const require=requireFrom(import.meta.url);" },
  });
}

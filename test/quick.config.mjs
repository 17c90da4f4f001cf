// `npm test`. Loading the product anew for each file would take half of the time, so most files share a process.
import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { unit } from '../vitest.config.mjs';

/** Mocks, hooks in an imported module, and a library that can be started only once. */
const CHANGES_THE_PROCESS = /\bvi\.|instant-timeouts|'\.\/fixture'|svg-renderer|support\/converted/;

const isolated = readdirSync('test/unit', { recursive: true })
  .map((file) => `test/unit/${file.replaceAll('\\', '/')}`)
  .filter((file) => file.endsWith('.test.ts') && CHANGES_THE_PROCESS.test(readFileSync(file, 'utf8')));

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      { test: { ...unit, name: 'shared', exclude: isolated, isolate: false } },
      { test: { ...unit, name: 'isolated', include: isolated, sequence: { groupOrder: 1 } } },
    ],
  },
});

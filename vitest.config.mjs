import { defineConfig } from 'vitest/config';

export const unit = {
  name: 'unit',
  include: ['test/unit/**/*.test.ts'],
  setupFiles: 'test/support/seed.ts',
  testTimeout: 60_000,
  tags: [{ name: 'slow', description: 'Takes several seconds, so `npm test` leaves it out.' }],
};

export default defineConfig({
  test: {
    projects: [
      { test: unit },
      {
        test: {
          name: 'cli',
          include: ['test/cli/**/*.test.ts'],
          globalSetup: 'test/cli/harness/install.ts',
          testTimeout: 120_000,
          expect: { poll: { timeout: 20_000 } },
        },
      },
      {
        test: {
          name: 'editor',
          include: ['test/editor/**/*.test.ts'],
          globalSetup: ['test/cli/harness/install.ts', 'test/editor/harness/global-setup.ts'],
          runner: 'test/editor/harness/skipping-runner.ts',
          // An editor with its browser keeps two cores busy: one at a time, after the unit tests.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          testTimeout: 180_000,
          hookTimeout: 300_000,
          expect: { poll: { timeout: 30_000 } },
        },
      },
    ],
  },
});

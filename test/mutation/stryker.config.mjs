import { mutate, name } from './parts.mjs';

export default {
  mutate,
  testRunner: 'vitest',
  vitest: { configFile: 'test/mutation/vitest.config.mjs', related: false },
  plugins: ['@stryker-mutator/vitest-runner', './test/mutation/ignore-wording.mjs'],
  ignorers: ['wording'],
  ignorePatterns: ['dist', 'docs', 'test/output', '*.vsix'],
  tempDirName: `test/output/stryker-${name}`,
  incremental: true,
  incrementalFile: `test/output/mutants-${name}.json`,
  reporters: ['clear-text', 'progress-append-only'],
  clearTextReporter: { logTests: false, reportTests: false },
  // A timeout counts as a kill, so a busy machine must not cause one.
  timeoutMS: 10_000,
  thresholds: { break: 90 },
};

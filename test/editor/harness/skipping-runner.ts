import { TestRunner, type SerializedConfig } from 'vitest';

const NO_NAME = /(?!)/;

/** Skips every editor test, hooks included, when the global setup found no editor. No test file has to ask. */
export default class SkippingRunner extends TestRunner {
  constructor(config: SerializedConfig) {
    super(process.env.VELOG_EDITOR_MISSING ? { ...config, testNamePattern: NO_NAME } : config);
  }
}

import { tests } from './parts.mjs';

export default { test: { include: tests, testTimeout: 60_000, tags: [{ name: 'slow' }] } };

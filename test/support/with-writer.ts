import { test as base } from 'vitest';
import { Problem } from '../../src/blog';
import { startWriter, type Writer } from './writer';

export const test = base.extend<{ writer: Writer }>({
  // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern.
  writer: async ({}, use) => {
    const writer = await startWriter();
    await use(writer);
    await writer.close();
  },
});

/** The Problem that some work must end with. */
export async function problemOf(work: Promise<unknown>): Promise<Problem> {
  const outcome = await work.then(
    () => new Error('It succeeded, and should not have.'),
    (error: unknown) => error,
  );
  if (outcome instanceof Problem) return outcome;
  throw outcome;
}

export const post = (frontMatter = '', body = 'Body') => `---\ntitle: Hello\n${frontMatter}\n---\n\n${body}\n`;

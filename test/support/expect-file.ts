import { format, resolveConfig } from 'prettier';
import { expect } from 'vitest';

/** Compares a generated file with the committed one, formatted as the repository is. */
export async function expectFile(filepath: string, text: string) {
  await expect(await format(text, { ...(await resolveConfig(filepath)), filepath })).toMatchFileSnapshot(filepath);
}

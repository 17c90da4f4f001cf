import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { validateImage } from '../../../src/images/validate';
import { inspect, minimalExif } from './inspect';
import { clean, FIXTURES, refusal } from './support';

interface Verdict {
  verdict: 'accept' | 'clean' | 'refuse';
  format?: string;
  mustNotContain?: string;
  mustNotContainHex?: string;
  orientation?: number;
  frames?: number;
  keepsIcc?: boolean;
  messageNames?: string;
}

const verdictsIn = (folder: string) =>
  Object.entries<Verdict>(JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8')));

async function expectVerdict(file: Buffer, expected: Verdict) {
  if (expected.verdict === 'refuse') {
    expect((await refusal(file))?.message).toContain(expected.messageNames ?? '.');
    return;
  }
  const image = await validateImage(file);
  const output = Buffer.from(image.bytes);
  const facts = inspect(output, image.format);
  expect(image.format).toBe(expected.format);
  for (const marker of [
    Buffer.from(expected.mustNotContain ?? ''),
    Buffer.from(expected.mustNotContainHex ?? '', 'hex'),
  ]) {
    if (marker.length > 0) expect([file.includes(marker), output.includes(marker)]).toEqual([true, false]);
  }
  if (expected.frames) expect(facts.frames).toBe(expected.frames);
  if (expected.orientation) {
    expect(facts.exif).toEqual(expected.orientation > 1 ? minimalExif(expected.orientation) : undefined);
  }
  if (expected.keepsIcc) expect(facts.profile).toEqual(inspect(file, image.format).profile ?? 'a profile');
  expect((await clean(output)).equals(output), 'cleaning again changes nothing').toBe(true);
}

describe('the fixtures', () => {
  test.each(verdictsIn(FIXTURES))('%s', (name, expected) =>
    expectVerdict(readFileSync(join(FIXTURES, name)), expected),
  );
});

describe('the public pictures under VELOG_CORPUS', () => {
  if (!process.env.VELOG_CORPUS) {
    test.skip('need VELOG_CORPUS, the folder that holds images/');
    return;
  }
  const folder = join(process.env.VELOG_CORPUS, 'images');
  const others = verdictsIn(folder).filter(([name]) => !/^(accept|clean|refuse)\//.test(name));
  test.each(others)('%s', (name, expected) => expectVerdict(readFileSync(join(folder, name)), expected));
});

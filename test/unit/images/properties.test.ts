import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bytes, clean, fixture, FIXTURES, refusal } from './support';

const files = new Map(
  ['accept', 'clean']
    .flatMap((folder) => readdirSync(join(FIXTURES, folder)).map((name) => `${folder}/${name}`))
    .filter((name) => !name.includes('tall-screenshot'))
    .map((name) => [name, fixture(name)]),
);
const anyName = fc.constantFrom(...files.keys());
// Headers are a small part of a file and hold most of its rules.
const anyPlace = fc.oneof(fc.nat(64), fc.nat(700), fc.noBias(fc.nat()));

/** Without this, nearly every change to a PNG would stop at its checksum. */
function mendChecksums(file: Buffer) {
  if (file.toString('latin1', 1, 4) !== 'PNG') return;
  for (let at = 8; at + 12 <= file.length;) {
    const end = at + 8 + file.readUInt32BE(at);
    if (end + 4 <= file.length) file.writeUInt32BE(crc32(file.subarray(at + 4, end)), end);
    at = end + 4;
  }
}

describe('any picture', () => {
  test('is refused when it is cut short', () =>
    fc.assert(
      fc.asyncProperty(anyName, anyPlace, async (name, place) => {
        const whole = await clean(files.get(name)!);
        expect(await refusal(whole.subarray(0, place % whole.length))).toBeDefined();
      }),
      { numRuns: 400 },
    ));

  test('with changed bytes is refused, or cleaned to a file that cleans to itself', () =>
    fc.assert(
      fc.asyncProperty(
        anyName,
        fc.array(fc.tuple(anyPlace, fc.integer({ min: 1, max: 255 })), { minLength: 1, maxLength: 3 }),
        async (name, flips) => {
          const file = Buffer.from(files.get(name)!);
          for (const [place, mask] of flips) file[place % file.length]! ^= mask;
          mendChecksums(file);
          if (await refusal(file)) return;
          const once = await clean(file);
          expect((await clean(once)).equals(once)).toBe(true);
        },
      ),
      { numRuns: 1500 },
    ));

  test('never carries what is appended to it', () =>
    fc.assert(
      fc.asyncProperty(anyName, fc.uint8Array({ minLength: 1 }), async (name, tail) => {
        const whole = await clean(files.get(name)!);
        const file = bytes(whole, tail);
        const refused = await refusal(file);
        if (refused) expect(refused.code).toBe('image.trailing-data');
        else expect((await clean(file)).equals(whole)).toBe(true);
      }),
      { numRuns: 200 },
    ));
});

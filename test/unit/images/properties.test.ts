import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { anyName, anyPlace, files, mendChecksums } from './arbitraries';
import { bytes, clean, refusal } from './support';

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

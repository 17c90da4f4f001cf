// @module-tag slow
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Tally } from '../../support/tally';
import { anyName, anyPlace, files, mendChecksums } from './arbitraries';
import { bytes, clean, refusal } from './support';

describe('any picture', () => {
  test('is refused when it is cut short', async () => {
    const tally = new Tally();
    const holds = async (name: string, place: number) => {
      const whole = await clean(files.get(name)!);
      expect(await refusal(whole)).toBeUndefined();
      const refused = await refusal(whole.subarray(0, place % whole.length));
      expect(refused).toBeDefined();
      tally.add({ truncated: refused!.code === 'image.truncated' });
    };
    await fc.assert(fc.asyncProperty(anyName, anyPlace, holds), { numRuns: 400 });
    tally.expectShares({ truncated: 0.3 });
  });

  test('with changed bytes is refused, or cleaned to a file that cleans to itself', async () => {
    const tally = new Tally();
    const anyFlips = fc.array(fc.tuple(anyPlace, fc.integer({ min: 1, max: 255 })), { minLength: 1, maxLength: 3 });
    const holds = async (name: string, flips: [place: number, mask: number][]) => {
      const file = Buffer.from(files.get(name)!);
      for (const [place, mask] of flips) file[place % file.length]! ^= mask;
      mendChecksums(file);
      const once = (await refusal(file)) ? undefined : await clean(file);
      tally.add({ refused: !once, kept: once?.equals(file) === true, cleaned: once?.equals(file) === false });
      if (once) expect((await clean(once)).equals(once)).toBe(true);
    };
    await fc.assert(fc.asyncProperty(anyName, anyFlips, holds), { numRuns: 1500 });
    tally.expectShares({ refused: 0.25, kept: 0.04, cleaned: 0.15 });
  });

  test('never carries what is appended to it', async () => {
    const tally = new Tally();
    const holds = async (name: string, tail: Uint8Array) => {
      const whole = await clean(files.get(name)!);
      const file = bytes(whole, tail);
      const refused = await refusal(file);
      tally.add({ refused: Boolean(refused), dropped: !refused });
      if (refused) expect(refused.code).toBe('image.trailing-data');
      else expect((await clean(file)).equals(whole)).toBe(true);
    };
    await fc.assert(fc.asyncProperty(anyName, fc.uint8Array({ minLength: 1 }), holds), { numRuns: 200 });
    tally.expectShares({ refused: 0.2, dropped: 0.15 });
  });
});

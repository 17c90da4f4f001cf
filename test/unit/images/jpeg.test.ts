import { describe, expect, test } from 'vitest';
import { inspect } from './inspect';
import { profileOf, SRGB } from './profiles';
import { be, brokenRule, bytes, clean, fixture, patched, type Piece, refusal, repeat, SECRET } from './support';

function segment(marker: number, ...data: Piece[]) {
  const body = bytes(...data);
  return bytes([0xff, marker], be(body.length + 2, 2), body);
}
const jpeg = (...pieces: Piece[]) => bytes([0xff, 0xd8], ...pieces, [0xff, 0xd9]);
const frame = ({ marker = 0xc0, depth = 8, width = 8, height = 8, sampling = 0x11, ids = [1], extra = '' } = {}) =>
  segment(marker, [depth], be(height, 2), be(width, 2), [ids.length], ...ids.map((id) => [id, sampling, 0]), extra);
const huffman = (slot: number, length: number, symbols: Piece) =>
  segment(0xc4, [slot], patched(Buffer.alloc(16), length - 1, [symbols.length]), symbols);

function scan(bits: string, { from = 0, to = 63, shifts = 0, ids = [1], extra = '' } = {}) {
  const data = (bits.match(/.{1,8}/g) ?? []).map((byte) => parseInt(byte.padEnd(8, '1'), 2));
  return bytes(segment(0xda, [ids.length], ...ids.map((id) => [id, 0]), [from, to, shifts], extra), data);
}

const DC = { zero: '00', invalid: '01', undefined: '10' };
const AC = { end: '000', one: '0010', skip15AndOne: '0100', twoBits: '01100' };
const QUANTISATION = segment(0xdb, [0], Buffer.alloc(64, 1));
const HUFFMAN = bytes(huffman(0x00, 2, [0x00, 0x20]), huffman(0x10, 3, [0x00, 0x01, 0xf1, 0x02]));
const TABLES = bytes(QUANTISATION, HUFFMAN);
const BLOCK = DC.zero + AC.end;
const PICTURE = bytes(TABLES, frame(), scan(BLOCK));
const EVERY_BLOCK = segment(0xdd, be(1, 2));
const progressive = (width: number, ...scans: Buffer[]) => jpeg(TABLES, frame({ marker: 0xc2, width }), ...scans);
const dcScan = (blocks: number, shifts = 0) => scan(DC.zero.repeat(blocks), { to: 0, shifts });
const coarseAc = scan(AC.end, { from: 1, shifts: 0x01 });

describe('a JPEG is refused', () => {
  const manyScans = Array.from({ length: 63 }, (_, index) =>
    bytes(...[0x01, 0x10].map((shifts) => scan(AC.end, { from: index + 1, to: index + 1, shifts }))),
  );
  const unusedTables = repeat(segment(0xc4, Buffer.alloc(17 * 3000)), 70);
  // With these codes any bits read as sound blocks, even those past the end of a scan, so only the length can tell.
  const oneBitCodes = bytes(huffman(0x00, 1, [0, 0]), huffman(0x10, 1, [0, 0]));
  const endless = (marker: number, width: number, ...scans: Buffer[]) =>
    jpeg(QUANTISATION, oneBitCodes, frame({ marker, width }), ...scans);
  test.each([
    ['misplaced marker', jpeg([0xff, 0xd8], PICTURE)],
    ['wrong segment length', jpeg([0xff, 0xfe, 0, 1], PICTURE)],
    ['wrong segment length', jpeg(segment(0xdd, [0, 0], SECRET), PICTURE)],
    ['second frame', jpeg(PICTURE, frame(), scan(BLOCK))],
    ['scan before the frame', jpeg(TABLES, scan(BLOCK), frame())],
    ['invalid frame header', jpeg(TABLES, frame({ extra: SECRET }), scan(BLOCK))],
    ['invalid frame header', jpeg(TABLES, frame({ depth: 7 }), scan(BLOCK))],
    ['invalid sampling', jpeg(TABLES, frame({ sampling: 0x51 }), scan(BLOCK))],
    ['image.too-large', jpeg(TABLES, frame({ width: 65_000, height: 65_000 }), scan(BLOCK))],
    ['invalid table number', jpeg(huffman(0x24, 1, [0]), PICTURE)],
    ['invalid Huffman table', jpeg(TABLES, huffman(0x00, 1, [0, 1, 2]), frame(), scan(BLOCK))],
    ['invalid Huffman table', jpeg(segment(0xc4, [1], Buffer.alloc(16, 17), Buffer.alloc(272)), PICTURE)],
    ['missing table', jpeg(HUFFMAN, frame(), scan(BLOCK))],
    ['invalid scan header', jpeg(TABLES, frame(), scan(BLOCK, { extra: SECRET }))],
    [
      'invalid scan header',
      jpeg(TABLES, frame({ sampling: 0x22, ids: [1, 2, 3] }), scan(BLOCK.repeat(12), { ids: [1, 2, 3] })),
    ],
    ['unknown component', jpeg(TABLES, frame(), scan(BLOCK, { ids: [2] }))],
    ['no picture', jpeg(TABLES, frame({ ids: [1, 2, 3] }), scan(BLOCK))],
    ['scans out of order', jpeg(PICTURE, scan(BLOCK))],
    ['scans out of order', progressive(8, coarseAc, dcScan(1))],
    ['scans out of order', progressive(8, dcScan(1, 0x02), dcScan(1, 0x20))],
    ['invalid band', progressive(8, dcScan(1), scan(AC.end, { from: 1, to: 64 }))],
    ['undefined Huffman code', jpeg(TABLES, frame(), scan(DC.undefined + AC.end))],
    ['invalid DC size', jpeg(TABLES, frame(), scan(DC.invalid + AC.end))],
    ['coefficient outside its block', jpeg(TABLES, frame(), scan(DC.zero + AC.skip15AndOne.repeat(4)))],
    ['coefficient outside its block', progressive(8, dcScan(1), scan(AC.skip15AndOne, { from: 1, to: 5 }))],
    [
      'coefficient outside its block',
      progressive(8, dcScan(1), coarseAc, scan(AC.twoBits + AC.end, { from: 1, shifts: 0x10 })),
    ],
    ['missing restart marker', jpeg(TABLES, frame({ width: 16 }), EVERY_BLOCK, scan(BLOCK), [0xff, 0xd1, 0x07])],
    ['image.truncated', endless(0xc0, 8, scan('')).subarray(0, -2)],
    ['image.truncated', jpeg(PICTURE, segment(0xfe, SECRET)).subarray(0, -2)],
    ['image.truncated', endless(0xc0, 80, scan('00000000'))],
    ['image.truncated', endless(0xc2, 80, dcScan(4))],
    ['image.truncated', endless(0xc2, 80, dcScan(8, 0x01), dcScan(4, 0x10))],
    ['image.truncated', endless(0xc2, 80, dcScan(8), scan('00000000', { from: 1 }))],
    [
      'image.truncated',
      endless(
        0xc2,
        80,
        dcScan(8),
        scan('0'.repeat(10), { from: 1, shifts: 0x01 }),
        scan('00000000', { from: 1, shifts: 0x10 }),
      ),
    ],
    ['too many scans', progressive(8, dcScan(1), ...manyScans)],
    ['too many pieces', jpeg(repeat(segment(0xfe), 200_000), PICTURE)],
    ['too many pieces', jpeg(unusedTables, PICTURE)],
  ])('for: %s (%#)', async (rule, file) => {
    expect(await brokenRule(file)).toBe(rule);
  });

  test.each([
    ['arithmetic JPEG', { marker: 0xc9 }],
    ['lossless JPEG', { marker: 0xc3 }],
    ['12-bit JPEG', { depth: 12 }],
  ])('by name when it is %s', async (name, kind) => {
    expect((await refusal(jpeg(TABLES, frame(kind), scan(BLOCK))))?.message).toContain(name);
  });
});

describe('a JPEG loses', () => {
  const jfif = (...thumbnail: Piece[]) => segment(0xe0, 'JFIF\0', [1, 1, 0, 0, 1, 0, 1], ...thumbnail);
  const adobe = (extra = '') => segment(0xee, 'Adobe', [0, 100, 0, 0, 0, 0, 1], extra);
  test.each([
    ['a JFIF thumbnail', jpeg(jfif([2, 2], SECRET), PICTURE), jpeg(jfif([0, 0]), PICTURE)],
    ['the tail of an Adobe segment', jpeg(adobe(SECRET), PICTURE), jpeg(adobe(), PICTURE)],
    ['a setting after the scan', jpeg(PICTURE, adobe()), jpeg(PICTURE)],
    ['text that claims to be a profile', jpeg(segment(0xe2, 'ICC_PROFILE\0', [1, 1], SECRET), PICTURE), jpeg(PICTURE)],
    ['text between segments', jpeg(TABLES, SECRET, frame(), scan(BLOCK)), jpeg(PICTURE)],
    ['a table that no scan uses', jpeg(huffman(0x03, 8, SECRET), PICTURE), jpeg(PICTURE)],
    ['a table that is replaced before use', jpeg(segment(0xdb, [0], Buffer.alloc(64, SECRET)), PICTURE), jpeg(PICTURE)],
    ['a restart marker after the last block', jpeg(PICTURE, [0xff, 0xd0], SECRET), jpeg(PICTURE)],
    [
      'wrong values in fields that a baseline scan ignores',
      jpeg(TABLES, frame(), scan(BLOCK, { to: 0 })),
      jpeg(PICTURE),
    ],
  ])('%s', async (_, file, expected) => {
    expect(await clean(file)).toEqual(expected);
  });

  test.each(['baseline.jpg', 'progressive.jpg', 'restart-markers.jpg', 'progressive-restart.jpg'])(
    'text after every scan and restart interval of %s, and the input is left alone',
    async (name) => {
      const original = fixture(`accept/${name}`);
      const text = original.toString('latin1');
      const scans = text.indexOf('\xff\xda') + 2;
      const loaded = text.slice(0, scans) + text.slice(scans).replace(/\xff[\xc4\xd0-\xda]/g, `${SECRET}\xff\0$&`);
      const file = bytes(loaded);
      expect(loaded).toContain(SECRET);
      expect(await clean(file)).toEqual(original);
      expect(file.toString('latin1')).toBe(loaded);
    },
  );
});

describe('a JPEG keeps', () => {
  const sameIds = [0, 0, 0];
  test.each([
    ['the standard tables that a webcam leaves out', jpeg(QUANTISATION, frame(), scan('001010'))],
    ['a block with no end code', jpeg(TABLES, frame({ width: 16 }), scan(DC.zero + AC.one.repeat(63) + BLOCK))],
    [
      'components in separate scans',
      jpeg(TABLES, frame({ ids: [1, 2, 3] }), ...[1, 2, 3].map((id) => scan(BLOCK, { ids: [id] }))),
    ],
    ['components that share an id', jpeg(TABLES, frame({ ids: sameIds }), scan(BLOCK.repeat(3), { ids: sameIds }))],
  ])('%s', async (_, file) => {
    expect(await clean(file)).toEqual(file);
  });

  test.each([
    ['small', SRGB],
    ['large', profileOf(['rTRC', bytes('curv', be(0, 4), be(40_000, 4), Buffer.alloc(80_000, 7))])],
  ])('a %s profile that came in pieces, out of order', async (_, profile) => {
    const half = profile.length / 2;
    const piece = (number: number, data: Buffer) => segment(0xe2, 'ICC_PROFILE\0', [number, 2], data);
    const output = await clean(jpeg(piece(2, profile.subarray(half)), piece(1, profile.subarray(0, half)), PICTURE));
    expect(inspect(output, 'jpeg').profile?.equals(profile)).toBe(true);
  });
});

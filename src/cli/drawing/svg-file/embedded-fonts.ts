import { brotliDecompressSync } from 'node:zlib';

export interface EmbeddedFont {
  /** As the SVG's style sheet calls it, in lower case. */
  alias: string;
  /** As the font calls itself, which is all that resvg goes by. */
  family: string;
  bytes: Buffer;
}

const MOST_UNPACKED_BYTES = 40_000_000;
/** WOFF2's numbers for tables. The last says that a tag follows. */
const [NAME, GLYPHS, LOCATIONS, OTHER] = [5, 10, 11, 63];
const [FAMILY, TYPOGRAPHIC_FAMILY] = [1, 16];

export const familiesIn = (list = '') => list.split(',').map((name) => name.replace(/["']/g, '').trim().toLowerCase());

/** The WOFF2, TrueType and OpenType fonts that an SVG carries, as Excalidraw's exports do. Any other is skipped. */
export function embeddedFonts(faces: readonly [family: string, source: string][]): EmbeddedFont[] {
  return faces.flatMap(([name, source]) => {
    const bytes = Buffer.from(/;base64,([^"')]+)/.exec(source)?.[1] ?? '', 'base64');
    try {
      const isPacked = bytes.toString('latin1', 0, 4) === 'wOF2';
      const family = familyIn(isPacked ? packedNames(bytes) : plainNames(bytes));
      return family ? { alias: familiesIn(name).join(), family, bytes } : [];
    } catch {
      return [];
    }
  });
}

function plainNames(font: Buffer): Buffer {
  const entry = font.subarray(0, 12 + 16 * font.readUInt16BE(4)).indexOf('name', 12);
  if (entry < 0) throw new Error('The font has no name.');
  return font.subarray(font.readUInt32BE(entry + 8));
}

function packedNames(font: Buffer): Buffer {
  let [at, offset, start] = [48, 0, Infinity];
  const length = () => {
    let value = 0;
    for (let byte = 128; byte >= 128; value = value * 128 + (byte % 128)) byte = font.readUInt8(at++);
    return value;
  };
  for (let left = font.readUInt16BE(12); left > 0; left--) {
    const flags = font.readUInt8(at++);
    const [table, version] = [flags % 64, flags >> 6];
    if (table === OTHER) at += 4;
    if (table === NAME) start = offset;
    const whole = length();
    const isTransformed = table === GLYPHS || table === LOCATIONS ? version !== 3 : version !== 0;
    offset += isTransformed ? length() : whole;
  }
  const packed = font.subarray(at, at + font.readUInt32BE(20));
  return brotliDecompressSync(packed, { maxOutputLength: MOST_UNPACKED_BYTES }).subarray(start);
}

function familyIn(names: Buffer): string | undefined {
  const found = new Map<number, string>();
  for (let index = names.readUInt16BE(2) - 1; index >= 0; index--) {
    const field = (number: number) => names.readUInt16BE(6 + 12 * index + 2 * number);
    const start = names.readUInt16BE(4) + field(5);
    // Platform 1 is the old Macintosh, and the others write UTF-16.
    if (field(0) !== 1)
      found.set(field(3), new TextDecoder('utf-16be').decode(names.subarray(start, start + field(4))));
  }
  return found.get(TYPOGRAPHIC_FAMILY) ?? found.get(FAMILY);
}

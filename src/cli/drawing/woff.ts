import { inflateSync } from 'node:zlib';

const [WOFF_HEADER, WOFF_ENTRY] = [44, 20];
const [PLAIN_HEADER, PLAIN_ENTRY] = [12, 16];

/** The plain font inside a WOFF file of ours, which neither HarfBuzz nor resvg reads as it is. */
export function unpackWoff(woff: Buffer): Buffer {
  const count = woff.readUInt16BE(12);
  const font = Buffer.alloc(woff.readUInt32BE(16));
  // The kind of outlines and the number of tables. The hints for a binary search stay zero, as neither reader uses them.
  woff.copy(font, 0, 4, 8);
  font.writeUInt16BE(count, 4);
  let at = PLAIN_HEADER + PLAIN_ENTRY * count;
  for (let index = 0; index < count; index++) {
    const field = (number: number) => woff.readUInt32BE(WOFF_HEADER + WOFF_ENTRY * index + 4 * number);
    const [tag, start, storedLength, length, checksum] = [field(0), field(1), field(2), field(3), field(4)];
    const stored = woff.subarray(start, start + storedLength);
    (storedLength < length ? inflateSync(stored) : stored).copy(font, at);
    for (const [number, value] of [tag, checksum, at, length].entries())
      font.writeUInt32BE(value, PLAIN_HEADER + PLAIN_ENTRY * index + 4 * number);
    at += Math.ceil(length / 4) * 4;
  }
  return font;
}

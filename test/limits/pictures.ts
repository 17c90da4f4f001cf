import { constants, deflateRawSync } from 'node:zlib';
import { chunk, png } from '../support/pictures';

const ADLER_MODULUS = 65_521;

/** A zlib stream of zeros, made without ever holding them. */
function zeros(rowBytes: number, rows: number): Buffer {
  const row = deflateRawSync(Buffer.alloc(rowBytes), { finishFlush: constants.Z_FULL_FLUSH });
  const checksum = Buffer.of(0, 0, 0, 1);
  checksum.writeUInt16BE((rowBytes * rows) % ADLER_MODULUS);
  return Buffer.concat([Buffer.of(0x78, 0x9c), Buffer.alloc(row.length * rows, row), Buffer.of(3, 0), checksum]);
}

const END = 12;

export const PNGS = {
  padded: (length: number) => Buffer.concat([png()], length),

  blank(width: number, height: number, bitsPerPixel: 1 | 64) {
    const header = Buffer.from([...Buffer.alloc(8), ...(bitsPerPixel === 1 ? [1, 0] : [16, 6]), 0, 0, 0]);
    header.writeUInt32BE(width);
    header.writeUInt32BE(height, 4);
    const data = zeros(1 + Math.ceil((width * bitsPerPixel) / 8), height);
    return Buffer.concat([png().subarray(0, 8), chunk('IHDR', header), chunk('IDAT', data), png().subarray(-END)]);
  },

  inChunks(count: number) {
    const empty = chunk('prVt', Buffer.alloc(0));
    return Buffer.concat([
      png().subarray(0, -END),
      Buffer.alloc(empty.length * (count - 3), empty),
      png().subarray(-END),
    ]);
  },
};

export const GIFS = {
  frames: (count: number) =>
    Buffer.from(`47494638396101000100800000000000ffffff${'2c0000000001000100000202440100'.repeat(count)}3b`, 'hex'),
};

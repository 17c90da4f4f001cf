// Reads facts from well-formed files without the code under test.
import { inflateSync } from 'node:zlib';

type Piece = { type: string; data: Buffer };

interface Facts {
  frames: number;
  exif: Buffer | undefined;
  profile: Buffer | undefined;
}

const ofType = (pieces: Piece[], type: string) => pieces.filter((piece) => piece.type === type).map(({ data }) => data);

function chunks(file: Buffer, format: 'png' | 'webp') {
  const found: Piece[] = [];
  for (let at = format === 'png' ? 8 : 12; at < file.length && found.at(-1)?.type !== 'IEND';) {
    const length = format === 'png' ? file.readUInt32BE(at) : file.readUInt32LE(at + 4);
    const name = format === 'png' ? at + 4 : at;
    found.push({ type: file.toString('latin1', name, name + 4), data: file.subarray(at + 8, at + 8 + length) });
    at += 8 + length + (format === 'png' ? 4 : length % 2);
  }
  return found;
}

function png(file: Buffer): Facts {
  const all = chunks(file, 'png');
  const afterStill = all.slice(all.findIndex(({ type }) => type === 'IDAT'));
  const [profile] = ofType(all, 'iCCP');
  return {
    frames: 1 + ofType(afterStill, 'fcTL').length,
    exif: ofType(all, 'eXIf')[0],
    profile: profile && inflateSync(profile.subarray(profile.indexOf(0) + 2)),
  };
}

function webp(file: Buffer): Facts {
  const all = chunks(file, 'webp');
  const flags = ofType(all, 'VP8X')[0]?.[0] ?? 0;
  const flagged = (flag: number, type: string) => (flags & flag ? ofType(all, type) : []);
  return {
    frames: flagged(0x02, 'ANMF').length || 1,
    exif: flagged(0x08, 'EXIF')[0],
    profile: flagged(0x20, 'ICCP')[0],
  };
}

function jpeg(file: Buffer): Facts {
  const all: Piece[] = [];
  for (let at = 2; file[at + 1] !== 0xda; at += 2 + file.readUInt16BE(at + 2)) {
    const data = file.subarray(at + 4, at + 2 + file.readUInt16BE(at + 2));
    all.push({ type: data.toString('latin1', 0, 4), data });
  }
  const pieces = ofType(all, 'ICC_').map((data) => data.subarray(14));
  return { frames: 1, exif: ofType(all, 'Exif')[0]?.subarray(6), profile: pieces[0] && Buffer.concat(pieces) };
}

function gif(file: Buffer): Facts {
  const palette = (flags: number) => (flags & 0x80 ? 6 << (flags & 7) : 0);
  let frames = 0;
  for (let at = 13 + palette(file[10]!); file[at] !== 0x3b; at++) {
    if (file[at] === 0x2c) frames++;
    at += file[at] === 0x2c ? 11 + palette(file[at + 9]!) : 2;
    while (file.readUInt8(at) > 0) at += file[at]! + 1;
  }
  return { frames, exif: undefined, profile: undefined };
}

export function inspect(file: Buffer, format: 'png' | 'jpeg' | 'gif' | 'webp') {
  return { png, jpeg, gif, webp }[format](file);
}

/** The whole EXIF block that a cleaned file may hold. */
export function minimalExif(orientation: number) {
  return Buffer.from(`4d4d002a0000000800010112000300000001000${orientation}000000000000`, 'hex');
}

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { fixture, FIXTURES } from './support';

export const files = new Map(
  ['accept', 'clean']
    .flatMap((folder) => readdirSync(join(FIXTURES, folder)).map((name) => `${folder}/${name}`))
    .filter((name) => !name.includes('tall-screenshot'))
    .map((name) => [name, fixture(name)]),
);
export const anyName = fc.constantFrom(...files.keys());
// Headers are a small part of a file and hold most of its rules.
export const anyPlace = fc.oneof(fc.nat(64), fc.nat(700), fc.noBias(fc.nat()));

/** Without this, nearly every change to a PNG would stop at its checksum. */
export function mendChecksums(file: Buffer) {
  if (file.toString('latin1', 1, 4) !== 'PNG') return;
  for (let at = 8; at + 12 <= file.length;) {
    const end = at + 8 + file.readUInt32BE(at);
    if (end + 4 <= file.length) file.writeUInt32BE(crc32(file.subarray(at + 4, end)), end);
    at = end + 4;
  }
}

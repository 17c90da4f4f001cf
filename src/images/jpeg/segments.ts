import { type ByteReader, totalLength } from '../bytes';
import { damaged, truncated } from '../refusal';

export const MARKER = {
  baseline: 0xc0,
  progressive: 0xc2,
  huffmanTables: 0xc4,
  firstRestart: 0xd0,
  lastRestart: 0xd7,
  start: 0xd8,
  end: 0xd9,
  scan: 0xda,
  quantisationTables: 0xdb,
  restartInterval: 0xdd,
  jfif: 0xe0,
  exif: 0xe1,
  profile: 0xe2,
  adobe: 0xee,
} as const;

/** Passes over fill bytes, stray bytes and stray restart markers, as viewers do. None of them is kept. */
export function nextMarker(reader: ByteReader): number {
  for (;;) {
    const at = reader.bytes.indexOf(0xff, reader.offset);
    if (at < 0) throw truncated();
    reader.offset = at;
    const marker = markerAfterFill(reader);
    if (marker !== 0 && (marker < MARKER.firstRestart || marker > MARKER.lastRestart)) return marker;
  }
}

export function markerAfterFill(reader: ByteReader): number {
  let marker = reader.byte();
  while (marker === 0xff) marker = reader.byte();
  return marker;
}

export function readSegment(reader: ByteReader): Buffer {
  const length = reader.take(2).readUInt16BE(0);
  if (length < 2) throw damaged('wrong segment length');
  return reader.take(length - 2);
}

export function writeSegment(marker: number, ...data: Uint8Array[]): Uint8Array[] {
  const length = totalLength(data) + 2;
  return [Uint8Array.of(0xff, marker, length >> 8, length & 0xff), ...data];
}

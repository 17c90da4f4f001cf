import type { ByteReader } from '../bytes';
import { damaged, truncated } from '../refusal';
import { MARKER, markerAfterFill } from './segments';

/** Passes `count` units, the first being number `first`, in the bits from `start` to `end`. Returns where it stopped. */
export type Walk = (data: DataView, start: number, end: number, first: number, count: number) => number;

export interface Scan {
  /** The scan's header, as it is to be written. */
  readonly header: Buffer;
  readonly units: number;
  readonly walk: Walk;
}

/** A walk checks for the end once a unit, and a unit is shorter than this. */
const OVERRUN = 4096;

/** Reads the compressed data of scans, and keeps of each restart interval only the bytes that its units use. */
export class ScanData {
  /** A copy of the file, in which each interval in turn has its escapes taken out. */
  readonly #plain: Buffer;
  readonly #view: DataView;

  constructor(private readonly reader: ByteReader) {
    this.#plain = Buffer.alloc(reader.bytes.length + OVERRUN);
    this.#plain.set(reader.bytes);
    this.#view = new DataView(this.#plain.buffer, this.#plain.byteOffset, this.#plain.length);
  }

  /** Closes the gaps in place, in the part of the file that has been read. */
  trim({ units, walk }: Scan, restartInterval: number): Buffer {
    const { reader } = this;
    const file = reader.bytes;
    const scanStart = reader.offset;
    const interval = restartInterval || units;
    let kept = scanStart;
    for (let first = 0; first < units; first += interval) {
      if (first > 0) {
        const restart = MARKER.firstRestart + ((first / interval - 1) % 8);
        if (markerAfterFill(reader) !== restart) throw damaged('missing restart marker');
        file[kept++] = 0xff;
        file[kept++] = restart;
      }
      const start = reader.offset;
      const plainEnd = this.#unescapeToMarker();
      const usedEnd = Math.ceil(
        walk(this.#view, start * 8, plainEnd * 8, first, Math.min(interval, units - first)) / 8,
      );
      const end = usedEnd === plainEnd ? reader.offset : escapedEnd(file, start, usedEnd - start);
      if (kept !== start) file.copyWithin(kept, start, end);
      kept += end - start;
    }
    return file.subarray(scanStart, kept);
  }

  /** Turns each FF 00 into FF and leaves the reader at the next marker. Returns where the plain bytes end. */
  #unescapeToMarker(): number {
    const file = this.reader.bytes;
    let from = this.reader.offset;
    let to = from;
    for (;;) {
      const at = file.indexOf(0xff, from);
      if (at < 0) throw truncated();
      if (to !== from) this.#plain.copyWithin(to, from, at + 1);
      to += at - from;
      if (file[at + 1] !== 0) {
        this.reader.offset = at;
        return to;
      }
      to++;
      from = at + 2;
    }
  }
}

function escapedEnd(file: Buffer, start: number, plainLength: number): number {
  let end = start + plainLength;
  for (let at = file.indexOf(0xff, start); at >= 0 && at < end; at = file.indexOf(0xff, at + 2)) end++;
  return end;
}

import { checkSize } from '../limits';
import type { Size } from '../picture';
import { damaged, unsupported } from '../refusal';
import { MARKER } from './segments';

export const COEFFICIENTS = 64;
export const NOT_SENT = -1;

export interface Component {
  readonly id: number;
  /** Blocks in one interleaved unit, across and down. */
  readonly across: number;
  readonly down: number;
  readonly quantisationTable: number;
  /** Blocks in a scan of this component alone. */
  readonly blocks: number;
  /** For each coefficient, the lowest bit that the scans so far have sent. */
  readonly sentDownTo: Int8Array;
  /** For a progressive picture, 64 bits a block: which coefficients are no longer zero. */
  nonZero?: Int32Array;
}

export interface Frame extends Size {
  readonly progressive: boolean;
  readonly components: readonly Component[];
  /** Units in an interleaved scan. */
  readonly units: number;
}

export function isFrameMarker(marker: number): boolean {
  return marker >> 4 === 0xc && marker !== MARKER.huffmanTables;
}

export function readFrame(marker: number, data: Buffer): Frame {
  if (marker > MARKER.progressive) throw unsupported(marker > 0xc8 ? 'arithmetic JPEG' : 'lossless JPEG');
  const count = data[5] ?? 0;
  if (![1, 3, 4].includes(count) || data.length !== 6 + 3 * count) throw damaged('invalid frame header');
  if (data[0] !== 8) throw data[0] === 12 ? unsupported('12-bit JPEG') : damaged('invalid frame header');
  const size = { height: data.readUInt16BE(1), width: data.readUInt16BE(3) };
  checkSize(size);

  const declared = Array.from({ length: count }, (_, index) => {
    const [id = 0, sampling = 0, quantisationTable = 0] = data.subarray(6 + 3 * index);
    return { id, across: sampling >> 4, down: sampling & 0x0f, quantisationTable };
  });
  if (declared.some(({ across, down }) => across < 1 || across > 4 || down < 1 || down > 4)) {
    throw damaged('invalid sampling');
  }
  const unitWidth = 8 * Math.max(...declared.map((component) => component.across));
  const unitHeight = 8 * Math.max(...declared.map((component) => component.down));
  const cover = (across: number, down: number) =>
    Math.ceil((size.width * across) / unitWidth) * Math.ceil((size.height * down) / unitHeight);
  const components = declared.map((component) => ({
    ...component,
    blocks: cover(component.across, component.down),
    sentDownTo: new Int8Array(COEFFICIENTS).fill(NOT_SENT),
  }));
  return { ...size, progressive: marker === MARKER.progressive, components, units: cover(1, 1) };
}

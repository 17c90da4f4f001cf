import { checkSize } from '../limits';
import type { Size } from '../picture';
import { damaged, unsupported } from '../refusal';
import type { Chunk } from './chunks';

export const COLOUR_TYPE = { grey: 0, rgb: 2, indexed: 3, greyAlpha: 4, rgba: 6 } as const;

const LAYOUTS = new Map<number, { channels: number; depths: number[] }>([
  [COLOUR_TYPE.grey, { channels: 1, depths: [1, 2, 4, 8, 16] }],
  [COLOUR_TYPE.rgb, { channels: 3, depths: [8, 16] }],
  [COLOUR_TYPE.indexed, { channels: 1, depths: [1, 2, 4, 8] }],
  [COLOUR_TYPE.greyAlpha, { channels: 2, depths: [8, 16] }],
  [COLOUR_TYPE.rgba, { channels: 4, depths: [8, 16] }],
]);

export interface Header extends Size {
  readonly data: Buffer;
  readonly depth: number;
  readonly colourType: number;
  readonly channels: number;
  readonly interlaced: boolean;
}

export function readHeader(first: Chunk | undefined): Header {
  if (first?.type === 'CgBI') throw unsupported('Apple CgBI');
  if (first?.type !== 'IHDR' || first.data.length !== 13) throw damaged('no PNG header');
  const { data } = first;
  const size = { width: data.readUInt32BE(0), height: data.readUInt32BE(4) };
  checkSize(size);
  const [depth = 0, colourType = 0, compression, filter, interlace = 0] = data.subarray(8);
  const layout = LAYOUTS.get(colourType);
  if (!layout?.depths.includes(depth)) throw damaged('invalid colour type or depth');
  if (compression !== 0 || filter !== 0 || interlace > 1) throw damaged('unknown PNG method');
  return { ...size, data, depth, colourType, channels: layout.channels, interlaced: interlace === 1 };
}

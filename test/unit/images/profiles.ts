import { inspect } from './inspect';
import { be, bytes, fixture } from './support';

type Tag = [name: string, data: Buffer];

export const SRGB = inspect(fixture('accept/icc.webp'), 'webp').profile!;
export const WHITE_POINT: Tag = ['wtpt', bytes('XYZ ', Buffer.alloc(16))];

export function profileOf(...tags: Tag[]) {
  let end = 132 + 12 * tags.length;
  const table = tags.map(([name, data]) => bytes(name, be((end += data.length) - data.length, 4), be(data.length, 4)));
  return bytes(be(end, 4), SRGB.subarray(4, 128), be(tags.length, 4), ...table, ...tags.map(([, data]) => data));
}

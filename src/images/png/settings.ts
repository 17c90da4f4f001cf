import { deflateSync, inflateSync } from 'node:zlib';
import { latin1 } from '../bytes';
import { orientationOnly } from '../exif';
import { cleanProfile } from '../icc';
import { LIMITS } from '../limits';
import { damaged } from '../refusal';
import { type Chunk, writeChunk } from './chunks';
import { COLOUR_TYPE, type Header } from './header';

const FIXED_LENGTHS = new Map([
  ['gAMA', 4],
  ['cHRM', 32],
  ['sRGB', 1],
  ['cICP', 4],
  ['mDCV', 24],
  ['cLLI', 8],
  ['pHYs', 9],
]);

/** Writes the chunks that say how pixels are shown: the first of each kind, and only at its proper length. */
export function cleanSettings(chunks: readonly Chunk[], header: Header): Uint8Array[] {
  const parts: Uint8Array[] = [];
  const seen = new Set<string>();
  let paletteEntries = 0;
  for (const chunk of chunks) {
    if (seen.has(chunk.type)) continue;
    seen.add(chunk.type);
    const data = cleanSetting(chunk, header, paletteEntries);
    if (data === undefined) continue;
    if (chunk.type === 'PLTE') paletteEntries = data.length / 3;
    parts.push(...writeChunk(chunk.type, data));
  }
  if (header.colourType === COLOUR_TYPE.indexed && paletteEntries === 0) throw damaged('no palette');
  return parts;
}

function cleanSetting({ type, data }: Chunk, header: Header, paletteEntries: number): Buffer | undefined {
  const indexed = header.colourType === COLOUR_TYPE.indexed;
  const colourChannels = header.channels < 3 ? 1 : 3;
  const keepIf = (proper: boolean) => (proper ? data : undefined);
  switch (type) {
    case 'PLTE':
      return indexed ? cleanPalette(data, header.depth) : undefined;
    case 'tRNS':
      if (indexed) return keepIf(data.length > 0 && data.length <= paletteEntries);
      return keepIf(header.channels === colourChannels && data.length === 2 * colourChannels);
    case 'bKGD':
      return keepIf(data.length === (indexed ? 1 : 2 * colourChannels));
    case 'sBIT':
      return keepIf(data.length === (indexed ? 3 : header.channels));
    case 'iCCP':
      return cleanCompressedProfile(data);
    case 'eXIf':
      return orientationOnly(data);
    default:
      return keepIf(data.length === FIXED_LENGTHS.get(type));
  }
}

function cleanPalette(data: Buffer, depth: number): Buffer {
  if (data.length % 3 !== 0 || data.length > 3 * 256) throw damaged('wrong palette length');
  return data.subarray(0, 3 * 2 ** depth);
}

function cleanCompressedProfile(data: Buffer): Buffer | undefined {
  let inflated: Buffer;
  try {
    // The stream follows a free-text name, its terminator and one byte for the method.
    inflated = inflateSync(data.subarray(data.indexOf(0) + 2), { maxOutputLength: LIMITS.profileBytes });
  } catch {
    return undefined;
  }
  const profile = cleanProfile(inflated);
  return profile && Buffer.concat([latin1('ICC Profile\0\0'), deflateSync(profile)]);
}

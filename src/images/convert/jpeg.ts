import { defaultOptions } from '@jsquash/jpeg/meta.js';
import { profileSegments } from '../jpeg/metadata';
import type { Bitmap } from './bitmap';
import type { Codecs } from './codecs';

/** A progressive file is 3% smaller, and takes twice as long to make. */
const OPTIONS = { ...defaultOptions, quality: 85, progressive: false };
/** The start marker, and the JFIF segment that has to follow it. */
const OPENING_LENGTH = 20;

export async function jpegOf({ pixels, width, height, profile }: Bitmap, codecs: Codecs): Promise<Buffer> {
  const start = (await import('@jsquash/jpeg/codec/enc/mozjpeg_enc.js')).default as unknown as (options: {
    wasmBinary: Uint8Array;
  }) => Promise<{ encode(pixels: Uint8Array, width: number, height: number, options: object): Uint8Array }>;
  const jpeg = (await start({ wasmBinary: codecs.wasm('jpeg.wasm') })).encode(pixels, width, height, OPTIONS);
  const segments = profile ? profileSegments(profile) : [];
  return Buffer.concat([jpeg.subarray(0, OPENING_LENGTH), ...segments, jpeg.subarray(OPENING_LENGTH)]);
}

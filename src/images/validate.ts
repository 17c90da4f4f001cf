import { join } from './bytes';
import { cleanGif } from './gif/clean';
import { cleanJpeg } from './jpeg/clean';
import type { ImageFormat, Picture } from './picture';
import { cleanPng } from './png/clean';
import { sniffFormat } from './sniff';
import { cleanWebp } from './webp/clean';

export type { ImageFormat } from './picture';
export { ImageRefused, type RefusalCode } from './refusal';

declare const validated: unique symbol;

/** A picture that is fit to be public. Only `validateImage` makes one. */
export interface ValidImage {
  readonly [validated]: true;
  readonly bytes: Uint8Array;
  readonly format: ImageFormat;
  /** In stored pixels, before any EXIF rotation. */
  readonly width: number;
  readonly height: number;
}

const CLEANERS: Record<ImageFormat, (file: Buffer) => Picture | Promise<Picture>> = {
  png: cleanPng,
  jpeg: cleanJpeg,
  gif: cleanGif,
  webp: cleanWebp,
};

/** Rebuilds a picture from the parts that draw it, without re-encoding. Rejects with `ImageRefused`. */
export async function validateImage(bytes: Uint8Array): Promise<ValidImage> {
  // A copy, so that what was checked cannot change while this waits.
  const file = Buffer.from(bytes);
  const format = sniffFormat(file);
  const { parts, width, height } = await CLEANERS[format](file);
  return { bytes: join(parts), format, width, height } as ValidImage;
}

import * as l10n from '@vscode/l10n';
import type { Size } from './picture';
import { damaged, ImageRefused, tooComplex } from './refusal';

export const LIMITS = {
  /** The largest phone sensors give 200 million. */
  pixels: 250_000_000,
  frames: 10_000,
  /** Five minutes of full-screen 1080p frames, at ten a second. */
  animationPixels: 6_500_000_000,
  /** Chunks, segments, tables or extensions. A 30 MiB PNG written in 1 KiB chunks has about 30,000. */
  pieces: 200_000,
  /** Encoders write about ten, and each one costs a pass over the picture. */
  jpegScans: 100,
  pngInflatedBytes: 2 ** 30,
  /** Printer profiles, the largest in use, reach 3.5 MB. */
  profileBytes: 4 * 2 ** 20,
} as const;

export function checkSize({ width, height }: Size): void {
  if (width === 0 || height === 0) throw damaged('zero width or height');
  if (width * height > LIMITS.pixels) {
    throw new ImageRefused(
      'image.too-large',
      l10n.t(
        'The image is {0} × {1} pixels, over the limit of {2} megapixels. Scale it down.',
        width,
        height,
        LIMITS.pixels / 1e6,
      ),
    );
  }
}

export function checkPieceCount(count: number): void {
  if (count > LIMITS.pieces) throw tooComplex('too many pieces');
}

export interface FrameBox extends Size {
  readonly left: number;
  readonly top: number;
}

/** Holds the frames of one picture to its canvas and to the limits. */
export class FrameTally {
  count = 0;
  #pixels = 0;

  constructor(private readonly canvas: Size) {}

  add(frame: FrameBox): void {
    checkSize(frame);
    if (frame.left + frame.width > this.canvas.width || frame.top + frame.height > this.canvas.height) {
      throw damaged('frame outside the canvas');
    }
    if (++this.count > LIMITS.frames) {
      throw new ImageRefused(
        'image.too-large',
        l10n.t('The animation has more than {0} frames. Shorten it.', LIMITS.frames),
      );
    }
    this.#pixels += frame.width * frame.height;
    if (this.#pixels > LIMITS.animationPixels) throw tooComplex('too many pixels in all frames');
  }
}

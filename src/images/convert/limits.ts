import * as l10n from '@vscode/l10n';
import { ImageRefused } from '../refusal';

export const CONVERSION_LIMITS = {
  /** A phone's full-size mode gives 48 or 50 million. Decoding takes about 12 bytes of memory for each. */
  pixels: 64_000_000,
  /** JPEG holds no more than 65,500. */
  side: 32_768,
  /** A larger picture is halved, which keeps a photo under 10 MB. */
  keptPixels: 16_000_000,
  seconds: 60,
} as const;

export const tooManyPixels = () =>
  new ImageRefused(
    'image.too-large',
    l10n.t(
      'The image is too large to convert: the limit is {0} megapixels, and {1} pixels a side. Scale it down, or export it as JPEG or PNG.',
      CONVERSION_LIMITS.pixels / 1e6,
      CONVERSION_LIMITS.side,
    ),
  );

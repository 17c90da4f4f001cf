import { otherFormatOf } from '../sniff';

export type RasterFormat = 'HEIC' | 'AVIF' | 'BMP';
export type ConvertedFormat = RasterFormat | 'SVG';

const ENDINGS: Record<ConvertedFormat, RegExp> = {
  SVG: /\.svg$/i,
  HEIC: /\.(heic|heif|hif)$/i,
  AVIF: /\.avif$/i,
  BMP: /\.bmp$/i,
};

export const isConvertedFormat = (name: string | undefined): name is ConvertedFormat =>
  name !== undefined && Object.hasOwn(ENDINGS, name);

/** The format to convert a file from. Its name and its first bytes must agree, or no decoder ever sees it. */
export function convertedFormatOf(name: string, file: Buffer): ConvertedFormat | undefined {
  const claimed = otherFormatOf(file);
  // A long licence can come before the root element, which the SVG reader checks in any case.
  const format = claimed === 'XML' ? 'SVG' : claimed;
  return isConvertedFormat(format) && ENDINGS[format].test(name) ? format : undefined;
}

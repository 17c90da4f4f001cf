import * as l10n from '@vscode/l10n';
import { FAMILY } from '../../diagram/font';
import type { SvgDrawing } from '../../diagram/protocol';
import type { Raster } from '../../images/convert/convert';
import type { ConvertedFormat } from '../../images/convert/formats';
import { checkHeader } from '../../images/convert/header';
import { readSvg } from '../../images/svg/read';
import { svgDrawingOf } from './svg-drawing';

/** What is known of a file that is converted, before anything has been decoded or drawn. */
export interface Notes {
  /** The text that it shows. */
  words?: string;
  /** What the converted picture will lack. */
  warning?: string;
}

/** What a host is given to decode or to draw. */
export type Original = Raster | SvgDrawing;

/** Rejects with `ImageRefused`. */
export async function readOriginal(format: ConvertedFormat, bytes: Buffer): Promise<Notes & { original: Original }> {
  if (format !== 'SVG') {
    const { isAnimated } = checkHeader(format, bytes);
    const warning = l10n.t('Only one frame of this animation is sent. To keep it moving, export it as GIF or WebP.');
    return { original: { format, bytes }, warning: isAnimated ? warning : undefined };
  }
  const svg = await readSvg(bytes, FAMILY);
  const warning = l10n.t('The SVG links to pictures or shapes outside itself, which are left out. Embed them in it.');
  return { original: svgDrawingOf(svg), words: svg.words, warning: svg.hasOutsideParts ? warning : undefined };
}

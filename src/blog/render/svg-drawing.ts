import * as l10n from '@vscode/l10n';
import { COLUMN_PX, MAX_CANVAS_PIXELS, MAX_CANVAS_SIDE } from '../../diagram/limits';
import type { Reply, SvgDrawing } from '../../diagram/protocol';
import { wordsFor } from '../../diagram/wording';
import type { Svg } from '../../images/svg/read';
import { naturalSize, resized } from '../../images/svg/size';
import { markupOf } from '../../images/svg/tree';
import { ImageRefused } from '../../images/validate';

const DENSITY = 2;
/** A narrower picture is an icon or a logo if it has no text, and a badge if it is also lower than this. */
const [LEAST_FRAMED_PX, BADGE_PX] = [320, 60];
/** These leave room for the padding of a ground. */
const [MOST_SIDE, MOST_PIXELS] = [MAX_CANVAS_SIDE - 100, 0.95 * MAX_CANVAS_PIXELS];

/**
 * Velog shows a picture pixel for pixel, up to the width of its column. So a drawing that is narrower than the column
 * can be both sharp and of its own size only in a frame of the column's width.
 */
export function svgDrawingOf({ root, words }: Svg): SvgDrawing {
  const natural = naturalSize(root, COLUMN_PX);
  const isSmall = natural.width < LEAST_FRAMED_PX && (words.trim() === '' || natural.height < BADGE_PX);
  const frame = isSmall ? natural.width : Math.max(natural.width, COLUMN_PX);
  const scale = Math.min(
    isSmall ? 1 : DENSITY,
    MOST_SIDE / Math.max(frame, natural.height),
    Math.sqrt(MOST_PIXELS / frame / natural.height),
  );
  if (!(Math.round(scale * frame) >= Math.min(Math.floor(frame), COLUMN_PX))) {
    throw new ImageRefused(
      'image.too-large',
      l10n.t("The SVG is too tall: in Velog's column it would be over {0} px. Split it.", MOST_SIDE),
    );
  }
  const pixelsOf = (length: number) => Math.max(1, Math.round(length * scale));
  const size = { width: pixelsOf(natural.width), height: pixelsOf(natural.height) };
  return { kind: 'svg', markup: markupOf(resized(root, natural, size)), ...size, frameWidth: pixelsOf(frame) };
}

/** The PNG in a host's reply. Throws `ImageRefused` unless the whole picture was drawn. */
export function pngIn(reply: Reply): Uint8Array {
  const refused = (message: string) => new ImageRefused('image.unsupported', message);
  if (reply.kind !== 'drawn')
    throw refused(l10n.t('It could not be drawn: {0}', reply.kind === 'failed' ? reply.reason : reply.kind));
  if (reply.remarks?.some(({ code }) => code === 'NEEDS_BROWSER')) {
    throw refused(
      l10n.t(
        'The command line cannot draw a WebP picture in an SVG, or a label that holds a table, a picture or math. Save the post from VS Code, or export the drawing as PNG.',
      ),
    );
  }
  const [finding] = reply.findings;
  if (finding?.kind === 'blank') throw refused(l10n.t('The SVG shows nothing. Export it again.'));
  if (finding) throw refused(wordsFor(finding, { nodes: [] }));
  return Buffer.from(reply.pngBase64, 'base64');
}

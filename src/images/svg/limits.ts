import * as l10n from '@vscode/l10n';
import { ImageRefused } from '../refusal';

export const SVG_LIMITS = {
  elements: 100_000,
  /** With each `<use>` counted as all that it shows. */
  shownElements: 500_000,
  depth: 200,
  /** An SVG as a picture inside an SVG, and so on. */
  nesting: 3,
  /** Characters that a document's own entities may add. */
  entityCharacters: 1_000_000,
} as const;

export const tooIntricate = (detail: string) =>
  new ImageRefused(
    'image.too-complex',
    l10n.t(
      'The SVG is too intricate to draw: the limits are {0} elements, {1} with its copies, and {2} levels. Export it as PNG.',
      ...[SVG_LIMITS.elements, SVG_LIMITS.shownElements, SVG_LIMITS.depth],
    ),
    detail,
  );

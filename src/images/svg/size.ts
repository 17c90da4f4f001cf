import * as l10n from '@vscode/l10n';
import type { Size } from '../picture';
import { ImageRefused } from '../refusal';
import { declaredIn } from './css';
import type { Tag } from './tree';

const PIXELS_IN: Record<string, number | undefined> = {
  ...{ '': 1, px: 1, pt: 4 / 3, pc: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, q: 96 / 101.6 },
  ...{ em: 16, rem: 16, ex: 8 },
};

/** Nothing for a percentage, which says no more than an absent length. */
function pixelsOf(length = ''): number | undefined {
  const [, number, unit = ''] = /^\+?([\d.]{1,30}(?:e[+-]?\d+)?)([a-z]*)$/.exec(length.trim().toLowerCase()) ?? [];
  const pixels = Number(number) * (PIXELS_IN[unit] ?? NaN);
  return pixels > 0 && Number.isFinite(pixels) ? pixels : undefined;
}

function viewOf({ attributes }: Tag): Size | undefined {
  const numbers = (attributes.get('viewBox') ?? '').trim().split(/[\s,]+/);
  const [, , width = 0, height = 0] = numbers.map(Number);
  return numbers.length === 4 && Math.min(width, height) > 0 && Number.isFinite(width * height)
    ? { width, height }
    : undefined;
}

/** In CSS pixels, as a browser shows it in a column of the width `column`. */
export function naturalSize(root: Tag, column: number): Size {
  const { attributes } = root;
  const styled = (property: string) => pixelsOf(declaredIn(attributes.get('style'), property));
  const [width, height] = ['width', 'height'].map((side) => pixelsOf(attributes.get(side)) ?? styled(side));
  if (width !== undefined && height !== undefined) return { width, height };
  const view = viewOf(root);
  if (!view) {
    throw new ImageRefused(
      'image.damaged',
      l10n.t('The SVG has no size. Give it a viewBox, or a width and a height.'),
      'no size',
    );
  }
  // Mermaid gives its size as the most that it may take.
  const shown = width ?? (height === undefined ? (styled('max-width') ?? column) : (height * view.width) / view.height);
  return { width: shown, height: (shown * view.height) / view.width };
}

/** The same picture, filling `pixels`. */
export function resized(root: Tag, natural: Size, pixels: Size): Tag {
  const attributes = new Map(root.attributes);
  if (!viewOf(root)) attributes.set('viewBox', `0 0 ${natural.width} ${natural.height}`);
  const style = (attributes.get('style') ?? '')
    .split(';')
    .filter((each) => !/^\s*(m..-)?(width|height)\s*:/.test(each));
  attributes.set('style', style.join(';')).set('width', String(pixels.width)).set('height', String(pixels.height));
  return { ...root, attributes };
}

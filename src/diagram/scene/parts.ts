import { TAG_PADDING, TILE, TILE_GAP, type Card, type Chip, type Label } from '../cards';
import type { NodeSpec, PlaneSpec } from '../description';
import { at, clamp, middleOf, type Box, type Point } from '../geometry';
import type { Frame } from '../layout/layout';
import { emblemShapes, toneOf } from './emblem';
import type { Palette } from './palette';
import { textShapes, type Shape, type Stroke } from './shapes';

const HEAD = { length: 8.5, width: 4.2 };

/** A stacked card is centred, unless `isFlush`: a badge takes the top right, and then the icon looks right at the left. */
export function cardShapes(node: NodeSpec, card: Card, box: Box, palette: Palette, isFlush: boolean): Shape[] {
  const { fit, title, sub, tag, head } = card;
  const shades = palette.shades(toneOf(node));
  const isTinted = !node.icon && node.icon_tone !== undefined;
  const shapes: Shape[] = [
    { kind: 'box', box: { ...box, y: box.y + 2 }, radius: 11, fill: palette.shadow },
    {
      kind: 'box',
      box,
      radius: 10,
      fill: isTinted ? shades.tile : palette.card,
      stroke: { colour: isTinted ? shades.edge : palette.border, width: 1 },
    },
  ];
  const isBeside = node.icon !== undefined && !fit.isStacked;
  const isCentred = !isBeside && !(tag && head.h === 0) && !(isFlush && fit.isStacked && node.icon);
  const textHeight = title.h + (sub?.h ?? 0);
  const body = Math.max(textHeight, isBeside ? TILE : 0);
  const slack = box.h - head.h - body;
  // Icons line up along a row, whatever is under them.
  const top = box.y + (fit.isStacked && node.icon && slack < 64 ? Math.min(slack / 2, 11) : slack / 2);
  // A bar across the picture keeps its words in the middle.
  const left = box.w - card.need.w > 140 ? box.x + (box.w - card.need.w) / 2 + fit.padding : box.x + fit.padding;

  if (node.icon) {
    const tile = {
      x: isCentred ? middleOf(box, 0) - TILE / 2 : left,
      y: isBeside ? top + head.h + (body - TILE) / 2 : top,
      w: TILE,
      h: TILE,
    };
    shapes.push(...emblemShapes(node, tile, palette));
  }
  const x = isCentred ? middleOf(box, 0) : left + (isBeside ? TILE + TILE_GAP.beside : 0);
  const y = top + head.h + (body - textHeight) / 2;
  const align = isCentred ? 'center' : 'left';
  shapes.push(
    ...textShapes(title, [x, y], palette.ink, align),
    ...textShapes(sub, [x, y + title.h], palette.muted, align),
  );
  if (tag) {
    const tone = node.tag_tone === undefined ? shades : palette.shades(node.tag_tone);
    const [w, h] = [tag.w + TAG_PADDING.w, tag.h + TAG_PADDING.h];
    const badge = { x: box.x + box.w - w - 7, y: box.y + clamp(top - box.y, 3, 7), w, h };
    shapes.push({ kind: 'box', box: badge, radius: 6, fill: tone.tile });
    shapes.push(...textShapes(tag, [middleOf(badge, 0), badge.y + TAG_PADDING.h / 2], tone.text, 'center'));
  }
  return shapes;
}

export function frameShape({ cluster, box }: Frame, palette: Palette): Shape {
  const { wash, edge } = palette.shades(cluster.spec.tone ?? 'slate');
  return { kind: 'box', box, radius: 14, fill: wash, stroke: { colour: edge, width: 1 } };
}

export function chipShapes({ cluster, chip: box }: Frame, { name, sub }: Chip, palette: Palette): Shape[] {
  const { tile, edge, text } = palette.shades(cluster.spec.tone ?? 'slate');
  const top = box.y + (box.h - name.h - (sub?.h ?? 0)) / 2;
  return [
    { kind: 'box', box, radius: 8, fill: tile, stroke: { colour: edge, width: 1 } },
    ...textShapes(name, [middleOf(box, 0), top], text, 'center'),
    ...textShapes(sub, [middleOf(box, 0), top + name.h], palette.muted, 'center'),
  ];
}

export function strokeOf({ color, dash = '' }: PlaneSpec, palette: Palette): Stroke {
  const lengths = dash
    .split(/[\s,]+/)
    .map(Number)
    .filter((length) => length > 0);
  return { colour: palette.shades(color).line, width: 1.5, dash: lengths.map((length) => clamp(length, 1, 40)) };
}

export function arrowShapes(points: readonly Point[], stroke: Stroke): Shape[] {
  const [[x1, y1], [x2, y2]] = [at(points, -2), at(points, -1)];
  const length = Math.hypot(x2 - x1, y2 - y1) || 1;
  const [dx, dy] = [(x2 - x1) / length, (y2 - y1) / length];
  const behind = (back: number, aside = 0): Point => [x2 - dx * back - dy * aside, y2 - dy * back + dx * aside];
  return [
    { kind: 'line', points: [...points.slice(0, -1), behind(Math.min(length, HEAD.length))], radius: 8, stroke },
    {
      kind: 'line',
      points: [behind(0.5), behind(HEAD.length + 0.5, HEAD.width), behind(HEAD.length + 0.5, -HEAD.width)],
      radius: 0,
      fill: stroke.colour,
    },
  ];
}

export function labelShapes({ text }: Label, box: Box, plane: PlaneSpec, ground: string, palette: Palette): Shape[] {
  return [
    { kind: 'box', box, radius: 6, fill: ground },
    ...textShapes(text, [middleOf(box, 0), box.y + (box.h - text.h) / 2], palette.shades(plane.color).text, 'center'),
  ];
}

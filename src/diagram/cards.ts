import type { GroupSpec, NodeSpec } from './description';
import { at, type Size } from './geometry';
import type { Graph, Link } from './graph';
import { FONTS, wrap, wrapIfAny, type Font, type Measure, type TextBlock } from './text';

/** How much room the parts take. A narrower fit is tried when the picture would be too wide to read. */
export interface Fit {
  /** The icon is above the text, not beside it. */
  isStacked: boolean;
  textWidth: number;
  widestWord: number;
  labelWidth: number;
  minWidth: number;
  padding: number;
}

export const FITS = {
  roomy: { isStacked: false, textWidth: 150, widestWord: 200, labelWidth: 150, minWidth: 116, padding: 12 },
  stacked: { isStacked: true, textWidth: 112, widestWord: 150, labelWidth: 96, minWidth: 104, padding: 12 },
  snug: { isStacked: true, textWidth: 94, widestWord: 124, labelWidth: 80, minWidth: 88, padding: 10 },
  tight: { isStacked: true, textWidth: 76, widestWord: 104, labelWidth: 64, minWidth: 76, padding: 9 },
  exact: { isStacked: true, textWidth: 220, widestWord: 220, labelWidth: 130, minWidth: 126, padding: 10 },
} satisfies Record<string, Fit>;

export const TILE = 30;
export const TILE_GAP = { beside: 10, above: 6 };
export const TAG_PADDING = { w: 12, h: 4 };
const CHIP_PADDING = { w: 16, h: 6 };
const LABEL_PADDING = { w: 10, h: 4 };

export interface Card extends Size {
  fit: Fit;
  title: TextBlock;
  sub?: TextBlock;
  tag?: TextBlock;
  /** The row above the text, for a stacked icon or a badge. */
  head: Size;
  /** The least room that the content takes. */
  need: Size;
  /** The author's width cuts a word in two. */
  isSqueezed: boolean;
}

export interface Label extends Size {
  text: TextBlock;
}

export interface Chip extends Size {
  name: TextBlock;
  sub?: TextBlock;
}

/** Every part of a graph, measured. Labels and chips are by the index of their edge and group. */
export interface Sizes {
  fit: Fit;
  cards: Card[];
  labels: Map<number, Label>;
  chips: Map<number, Chip>;
}

/** `isSpacious` tells the links whose labels need not be narrow, since they do not lie between two columns. */
export function sizesOf(graph: Graph, fit: Fit, measure: Measure, isSpacious?: (link: Link) => boolean): Sizes {
  const labels = new Map<number, Label>();
  for (const link of graph.links) {
    const width = isSpacious?.(link) ? Math.max(fit.labelWidth, 120) : fit.labelWidth;
    const text = wrapIfAny(measure, link.spec.label, {
      font: FONTS.small,
      width,
      widestWord: Math.max(width, fit.widestWord),
    });
    if (text) labels.set(link.index, { text, w: text.w + LABEL_PADDING.w, h: text.h + LABEL_PADDING.h });
  }
  const cards = graph.nodes.map((node) => cardOf(node, fit, measure));
  return {
    fit,
    cards: fit === FITS.exact ? cards : evened(cards, fit === FITS.tight ? 1 : 1.15),
    labels,
    chips: new Map(graph.clusters.map(({ index, spec }) => [index, chipOf(spec, fit, measure)])),
  };
}

function cardOf(node: NodeSpec, fit: Fit, measure: Measure): Card {
  const isExact = fit === FITS.exact;
  const given: Partial<Size> = isExact || fit === FITS.roomy ? node : {};
  const beside = node.icon && !fit.isStacked ? TILE + TILE_GAP.beside : 0;
  const room = given.w === undefined ? 0 : given.w - 2 * fit.padding - beside;
  const wrapping = (font: Font) =>
    isExact && room > 0
      ? { font, width: room }
      : { font, width: Math.max(room, fit.textWidth), widestWord: Math.max(room, fit.widestWord) };
  const title = wrap(measure, node.title, wrapping(FONTS.title));
  const sub = wrapIfAny(measure, node.sub, wrapping(FONTS.small));
  const tag = wrapIfAny(measure, node.tag, { font: FONTS.smallBold, width: fit.widestWord });

  const badge = tag ? { w: tag.w + TAG_PADDING.w, h: tag.h + TAG_PADDING.h } : { w: 0, h: 0 };
  const above = node.icon && fit.isStacked ? TILE : 0;
  const isBadgeInLine = !fit.isStacked && badge.w < 72;
  const head = isBadgeInLine
    ? { w: 0, h: 0 }
    : { w: above + badge.w + (above && tag ? 6 : 0), h: above || tag ? Math.max(above, badge.h) + TILE_GAP.above : 0 };
  const text = {
    w: Math.max(title.w + (isBadgeInLine && tag ? badge.w + 10 : 0), sub?.w ?? 0),
    h: title.h + (sub?.h ?? 0),
  };
  const content = { w: Math.max(head.w, beside + text.w), h: head.h + Math.max(beside && TILE, text.h) };
  const need = { w: content.w + 2 * fit.padding, h: content.h + 8 };
  const parts = { fit, title, sub, tag, head, need, isSqueezed: isExact && room > 0 && (title.isCut || !!sub?.isCut) };
  // An author who places cards by hand counts on these sizes.
  if (isExact) {
    const usual = sub ? 84 : node.icon ? 76 : 54;
    return { ...parts, w: given.w ?? Math.max(fit.minWidth, need.w), h: given.h ?? Math.max(usual, need.h + 6) };
  }
  return { ...parts, w: Math.max(given.w ?? fit.minWidth, need.w), h: Math.max(given.h ?? 44, content.h + 22) };
}

/** Cards of nearly the same size look like a mistake, so most get one size. */
function evened(cards: Card[], widening: number): Card[] {
  const common = (values: number[], stretch: number) => {
    const sorted = values.toSorted((a, b) => a - b);
    const median = at(sorted, (sorted.length - 1) >> 1);
    return sorted.findLast((value) => value <= median * stretch) ?? median;
  };
  const [w, h] = [
    common(
      cards.map((card) => card.w),
      widening,
    ),
    common(
      cards.map((card) => card.h),
      1.3,
    ),
  ];
  return cards.map((card) => ({ ...card, w: Math.max(w, card.w), h: Math.max(h, card.h) }));
}

function chipOf(group: GroupSpec, fit: Fit, measure: Measure): Chip {
  const width = fit.widestWord + 20;
  const name = wrap(measure, group.name, { font: FONTS.smallBold, width });
  const sub = wrapIfAny(measure, group.sub, { font: FONTS.small, width });
  return { name, sub, w: Math.max(name.w, sub?.w ?? 0) + CHIP_PADDING.w, h: name.h + (sub?.h ?? 0) + CHIP_PADDING.h };
}

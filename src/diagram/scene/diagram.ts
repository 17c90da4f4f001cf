import { audit } from '../audit';
import type { Diagram, PlaneSpec } from '../description';
import type { Finding } from '../findings';
import { at, boxAt, contains, grown, middleOf, type Box, type Point } from '../geometry';
import { idOf } from '../graph';
import { arrange } from '../layout/arrange';
import { extentOf, moved, type Layout } from '../layout/layout';
import { COLUMN_PX, densityFor, MARGIN } from '../limits';
import type { Drawn } from '../protocol';
import { FONTS, plainText, wrap, wrapIfAny, type Measure } from '../text';
import { unknownIcons } from './emblem';
import { groundShape, MARK, paletteOf, type Palette } from './palette';
import { arrowShapes, cardShapes, chipShapes, frameShape, labelShapes, strokeOf } from './parts';
import { textShapes, type Scene, type Shape } from './shapes';

const SMALLEST_WIDTH = 640;
const LEGEND_ROW = 22;

export interface DiagramScene extends Scene {
  findings: Finding[];
  layout: NonNullable<Drawn['layout']>;
}

/** A description as shapes, with its audit and a record of where everything is. */
export function diagramScene(diagram: Diagram, measure: Measure): DiagramScene {
  const palette = paletteOf(diagram.theme);
  const { graph, layout: loose, findings } = arrange(diagram, measure);
  const extent = extentOf(loose);
  // Every picture fills Velog's column, and a small one is enlarged toward the size of the text around it.
  const isExact = diagram.layout === 'exact';
  const w = Math.max(isExact || extent.h > 420 ? COLUMN_PX : SMALLEST_WIDTH, Math.ceil(extent.w) + 2 * MARGIN);
  const width = w - 2 * MARGIN;
  const title = wrap(measure, diagram.title, {
    font: { px: Math.round((18 * Math.min(w, 1600)) / COLUMN_PX), isBold: true },
    width,
  });
  const subtitle = wrapIfAny(measure, diagram.subtitle, { font: { px: 13.5 }, width, leading: 1.5 });
  const top = MARGIN - 4 + title.h + (subtitle?.h ?? 0) + 22;
  const layout = moved(loose, Math.round((w - extent.w) / 2 - extent.x), Math.round(top - extent.y));

  const used = graph.planes.filter((plane) => layout.lines.some(({ link }) => link.plane === plane));
  const hasLegend = diagram.legend !== false && used.length > (diagram.planes?.length ? 0 : 1);
  const bottom = top + Math.ceil(extent.h);
  const legend = legendShapes(hasLegend ? used : [], [MARGIN, bottom + 20], width, measure, palette);
  const h = bottom + (hasLegend ? 20 + legend.h + 16 : MARGIN + 2);

  const faults = audit(layout);
  const shapes: Shape[] = [
    groundShape({ w, h }, palette),
    ...textShapes(title, [MARGIN, MARGIN - 4], palette.ink),
    ...textShapes(subtitle, [MARGIN, MARGIN - 4 + title.h], palette.muted),
    ...layoutShapes(diagram, layout, palette),
    ...legend.shapes,
    ...faults.flatMap(({ box }): Shape[] =>
      box
        ? [{ kind: 'box', box: grown(box, 6), radius: 8, fill: `${MARK}22`, stroke: { colour: MARK, width: 2 } }]
        : [],
    ),
  ];
  const textPx = Math.min(...shapes.map((shape) => (shape.kind === 'text' ? shape.font.px : Infinity)));
  // A picture that is too large for the canvas at 2x is drawn smaller, unless its cards must stay where they are.
  const scale = isExact ? 1 : w < COLUMN_PX ? COLUMN_PX / w : (densityFor({ w: w + 4, h: h + 4 }) ?? 2) / 2;
  const size = { w: Math.round(w * scale), h: Math.round(h * scale) };
  const record = { width: size.w, height: size.h, ...recordOf(diagram, layout, scale) };
  return {
    ...size,
    scale,
    density: 2,
    shapes,
    textPx: textPx * scale,
    findings: [...findings, ...faults, ...unknownIcons(diagram.nodes)],
    layout: record,
  };
}

function layoutShapes({ nodes }: Diagram, { sizes, cards, frames, lines }: Layout, palette: Palette): Shape[] {
  const isFlush = sizes.cards.some(({ tag }) => tag);
  const groundAt = (box: Box) => {
    const frame = frames.findLast((candidate) => contains(candidate.box, boxAt([middleOf(box, 0), middleOf(box, 1)])));
    return frame ? palette.shades(frame.cluster.spec.tone ?? 'slate').wash : palette.ground;
  };
  return [
    ...frames.map((frame) => frameShape(frame, palette)),
    ...cards.flatMap((box, index) => cardShapes(at(nodes, index), at(sizes.cards, index), box, palette, isFlush)),
    ...lines.flatMap(({ link, points }) => arrowShapes(points, strokeOf(link.plane, palette))),
    ...frames.flatMap((frame) => {
      const chip = sizes.chips.get(frame.cluster.index);
      return chip ? chipShapes(frame, chip, palette) : [];
    }),
    ...lines.flatMap(({ link, label: box }) => {
      const label = sizes.labels.get(link.index);
      return box && label ? labelShapes(label, box, link.plane, groundAt(box), palette) : [];
    }),
  ];
}

function legendShapes(
  planes: readonly PlaneSpec[],
  [left, top]: Point,
  width: number,
  measure: Measure,
  palette: Palette,
) {
  let [x, y] = [left, top + LEGEND_ROW / 2];
  const shapes = planes.flatMap((plane): Shape[] => {
    const text = plainText(plane.name).replaceAll('\n', ' ');
    const length = 36 + measure(text, FONTS.small);
    if (x > left && x + length > left + width) [x, y] = [left, y + LEGEND_ROW];
    const start = x;
    x += length + 20;
    return [
      ...arrowShapes(
        [
          [start, y],
          [start + 29, y],
        ],
        strokeOf(plane, palette),
      ),
      { kind: 'text', text, at: [start + 36, y], font: FONTS.small, colour: palette.muted, align: 'left' },
    ];
  });
  return { shapes, h: y - top + LEGEND_ROW / 2 };
}

/** An edge that could not be drawn has no points. */
function recordOf({ nodes, edges = [] }: Diagram, { cards, frames, lines }: Layout, scale: number) {
  const round = (value: number) => Math.round(value * scale * 100) / 100;
  const rounded = ({ x, y, w, h }: Box) => ({ x: round(x), y: round(y), w: round(w), h: round(h) });
  return {
    font_px: round(FONTS.title.px),
    nodes: nodes.map((node, index) => ({ id: idOf(node, index), box: rounded(at(cards, index)) })),
    groups: frames
      .toSorted((a, b) => a.cluster.index - b.cluster.index)
      .map(({ cluster, box }) => ({ name: cluster.spec.name, box: rounded(box) })),
    edges: edges.map((_, index) => {
      const { points = [], label } = lines.find(({ link }) => link.index === index) ?? {};
      return { points: points.map(([x, y]): Point => [round(x), round(y)]), label_box: label && rounded(label) };
    }),
  };
}

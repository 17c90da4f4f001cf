import { at, middleOf, type Box } from '../geometry';
import { densityFor, MAX_PARTS } from '../limits';
import type { ColourReader } from '../mermaid/own-colours';
import type { Theme, Tone } from '../names';
import { channels, groundShape, mix, paletteOf, type Palette } from '../scene/palette';
import { textShapes, type Scene, type Shape } from '../scene/shapes';
import type { Measure } from '../text';
import { arrowShapes, circle, cross, glyphShapes, line } from './figures';
import { BOLD, TEXT, wrapWhole } from './labels';
import { lanesOf, MARGIN, type Lane } from './lanes';
import type { Sequence } from './model';
import { partsOf, shapesIn } from './parts';
import { GLYPH, Rows, TAG, tagOf, type Arrow, type Frame, type Words } from './rows';

const TITLE = { px: 16, isBold: true };
const NUMBER = { px: 11, isBold: true };
/** How far from the ground, in any of red, green and blue, a colour behind words may be. */
const STRONGEST_TINT = 44;
const FRAGMENT_TONES: Partial<Record<string, Tone>> = { loop: 'green', par: 'teal', break: 'rose', critical: 'rose' };

/** A sequence diagram, laid out for Velog's column. */
export function sequenceScene(
  sequence: Sequence,
  { theme, part }: { theme?: Theme; part?: number },
  measure: Measure,
  reader: ColourReader,
): Scene {
  const palette = paletteOf(theme);
  const { lanes, width } = lanesOf(sequence, measure);
  const title = wrapWhole(measure, sequence.title ?? '', TITLE, width - 4 * MARGIN, width - 4 * MARGIN);
  const top = MARGIN + (title.h && title.h + 12);
  const groups = groupsOf(sequence, lanes, measure);
  const rows = new Rows(lanes, width, measure, top + Math.max(0, ...groups.map(({ text }) => text.h + 10)));
  rows.placeAll(sequence.statements);
  const bottom = rows.y + (groups.length > 0 ? 8 : 0);
  const whole = { top: 0, bottom: Math.ceil(bottom + MARGIN) };
  const parts = partsOf(whole.bottom, rows.repeats);
  // One that is over the limit is refused whole, for its size.
  const isWhole = parts.length > MAX_PARTS || (part === undefined && densityFor({ w: width, h: whole.bottom }));
  const shown = isWhole ? whole : at(parts, part ?? 0);
  const size = { w: width, h: shown.bottom - shown.top };
  const tint = (colour: string | undefined) => tintOf(colour ?? '', palette, reader);
  const loose = [...rows.arrows.map(({ label }) => label), ...rows.frames.flatMap(({ sections }) => sections)];
  const shapes: Shape[] = [
    ...textShapes(title, [width / 2, MARGIN], palette.ink, 'center'),
    ...groups.flatMap(({ x, w, text, color }): Shape[] => [
      { kind: 'box', box: { x, y: top, w, h: bottom - top }, radius: 10, ...tint(color) },
      ...textShapes(text, [x + w / 2, top + 5], palette.ink, 'center'),
    ]),
    ...rows.frames.flatMap(({ block, box }): Shape[] =>
      block.kind === 'rect' ? [{ kind: 'box', box, radius: 8, ...tint(block.color) }] : [],
    ),
    ...lifelineShapes(rows, loose, palette),
    ...barShapes(rows.bars, loose, palette),
    ...rows.frames.flatMap((frame) => fragmentShapes(frame, palette, measure)),
    ...rows.cards.flatMap(({ lane, box }) => cardShapes(lane, box, palette)),
    ...rows.notes.flatMap((note) => noteShapes(note, palette)),
    ...rows.arrows.flatMap((arrow) => messageShapes(arrow, palette, measure)),
  ];
  const findings: Scene['findings'] = lanes.length > 0 ? [] : [{ kind: 'blank', parts: [] }];
  return {
    ...size,
    density: 2,
    scale: 1,
    textPx: TEXT.px,
    findings,
    parts: parts.length > 1 ? parts.length : undefined,
    shapes: [groundShape(size, palette), ...shapesIn(shown, shapes)],
  };
}

/** Each `box`, around its lanes and short of its neighbours'. */
function groupsOf({ boxes }: Sequence, lanes: readonly Lane[], measure: Measure) {
  return boxes.flatMap(({ label, color }, box) => {
    const first = lanes.findIndex(({ participant }) => participant.box === box);
    const last = lanes.findLastIndex(({ participant }) => participant.box === box);
    if (first < 0) return [];
    const reach = (lane: Lane, other?: Lane) =>
      other && other.tier !== lane.tier ? Math.abs(other.x - lane.x) / 2 - 2 : lane.w / 2 + 7;
    const x = at(lanes, first).x - reach(at(lanes, first), lanes[first - 1]);
    const w = at(lanes, last).x + reach(at(lanes, last), lanes[last + 1]) - x;
    return [{ x, w, color, text: wrapWhole(measure, label, BOLD, w - 6, w - 6) }];
  });
}

/** The writer's colour, thinned where words would be lost on it: many are chosen for a page of the other theme. */
function tintOf(colour: string, { ground, ink, card, border }: Palette, { hexOf }: ColourReader) {
  const [, opaque, alpha = '1', percent] =
    /^(\w+\((?:[^,/]+[,/]){2}[^,/]+|\w+\([^,/]+)[,/]\s*([\d.]+)(%?)\s*\)$/.exec(colour) ?? [];
  const hex = hexOf(opaque === undefined ? colour : `${opaque})`);
  if (hex === undefined) return { fill: mix(card, ground, 0.5), stroke: { colour: border, width: 1 } };
  const base = channels(ground);
  const distance = Math.max(...channels(hex).map((value, channel) => Math.abs(value - at(base, channel))));
  const fill = mix(
    hex,
    ground,
    Math.min(1, Number(alpha) / (percent ? 100 : 1) || 0, STRONGEST_TINT / (distance || 1)),
  );
  return { fill, stroke: { colour: mix(ink, fill, 0.14), width: 1 } };
}

/** The stretches of an upright strip that no label lies on, so that a label needs no backing of some one colour. */
function uncovered(strip: Box, words: readonly Words[]): [top: number, bottom: number][] {
  const covers = words
    .map(({ box }) => box)
    .filter(({ x, w }) => w > 0 && x - 3 < strip.x + strip.w && x + w + 3 > strip.x)
    .sort((a, b) => a.y - b.y);
  const end = strip.y + strip.h;
  let top = strip.y;
  return [...covers, { y: end, h: 0 }].flatMap(({ y, h }): [number, number][] => {
    const stretch: [number, number] = [top, Math.min(y, end)];
    top = Math.max(top, y + h);
    return stretch[1] > stretch[0] ? [stretch] : [];
  });
}

function lifelineShapes({ lifelines, y: end }: Rows, words: readonly Words[], palette: Palette): Shape[] {
  const stroke = { colour: mix(palette.muted, palette.ground, 0.42), width: 1 };
  return [...lifelines].flatMap(([{ x }, { top, bottom }]) => [
    ...uncovered({ x, y: top, w: 0, h: (bottom ?? end) - top }, words).map(([from, to]) =>
      line(stroke, [x, from], [x, to]),
    ),
    ...(bottom === undefined ? [] : cross([x, bottom], 6, { colour: palette.shades('rose').line, width: 2 })),
  ]);
}

/** Under a label a bar goes on, faintly, since a break in it would mean that it ended. */
function barShapes(bars: readonly Box[], words: readonly Words[], palette: Palette): Shape[] {
  const { edge, line: colour } = palette.shades('blue');
  const stroke = { colour: mix(colour, edge, 0.5), width: 1 };
  return bars.flatMap((bar): Shape[] => [
    { kind: 'box', box: bar, radius: 2, fill: mix(edge, palette.ground, 0.35) },
    ...uncovered(bar, words).map(([y, end]): Shape => ({
      kind: 'box',
      box: { ...bar, y, h: end - y },
      radius: 2,
      fill: edge,
      stroke,
    })),
  ]);
}

function fragmentShapes({ block, box, sections }: Frame, palette: Palette, measure: Measure): Shape[] {
  if (block.kind === 'rect') return [];
  const name = tagOf(block);
  const { line: colour, tile, text: ink } = palette.shades(FRAGMENT_TONES[name] ?? 'indigo');
  const stroke = { colour: mix(colour, palette.ground, 0.6), width: 1 };
  const tag = { ...box, w: measure(name, BOLD) + TAG.padding, h: TAG.h };
  return [
    { kind: 'box', box, radius: 6, stroke },
    { kind: 'box', box: tag, radius: 6, fill: tile, stroke },
    { kind: 'text', text: name, at: [middleOf(tag, 0), middleOf(tag, 1)], font: BOLD, colour: ink, align: 'center' },
    ...sections.slice(1).map(({ y }) => line({ ...stroke, dash: [5, 4] }, [box.x, y], [box.x + box.w, y])),
    ...sections.flatMap((section) =>
      textShapes(section.text, [section.box.x, section.box.y], mix(ink, palette.ink, 0.6)),
    ),
  ];
}

function cardShapes({ participant: { kind }, name, x }: Lane, box: Box, palette: Palette): Shape[] {
  const { line: colour } = palette.shades('blue');
  const glyph = kind === 'participant' ? 0 : GLYPH;
  const top = box.y + (box.h - name.h - glyph) / 2;
  return [
    { kind: 'box', box, radius: 8, fill: palette.card, stroke: { colour: mix(colour, palette.card, 0.6), width: 1.2 } },
    ...glyphShapes(kind, [x, top + 10], colour, palette.card),
    ...textShapes(name, [x, top + glyph], palette.ink, 'center'),
  ];
}

function noteShapes({ text, box, ownXs }: Rows['notes'][number], palette: Palette): Shape[] {
  const { tile, edge, line: colour } = palette.shades('amber');
  const y = middleOf(box, 1);
  const isBeside = (x: number) => x < box.x || x > box.x + box.w;
  return [
    ...ownXs.filter(isBeside).map((x) => line({ colour, width: 1.4 }, [x, y], [middleOf(box, 0), y])),
    { kind: 'box', box, radius: 6, fill: tile, stroke: { colour: edge, width: 1 } },
    ...ownXs.map((x) => circle([x, isBeside(x) ? y : box.y], 3.5, { fill: colour })),
    ...textShapes(text, [middleOf(box, 0), box.y + (box.h - text.h) / 2], palette.ink, 'center'),
  ];
}

function messageShapes(arrow: Arrow, palette: Palette, measure: Measure): Shape[] {
  const { message, from, label, number } = arrow;
  const isOwn = message.from === message.to;
  const words = isOwn
    ? textShapes(label.text, [label.box.x, label.box.y], palette.ink)
    : textShapes(label.text, [middleOf(label.box, 0), label.box.y], palette.ink, 'center');
  if (number === undefined) return [...arrowShapes(arrow, palette.muted, 0), ...words];
  const text = String(number);
  const w = Math.max(17, measure(text, NUMBER) + 7);
  return [
    ...arrowShapes(arrow, palette.muted, w / 2),
    { kind: 'box', box: { x: from.x - w / 2, y: from.y - 8.5, w, h: 17 }, radius: 8.5, fill: palette.muted },
    { kind: 'text', text, at: [from.x, from.y], font: NUMBER, colour: palette.ground, align: 'center' },
    ...words,
  ];
}

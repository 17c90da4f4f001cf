import type { Cover } from '../description';
import { at, sum, type Box } from '../geometry';
import { TONES, type Template } from '../names';
import { plainText, wrap, wrapIfAny, type Measure, type TextBlock } from '../text';
import { colourOf, legible, mix } from './palette';
import { textShapes, type Scene, type Shape } from './shapes';

const PAGE: Box = { x: 0, y: 0, w: 1200, h: 630 };
const TITLE_PX = 84;
const [WHITE, NIGHT] = ['#ffffff', '#0d1020'];

interface Look {
  backdrop: Shape[];
  /** Where the words go. Velog's list crops a little from the top and bottom. */
  area: Box;
  ink: string;
  muted: string;
  accent: string;
  pill: string;
}

const disc = (
  x: number,
  y: number,
  radius: number,
  paint: Pick<Shape & { kind: 'box' }, 'fill' | 'stroke'>,
): Shape => ({
  kind: 'box',
  box: { x: x - radius, y: y - radius, w: 2 * radius, h: 2 * radius },
  radius,
  ...paint,
});

const dots = (x: number, y: number, columns: number, rows: number, fill: string) =>
  Array.from({ length: columns * rows }, (_, dot) =>
    disc(x + (dot % columns) * 26, y + Math.floor(dot / columns) * 26, 2.5, { fill }),
  );

const LOOKS: Record<Template, (colour: string) => Look> = {
  gradient(colour) {
    const bright = legible(colour, WHITE, NIGHT, 4.6);
    const rings = [210, 330, 450].map((radius) => disc(1130, 40, radius, { fill: '#ffffff0d' }));
    return {
      backdrop: [{ kind: 'box', box: PAGE, radius: 0, fill: [mix(bright, NIGHT, 0.34), bright] }, ...rings],
      area: { x: 88, y: 64, w: 1024, h: 502 },
      ...{ ink: WHITE, muted: mix(WHITE, bright, 0.86), accent: mix(WHITE, bright, 0.8), pill: '#ffffff26' },
    };
  },
  paper(colour) {
    const ground = mix(colour, '#fbfaf8', 0.06);
    const accent = legible(colour, ground, NIGHT, 5);
    return {
      backdrop: [
        { kind: 'box', box: PAGE, radius: 0, fill: ground },
        disc(1170, 640, 250, { fill: mix(colour, ground, 0.1) }),
        ...dots(1010, 48, 6, 3, mix(colour, ground, 0.35)),
        { kind: 'box', box: { ...PAGE, w: 18 }, radius: 0, fill: colour },
      ],
      area: { x: 100, y: 72, w: 1000, h: 494 },
      ...{ ink: '#171c28', muted: '#535c6e', accent, pill: mix(colour, ground, 0.14) },
    };
  },
  terminal(colour) {
    const window = { x: 56, y: 48, w: 1088, h: 534 };
    const accent = legible(colour, '#14171f', WHITE, 7);
    return {
      backdrop: [
        { kind: 'box', box: PAGE, radius: 0, fill: [mix(colour, WHITE, 0.75), mix(colour, NIGHT, 0.7)] },
        { kind: 'box', box: { ...window, y: window.y + 8 }, radius: 24, fill: '#00000030' },
        { kind: 'box', box: window, radius: 22, fill: '#14171f' },
        ...['#ff6159', '#ffbd2e', '#28c941'].map((fill, light) => disc(96 + light * 30, 86, 9, { fill })),
      ],
      area: { x: 112, y: 120, w: 976, h: 420 },
      ...{ ink: '#f4f6fb', muted: '#aab3c5', accent, pill: mix(accent, '#14171f', 0.16) },
    };
  },
  split(colour) {
    const tints = [1, 0.55, 0.28, 0.8, 0.16, 0.65].map((share) => mix(colour, WHITE, share));
    const tiles = tints.flatMap((fill, tile): Shape[] => {
      const box = { x: 880 + (tile % 2) * 160, y: Math.floor(tile / 2) * 210, w: 160, h: 210 };
      const figure = at(tints, (tile + 2) % tints.length);
      return [
        { kind: 'box', box, radius: 0, fill },
        disc(
          box.x + 80,
          box.y + 105,
          tile % 3 === 0 ? 52 : 40,
          tile % 3 === 0 ? { fill: figure } : { stroke: { colour: figure, width: 22 } },
        ),
      ];
    });
    return {
      backdrop: [{ kind: 'box', box: PAGE, radius: 0, fill: mix(colour, WHITE, 0.04) }, ...tiles],
      area: { x: 76, y: 64, w: 744, h: 502 },
      ...{
        ink: '#171c28',
        muted: '#535c6e',
        accent: legible(colour, WHITE, NIGHT, 5.5),
        pill: mix(colour, WHITE, 0.14),
      },
    };
  },
};

/** Posts with the same first tag get the same colour. */
export function toneFor({ tags, title }: Pick<Cover, 'tags' | 'title'>) {
  const vivid = TONES.filter((tone) => tone !== 'gray' && tone !== 'yellow' && tone !== 'slate');
  return at(
    vivid,
    sum(Array.from(plainText(tags?.[0] ?? title).toLowerCase(), (letter) => letter.charCodeAt(0))) % vivid.length,
  );
}

export function coverScene(cover: Cover, measure: Measure): Scene {
  const look = LOOKS[cover.template ?? 'gradient'](colourOf(cover.tone ?? toneFor(cover)));
  const { area } = look;
  const oneLine = (text: string | undefined) => text?.replace(/\s+/g, ' ');

  // Everything shrinks together until it fits, so that no word is cut off.
  for (let scale = 1; ; scale *= 0.95) {
    const minor = Math.min(1, scale * 1.45);
    const block = (text: string | undefined, px: number, isBold = false) =>
      wrapIfAny(measure, oneLine(text), { font: { px: px * minor, isBold }, width: area.w - 40, leading: 1.42 });
    const text = cover.title.split('\n').length > 5 ? (oneLine(cover.title) ?? '') : cover.title;
    const title = wrap(measure, text, { font: { px: TITLE_PX * scale, isBold: true }, width: area.w, leading: 1.24 });
    const [kicker, subtitle, footer] = [
      block(cover.kicker, 28, true),
      block(cover.subtitle, 31),
      block(cover.footer, 25),
    ];
    const tags = (cover.tags ?? []).flatMap((tag) => block(tag.replace(/^#*(?=[^#\s])/, '#'), 25, true) ?? []);
    const foot = footShapes(tags, footer, look);
    const heights = [kicker ? kicker.h + 14 : 0, title.h, subtitle ? subtitle.h + 16 : 0];
    const room = area.h - foot.h - (foot.h > 0 ? 28 : 0);
    const isTooLarge =
      sum(heights) > room ||
      (scale > 0.62 && (title.isCut || title.lines.length > 3)) ||
      (scale > 0.82 && title.lines.length > 2);
    if (isTooLarge && scale > 0.1) continue;

    const top = area.y + (room - sum(heights)) / 2;
    const shapes = [
      ...look.backdrop,
      ...textShapes(kicker, [area.x, top], look.accent),
      ...textShapes(title, [area.x - 2, top + at(heights, 0)], look.ink),
      ...textShapes(subtitle, [area.x, top + at(heights, 0) + title.h + 16], look.muted),
      ...foot.shapes,
    ];
    const textPx = Math.min(...shapes.map((shape) => (shape.kind === 'text' ? shape.font.px : TITLE_PX)));
    return { w: PAGE.w, h: PAGE.h, scale: 1, density: 1, shapes, textPx, findings: [] };
  }
}

/** Tags from the left and the footer at the right, in as many rows as they need. */
function footShapes(tags: readonly TextBlock[], footer: TextBlock | undefined, { area, accent, muted, pill }: Look) {
  let [x, y, h] = [0, 0, 0];
  const place = (block: TextBlock, w: number): Box => {
    if (x > 0 && x + w > area.w) [x, y] = [0, h + 10];
    const box = { x: area.x + x, y, w, h: block.h + 12 };
    [x, h] = [x + w + 12, Math.max(h, y + box.h)];
    return box;
  };
  const pills = tags.map((block) => ({ block, box: place(block, block.w + 36) }));
  const signature = footer && place(footer, footer.w + 16);
  const top = area.y + area.h - h;
  const shapes = pills.flatMap(({ block, box }): Shape[] => [
    { kind: 'box', box: { ...box, y: top + box.y }, radius: 24, fill: pill },
    ...textShapes(block, [box.x + 18, top + box.y + 6], accent),
  ]);
  if (signature)
    shapes.push(
      ...textShapes(footer, [tags.length > 0 ? area.x + area.w - footer.w : area.x, top + signature.y + 6], muted),
    );
  return { shapes, h };
}

import mermaid, { MermaidError, type InitializeConfig, type RenderResult } from 'mermaid';
import type { Box } from '../geometry';
import { COLUMN_PX, READABLE_PX } from '../limits';
import type { Theme } from '../names';
import { SourceError, type Plan } from '../plan';
import type { Drawing } from '../protocol';
import { groundShape, paletteOf } from '../scene/palette';
import type { Shape } from '../scene/shapes';
import { FONTS } from '../text';
import { configFor } from './config';
import { ownColoursOf, ownInksIn, type ColourReader } from './own-colours';
import type { Colouring } from './readable-words';
import { withWordsKept } from './source';
import { tickIntervalFor } from './ticks';

const MARGIN = 20;
const TEXT_PX = FONTS.title.px;
const WIDEST_READABLE = Math.floor((COLUMN_PX * TEXT_PX) / READABLE_PX) - 2 * MARGIN;
const SETS_COLOURS = /style|classDef|colou?r|fill|\b(rect|box)\b/i;

export type Svg = Pick<RenderResult, 'svg' | 'width' | 'height'>;
export type Measurer = NonNullable<InitializeConfig['measurer']>;

/** A host paints `backdrop`, and over it `picture` in `box`. */
export interface MermaidPlan extends Plan {
  backdrop: Shape & { kind: 'box' };
  picture: Svg;
  box: Box;
  /** Present if some words may be lost on what is behind them, so that they have to be measured. */
  colouring?: Colouring;
}

/** With no `measurer`, Mermaid measures text on the page's canvas. */
export async function mermaidPlan(
  drawing: Drawing & { kind: 'mermaid' },
  reader: ColourReader,
  measurer?: Measurer,
): Promise<MermaidPlan> {
  const source = withWordsKept(drawing.source);
  const { result, theme, own } = await render(source, drawing.theme, reader, measurer);
  const size = {
    w: Math.max(COLUMN_PX, Math.ceil(result.width) + 2 * MARGIN),
    h: Math.ceil(result.height) + 2 * MARGIN,
  };
  const surfaces = own ?? paletteOf(theme);
  // Measuring takes longer than drawing, and our light colours need none.
  const mayClash = own !== undefined || theme === 'dark' || SETS_COLOURS.test(source);
  return {
    ...size,
    density: 2,
    textPx: TEXT_PX,
    findings: /<(text|foreignObject)[\s>]/.test(result.svg) ? [] : [{ kind: 'blank', parts: [] }],
    remarks: result.warnings
      .filter(({ code }) => code !== 'MARKDOWN_NOT_READ')
      .filter(({ code, message }) => !(code === 'CONFIG_SECURE_KEY' && message.includes('"theme"')))
      .map(({ code, message, range }) => ({
        code,
        text: message.slice(0, 500),
        line: range && source.slice(0, range.start).split('\n').length,
      })),
    backdrop: groundShape(size, surfaces),
    picture: result,
    box: { x: Math.round((size.w - result.width) / 2), y: MARGIN, w: result.width, h: result.height },
    colouring: mayClash ? { ground: surfaces.ground, ownInks: ownInksIn(source, reader) } : undefined,
  };
}

/** A diagram that asks for one of Mermaid's dark themes gets the dark picture. */
async function render(source: string, asked: Theme | undefined, reader: ColourReader, measurer?: Measurer) {
  try {
    const { config } = await mermaid.parse(source);
    const theme = config.theme?.includes('dark') ? 'dark' : asked;
    const own = ownColoursOf(config, asked, reader);
    const draw = (tickInterval?: string) =>
      mermaid.render('picture', source, {
        config: { ...configFor(theme, own, tickInterval), ...(measurer && { measurer }) },
        availableWidth: WIDEST_READABLE,
      });
    const result = await draw();
    const tickInterval = /^\s*gantt\b/m.test(source) && tickIntervalFor(result.svg);
    return { theme, own, result: tickInterval ? await draw(tickInterval) : result };
  } catch (error) {
    throw error instanceof MermaidError ? new SourceError(error.shortMessage, error.line) : error;
  }
}

import mermaid, { MermaidError, type InitializeConfig, type RenderResult, type Warning } from 'mermaid';
import type { Box } from '../geometry';
import { COLUMN_PX, densityFor, inColumn, READABLE_PX } from '../limits';
import type { Theme } from '../names';
import { SourceError, type Plan } from '../plan';
import type { Drawing } from '../protocol';
import { groundShape, paletteOf } from '../scene/palette';
import type { Scene, Shape } from '../scene/shapes';
import { withSettings, type Sequence } from '../sequence/model';
import { sequenceScene } from '../sequence/scene';
import { FONTS, type Measure } from '../text';
import { columnLayout } from './layout/column';
import { configFor } from './config';
import { ownColoursOf, ownInksIn, type ColourReader, type OwnColours } from './own-colours';
import type { Colouring } from './readable-words';
import { asDrawn } from './source';
import { tickIntervalFor } from './ticks';
import { auditWords } from './word-audit';

const MARGIN = 20;
const TEXT_PX = FONTS.title.px;
const WIDEST_READABLE = Math.floor((COLUMN_PX * TEXT_PX) / READABLE_PX) - 2 * MARGIN;
const SETS_COLOURS = /style|classDef|colou?r|fill|\b(rect|box)\b/i;

// It takes the place of the layout of flowcharts, and of ER, class and state diagrams.
mermaid.registerLayoutLoaders([{ name: 'layered', loader: () => Promise.resolve(columnLayout(WIDEST_READABLE)) }]);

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

/** What each host measures and reads colours with. */
export interface Tools {
  reader: ColourReader;
  measure: Measure;
  /** Without it, Mermaid measures text on the page's canvas. */
  measurer?: Measurer;
}

/**
 * Mermaid draws all but sequence diagrams, which it makes far too wide. One of those that brings colours of its own
 * keeps them, as long as it can be read.
 */
export async function mermaidPlan(drawing: Drawing & { kind: 'mermaid' }, tools: Tools): Promise<MermaidPlan | Scene> {
  const source = asDrawn(drawing.source, tools.measure);
  try {
    const { config, diagramType } = await mermaid.parse(source);
    // A diagram that asks for one of Mermaid's dark themes gets the dark picture.
    const theme = config.theme?.includes('dark') ? 'dark' : drawing.theme;
    const own = ownColoursOf(config, drawing.theme, tools.reader);
    const isSequence = diagramType === 'sequence';
    if (!isSequence || own) {
      const plan = await picturePlan(source, theme, own, tools);
      const isClear = !plan.remarks?.some(({ code }) => code.startsWith('WORDS_'));
      if (!isSequence || (isClear && inColumn(plan.textPx, plan.w) >= READABLE_PX && densityFor(plan))) return plan;
    }
    const { parse, warnings } = await mermaid.prepare(source, { config: configFor(theme) });
    const sequence = withSettings(parse.model as Sequence, config.sequence);
    return {
      ...sequenceScene(sequence, { theme, part: drawing.part }, tools.measure, tools.reader),
      remarks: remarksOf(warnings, source),
    };
  } catch (error) {
    throw error instanceof MermaidError ? new SourceError(error.shortMessage, error.line) : error;
  }
}

async function picturePlan(
  source: string,
  theme: Theme | undefined,
  own: OwnColours | undefined,
  { reader, measure, measurer }: Tools,
): Promise<MermaidPlan> {
  const draw = (tickInterval?: string) =>
    mermaid.render('picture', source, {
      config: { ...configFor(theme, own, tickInterval), ...(measurer && { measurer }) },
      availableWidth: WIDEST_READABLE,
    });
  const first = await draw();
  const tickInterval = /^\s*gantt\b/m.test(source) && tickIntervalFor(first.svg);
  const result = tickInterval ? await draw(tickInterval) : first;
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
    remarks: remarksOf([...result.warnings, ...auditWords(result.svg, measure)], source),
    backdrop: groundShape(size, surfaces),
    picture: result,
    box: { x: Math.round((size.w - result.width) / 2), y: MARGIN, w: result.width, h: result.height },
    colouring: mayClash ? { ground: surfaces.ground, ownInks: ownInksIn(source, reader) } : undefined,
  };
}

const remarksOf = (warnings: readonly Warning[], source: string) =>
  warnings
    // Mermaid cannot know that our layout leaves a graph with ports to its own.
    .filter(({ code }) => code !== 'MARKDOWN_NOT_READ' && code !== 'LAYOUT_PORT_IGNORED')
    .filter(({ code, message }) => !(code === 'CONFIG_SECURE_KEY' && message.includes('"theme"')))
    .map(({ code, message, range }) => ({
      code,
      text: message.slice(0, 500),
      line: range && source.slice(0, range.start).split('\n').length,
    }));

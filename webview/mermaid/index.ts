import mermaid, { MermaidError } from 'mermaid';
import { COLUMN_PX, READABLE_PX } from '../../src/diagram/limits';
import { withWordsKept } from '../../src/diagram/mermaid-source';
import { tickIntervalFor } from '../../src/diagram/mermaid-ticks';
import type { Theme } from '../../src/diagram/names';
import { groundShape, paletteOf } from '../../src/diagram/scene/palette';
import { FONTS } from '../../src/diagram/text';
import { SourceError, startPage } from '../shared/page';
import { paintShape } from '../shared/paint';
import { configFor } from './config';
import { ownColoursOf, ownInksIn } from './own-colours';
import { withReadableWords } from './readable-words';
import { facesOf, imageOf } from './svg-image';

const MARGIN = 20;
const TEXT_PX = FONTS.title.px;
const WIDEST_READABLE = Math.floor((COLUMN_PX * TEXT_PX) / READABLE_PX) - 2 * MARGIN;
const SETS_COLOURS = /style|classDef|colou?r|fill|\b(rect|box)\b/i;

let fontFaces: Promise<string> | undefined;

startPage('mermaid', async (drawing, fonts) => {
  if (drawing.kind !== 'mermaid') throw new Error('This page draws only Mermaid.');
  const source = withWordsKept(drawing.source);
  const { result, theme, own } = await render(source, drawing.theme);
  const size = {
    w: Math.max(COLUMN_PX, Math.ceil(result.width) + 2 * MARGIN),
    h: Math.ceil(result.height) + 2 * MARGIN,
  };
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
    async painter() {
      const faces = await (fontFaces ??= facesOf(fonts));
      const palette = { ...paletteOf(theme), ...(own && { ground: own.ground, border: own.border }) };
      // Measuring takes longer than drawing, and our light colours need none.
      const mayClash = own !== undefined || theme === 'dark' || SETS_COLOURS.test(source);
      const svg = mayClash ? await withReadableWords(result, faces, palette.ground, ownInksIn(source)) : result;
      const image = await imageOf(svg, faces);
      return (context) => {
        paintShape(context, groundShape(size, palette));
        context.drawImage(image, Math.round((size.w - result.width) / 2), MARGIN, result.width, result.height);
      };
    },
  };
});

/** A diagram that asks for one of Mermaid's dark themes gets the dark picture. */
async function render(source: string, asked: Theme | undefined) {
  try {
    const { config } = await mermaid.parse(source);
    const theme = config.theme?.includes('dark') ? 'dark' : asked;
    const own = ownColoursOf(config, asked);
    const draw = (tickInterval?: string) =>
      mermaid.render('picture', source, {
        config: configFor(theme, own, tickInterval),
        availableWidth: WIDEST_READABLE,
      });
    const result = await draw();
    const tickInterval = /^\s*gantt\b/m.test(source) && tickIntervalFor(result.svg);
    return { theme, own, result: tickInterval ? await draw(tickInterval) : result };
  } catch (error) {
    throw error instanceof MermaidError ? new SourceError(error.shortMessage, error.line) : error;
  }
}

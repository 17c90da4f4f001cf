import mermaid, { MermaidError, type RenderResult } from 'mermaid';
import { COLUMN_PX, READABLE_PX } from '../../src/diagram/limits';
import { withWordsKept } from '../../src/diagram/mermaid-source';
import { tickIntervalFor } from '../../src/diagram/mermaid-ticks';
import type { Theme } from '../../src/diagram/names';
import { groundShape, paletteOf } from '../../src/diagram/scene/palette';
import { FONTS } from '../../src/diagram/text';
import { SourceError, startPage, type Fonts } from '../shared/page';
import { FAMILY, paintShape, WEIGHTS } from '../shared/paint';
import { configFor } from './config';

const MARGIN = 20;
const TEXT_PX = FONTS.title.px;
const WIDEST_READABLE = Math.floor((COLUMN_PX * TEXT_PX) / READABLE_PX) - 2 * MARGIN;

let fontFaces: Promise<string> | undefined;

startPage('mermaid', async (drawing, fonts) => {
  if (drawing.kind !== 'mermaid') throw new Error('This page draws only Mermaid.');
  const source = withWordsKept(drawing.source);
  const { result, theme } = await render(source, drawing.theme);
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
      .map(({ code, message, range }) => ({
        code,
        text: message.slice(0, 500),
        line: range && source.slice(0, range.start).split('\n').length,
      })),
    async painter() {
      const image = await imageOf(result, await (fontFaces ??= facesOf(fonts)));
      return (context) => {
        paintShape(context, groundShape(size, paletteOf(theme)));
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
    const draw = (tickInterval?: string) =>
      mermaid.render('picture', source, { config: configFor(theme, tickInterval), availableWidth: WIDEST_READABLE });
    const result = await draw();
    const tickInterval = /^\s*gantt\b/m.test(source) && tickIntervalFor(result.svg);
    return { theme, result: tickInterval ? await draw(tickInterval) : result };
  } catch (error) {
    throw error instanceof MermaidError ? new SourceError(error.shortMessage, error.line) : error;
  }
}

/** As an image, an SVG runs no script and loads nothing, so it has to carry its font. It never enters the page. */
async function imageOf({ svg, width, height }: RenderResult, faces: string): Promise<HTMLImageElement> {
  const frame = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" text-rendering="geometricPrecision">`;
  const image = new Image();
  image.src = URL.createObjectURL(
    new Blob([frame, '<style>', faces, '</style>', svg, '</svg>'], { type: 'image/svg+xml' }),
  );
  try {
    // decode() waits for a frame, and a hidden panel has none.
    await new Promise((resolve, reject) => {
      image.onload = resolve;
      image.onerror = () => reject(new Error('Mermaid made a picture that cannot be shown.'));
    });
    return image;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

async function facesOf({ regular, bold }: Fonts): Promise<string> {
  const face = async (bytes: Uint8Array, weight: string) => {
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([new Uint8Array(bytes)], { type: 'font/woff2' }));
    await new Promise((resolve) => (reader.onload = resolve));
    return `@font-face{font-family:"${FAMILY}";font-weight:${weight};src:url(${reader.result as string})}`;
  };
  return (await face(regular, WEIGHTS.regular)) + (await face(bold, WEIGHTS.bold));
}

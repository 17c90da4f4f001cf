import type * as HarfBuzz from 'harfbuzzjs';
import type { Point } from '../../diagram/geometry';

/** Lengths are in em, and y points up. */
export interface Glyph {
  face: Face;
  id: number;
  advance: number;
  offset: Point;
  /** It stands in for a bold one. */
  isThickened?: boolean;
}

/** One font file, read by HarfBuzz, which is also what shapes text in the editor's page. */
export class Face {
  readonly #font: HarfBuzz.Font;
  readonly #buffer: HarfBuzz.Buffer;
  readonly #em: number;

  constructor(
    private readonly harfBuzz: typeof HarfBuzz,
    bytes: Uint8Array,
  ) {
    const face = new harfBuzz.Face(new harfBuzz.Blob(bytes));
    this.#font = new harfBuzz.Font(face);
    this.#buffer = new harfBuzz.Buffer();
    this.#em = face.upem;
  }

  /** With kerning and ligatures. Nothing, if the font lacks any of it. */
  shape(text: string): Glyph[] | undefined {
    const buffer = this.#buffer;
    buffer.reset();
    buffer.addText(text);
    buffer.guessSegmentProperties();
    this.harfBuzz.shape(this.#font, buffer);
    const ids = buffer.getGlyphInfos().map(({ codepoint }) => codepoint);
    if (ids.includes(0)) return undefined;
    return buffer.getGlyphPositions().map(({ xAdvance, xOffset, yOffset }, index) => ({
      face: this,
      id: ids[index] ?? 0,
      advance: xAdvance / this.#em,
      offset: [xOffset / this.#em, yOffset / this.#em],
    }));
  }

  /** A glyph as SVG path data, with each point taken from em to the picture by `place`. */
  outline(id: number, place: (point: Point) => Point): string {
    const commands = this.#font.glyphToJson(id).map(({ type, values }) => {
      const numbers: number[] = [];
      for (let at = 0; at < values.length; at += 2) {
        numbers.push(...place([(values[at] ?? 0) / this.#em, (values[at + 1] ?? 0) / this.#em]));
      }
      return type + numbers.map((number) => Math.round(number * 100) / 100).join(' ');
    });
    return commands.join('');
  }
}

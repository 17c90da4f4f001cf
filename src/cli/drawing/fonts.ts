import type * as HarfBuzz from 'harfbuzzjs';
import { graphemes } from '../../diagram/text';
import { readFont, type AssetName, type ReadAsset } from './assets';
import { Emoji } from './emoji';
import { Face, type Glyph } from './face';

/** What a stretch of text is drawn with: a glyph, an emoji's picture, or nothing that we have. */
export type Sign = Glyph | { emoji: string } | { lacking: string };

/** A font may have the first character of such a sequence as a plain symbol. */
const ASKS_FOR_EMOJI = /\ufe0f|\u20e3|\u200d|\p{Emoji_Modifier}/u;

/** A browser shapes each script apart, and leaves digits and punctuation with the letters before them. */
const SCRIPT_RUN = /\P{L}*(?:\p{sc=Hangul}[\p{sc=Hangul}\P{L}]*|\P{sc=Hangul}+)|\P{L}+/gu;

/** Pretendard, then colour emoji, then Noto Sans KR for Hanja and rare symbols. Never a font of the system's. */
export class Fonts {
  readonly emoji: Emoji;
  readonly #faces = new Map<AssetName, Face>();

  private constructor(
    private readonly harfBuzz: typeof HarfBuzz,
    private readonly read: ReadAsset,
  ) {
    this.emoji = new Emoji(read);
  }

  /** Importing HarfBuzz compiles it. */
  static async load(read: ReadAsset): Promise<Fonts> {
    return new Fonts(await import('harfbuzzjs'), read);
  }

  signsOf(text: string, isBold = false): Sign[] {
    const inMainFace = (run: string) => this.#face(isBold ? 'bold.woff' : 'regular.woff').shape(run);
    // A second weight of the fallback would add 6 MB for a few rare letters.
    const inFallback = (run: string) =>
      this.#face('fallback.ttf')
        .shape(run)
        ?.map((glyph) => ({ ...glyph, isThickened: isBold }));
    return (text.match(SCRIPT_RUN) ?? []).flatMap((run) => {
      const whole = ASKS_FOR_EMOJI.test(run) ? undefined : inMainFace(run);
      if (whole) return whole;

      const signs: Sign[][] = [];
      // What lies between two exceptions is shaped in one piece, to keep its kerning.
      let plain = '';
      for (const { segment } of graphemes.segment(run)) {
        const isPlain = inMainFace(segment) !== undefined;
        const emoji = isPlain && !ASKS_FOR_EMOJI.test(segment) ? undefined : this.emoji.nameOf(segment);
        if (isPlain && !emoji) plain += segment;
        else {
          signs.push(inMainFace(plain) ?? []);
          signs.push(emoji ? [{ emoji }] : (inFallback(segment) ?? [{ lacking: segment }]));
          plain = '';
        }
      }
      return [...signs, inMainFace(plain) ?? []].flat();
    });
  }

  #face(name: AssetName): Face {
    let face = this.#faces.get(name);
    if (!face) this.#faces.set(name, (face = new Face(this.harfBuzz, readFont(this.read, name))));
    return face;
  }
}

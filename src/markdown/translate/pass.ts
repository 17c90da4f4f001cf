import type { HeldText } from '../held';
import type { Outline } from '../outline';
import type { Site } from '../site';
import type { TextEdit } from '../text';

/** The edits that translate one thing, such as an alert with all of its lines. */
export type Change = TextEdit[] & {
  /** Makes it a warning too, since it may not be all that was meant. */
  isGuess?: boolean;
  /** Changes of one group are made one. */
  group?: object;
};

export interface Translation {
  /** The address on Velog of each link to a post's file, by its target. A note that is not public has an empty one. */
  links: ReadonlyMap<string, string>;
  /** What Velog already holds untranslated stays so. */
  held?: HeldText;
  site?: Site;
  title?: string;
  /** Translates as release 0.1.0 did, to read what that sent. */
  withoutDialects?: boolean;
}

export interface Pass {
  /** Spares most texts the parsing. */
  hint: RegExp;
  /** Release 0.1.0 did not have it. */
  isDialect?: boolean;
  /** For a pass that is all or nothing: whether Velog's text has what it translates. */
  isHeld?: (held: Outline) => boolean;
  changes(outline: Outline, translation: Translation): Change[];
}

export const insertion = (at: number, text: string): TextEdit => ({ from: at, to: at, text });

import { createHash } from 'node:crypto';

/**
 * Text that was typed on Velog is no private note, whatever it looks like. `velog_keep` in the front matter lists such
 * text by this key, so that every machine sends it back. It is a stored format.
 */
export const keepKeyOf = (text: string) => createHash('sha256').update(text.trim()).digest('hex').slice(0, 8);

/** Says whether a text is kept, and remembers the keys of those that were not. */
export class KeptTexts {
  readonly refused = new Set<string>();

  constructor(readonly keys: ReadonlySet<string> = new Set()) {}

  /** For reading another text, whose refusals are its own. */
  copy(): KeptTexts {
    return new KeptTexts(this.keys);
  }

  has(text: string): boolean {
    return this.keys.size > 0 && this.keys.has(keepKeyOf(text));
  }

  /** For a text that is left out, or stops a save, unless it is kept. */
  keeps(text: string): boolean {
    if (this.has(text)) return true;
    this.refused.add(keepKeyOf(text));
    return false;
  }
}

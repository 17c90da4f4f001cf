import { fieldEdits } from '../front-matter/set-field';
import { readFrontMatter } from '../front-matter/fields';
import type { HeldText } from '../held';
import { keepKeyOf } from '../hidden/kept';
import { parsePost, type Surroundings } from '../post';
import { applyEdits } from '../text';
import { freshBody } from './fresh-body';

/** One kept text can uncover another, such as a footnote that only a comment refers to. */
const MOST_ROUNDS = 5;

/** The keys that a text needs to be sent whole, beyond those that it has. */
export function keysToKeep(text: string, around: Surroundings = {}): string[] {
  const keys: string[] = [];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const { unkept } = parsePost(text, '', { ...around, kept: [...(around.kept ?? []), ...keys] });
    if (unkept.size === 0) break;
    keys.push(...unkept);
  }
  return keys;
}

/** A tool's text is an edit of Velog's as it was read, so what came from there is sent back, changed or not. */
export function keysForGivenText(text: string, held: HeldText): string[] {
  const kept = keysToKeep(held.body, { isBare: true, held });
  for (let round = 0; kept.length > 0 && round < MOST_ROUNDS; round++) {
    const { editedOnVelog } = parsePost(text, '', { isBare: true, held, kept });
    if (editedOnVelog.length === 0) break;
    kept.push(...editedOnVelog.map(keepKeyOf));
  }
  return kept;
}

/** The same as `keysToKeep` for a body on Velog, once it is written into a file. */
export const keysInBody = (onVelog: string) =>
  keysToKeep(
    freshBody(onVelog).written(() => undefined),
    { isBare: true },
  );

/** Adds keys to a file's `velog_keep`. */
export function withKeptKeys(text: string, keys: readonly string[]): string {
  const known = readFrontMatter(text).fields.keep?.value ?? [];
  const all = new Set([...known, ...keys]);
  return all.size === known.length ? text : applyEdits(text, fieldEdits(text, 'velog_keep', [...all].join(' ')) ?? []);
}

/** A body on Velog without the private text that an earlier release sent from the file. */
export function withoutLeaks(onVelog: string, leaked: ReadonlySet<string>): string {
  if (leaked.size === 0) return onVelog;
  const post = parsePost(onVelog, '', {
    isBare: true,
    kept: keysToKeep(onVelog, { isBare: true }).filter((key) => !leaked.has(key)),
  });
  const removals = post.rewrites(() => undefined).filter(({ kind }) => kind === 'comment' || kind === 'path');
  return applyEdits(
    post.typedBody,
    removals.filter(({ from }) => !post.typedBody.startsWith('%%', from)),
  );
}

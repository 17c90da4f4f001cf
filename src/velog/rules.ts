/** What Velog's server accepts, and how it rewrites what it is sent. */

export const MAX_REQUEST_BYTES = 1_048_576;
export const MAX_UPLOAD_BYTES = 30 * 1024 * 1024;
export const MAX_NAME_LENGTH = 255;
export const MAX_THUMBNAIL_LENGTH = 500;
const MAX_SLUG_LENGTH = 240;

export const UPLOAD_LIMITS = [
  { count: 20, withinMs: 60_000 },
  { count: 100, withinMs: 3_600_000 },
] as const;

/** With this many non-private posts released within the window, any save makes them all private. */
export const SWEEP = { count: 10, withinMs: 5 * 60_000 } as const;

// ASCII letters and digits, Korean, Japanese, Han and full-width forms. The range from ㄱ to 힣 spans Han.
const NOT_IN_SLUG = /[^\da-zA-Z. \u3000-\u30ff\u3131-\ud7a3\uff00-\uff9f-]/g;

export function toSlug(text: string): string {
  const kept = text.normalize('NFC').replace(NOT_IN_SLUG, '').trim();
  return kept.replace(/[ -]+/g, '-').slice(0, MAX_SLUG_LENGTH).replace(/\.+$/, '');
}

/** Room for the ending that Velog adds to a slug that is taken. */
const ENDING_LENGTH = 9;

/** A slug that Velog leaves as it is on every later save, even once it has added an ending. */
export const lastingSlug = (text: string) =>
  toSlug(text)
    .slice(0, MAX_SLUG_LENGTH - ENDING_LENGTH)
    .replace(/[-.\u3000]+$/, '');

/** Whether `stored` is what Velog makes of `asked`: itself, or with a random ending when it is taken or empty. */
export function isSlugFor(asked: string, stored: string): boolean {
  if (stored === asked) return true;
  return stored.startsWith(asked) && (asked === '' ? /^[\da-z]{8}$/ : /^-[\da-z]{8}$/).test(stored.slice(asked.length));
}

/** Tags with the same key are one tag on Velog, under whichever spelling came first. */
export const tagKey = (tag: string) => toSlug(tag).toLowerCase();

export const isBlankTitle = (title: string) => /^([\s\p{Cc}\p{Default_Ignorable_Code_Point}]|&nbsp;)*$/u.test(title);

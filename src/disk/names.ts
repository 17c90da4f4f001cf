/** In characters. At four bytes each, that stays under the 255 bytes of a name. */
const LONGEST_STEM = 50;
const DEVICE = /^(con|prn|aux|nul|(com|lpt)[\d¹²³])(?=[. ]|$)/i;

/** Text as the start of a file name that Windows, macOS and Linux all take, and that needs no escaping in a link. */
export const portableStem = (text: string) =>
  Array.from(text.normalize('NFC').replace(/[^\p{L}\p{N}_-]+/gu, '-'))
    .slice(0, LONGEST_STEM)
    .join('')
    .replace(/^-+|-+$/g, '')
    .replace(DEVICE, '$1_');

export const isPortableName = (name: string) => !DEVICE.test(name) && !/[<>:"|?*\p{Cc}]|[. ]$/u.test(name);

/** A name for a post's file, from its slug. */
export function freeName(post: { url_slug: string; title: string }, isTaken: (name: string) => boolean): string {
  const stem = portableStem(post.url_slug) || portableStem(post.title) || 'post';
  let name = `${stem}.md`;
  for (let copy = 2; isTaken(name); copy++) name = `${stem}-${copy}.md`;
  return name;
}

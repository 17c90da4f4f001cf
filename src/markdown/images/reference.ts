import { escapeAttribute } from 'entities';
import { matchAt, type Span } from '../text';

/** One place where a post shows a picture. */
export interface ImageReference extends Span {
  /** The address or path, as typed. */
  target: string;
  /** A wiki embed names a file anywhere in the workspace. */
  byName: boolean;
  /** It is written in a way that release 0.1.0 did not take for a picture. */
  isDialect?: boolean;
  /** What is sent in place of the span, given the picture's address and a diagram's own alt text and later parts. */
  write(address: string, alt?: string, more?: readonly string[]): string;
}

export const isPictureName = (name: string) =>
  /\.(png|apng|jpe?g|jfif|gif|webp|svg|bmp|avif|hei[cf]|hif|tiff?|ico)$/i.test(name);

/** Excalidraw keeps a drawing as a note, and can export a picture beside it. */
export const isDrawingName = (name: string) => /\.excalidraw(\.md)?$/i.test(name);

export interface Size {
  width?: string;
  height?: string;
}

export const hasSize = ({ width, height }: Size) => width !== undefined || height !== undefined;

/** Reads `300`, `300x200`, `300x`, `x200` or `50%`. */
export function parseSize(text: string): Size | undefined {
  const match = /^(\d{1,5}%?)?(?:px)?(?:x(\d{1,5}%?)?(?:px)?)?$/.exec(text.trim());
  const size = { width: match?.[1], height: match?.[2] };
  return hasSize(size) ? size : undefined;
}

/** Reads `width="480"`, `w=480` or `style="width: 50%"` out of a list of attributes. */
export function sizeInAttributes(text: string): Size {
  const read = (names: string) =>
    new RegExp(`(?<![\\w-])(?:${names})\\s*[=:]\\s*["']?(\\d{1,5}(?:\\.\\d+)?%?)(?:px)?(?![\\w.])`, 'i').exec(
      text,
    )?.[1];
  return { width: read('width|w'), height: read('height|h') };
}

const escapeHtml = (text: string) =>
  escapeAttribute(text).replace(/[<>|\n]/g, (character) => `&#${character.charCodeAt(0)};`);

/** Writes a picture as Markdown, or as `<img>` when it has a size, which is the only form Velog honours. */
export function imageWriter(prose: string, span: Span, alt: string, size: Size): ImageReference['write'] {
  if (!hasSize(size)) return (address, own = '') => `![${escapeAlt(alt || own)}](${address})`;
  const gap = gapAfter(prose, span);
  return (address, own) => {
    const attributes = Object.entries({ alt: alt || own, ...size })
      .flatMap(([name, value]) => (value === undefined ? [] : [` ${name}="${escapeHtml(value)}"`]))
      .join('');
    return `<img src="${escapeHtml(address)}"${attributes}>${gap}`;
  };
}

export const escapeAlt = (text: string) => text.replace(/[\\[\]`<|$]/g, '\\$&').replace(/\s+/g, ' ');

/** A tag alone on its line swallows the Markdown under it, unless a blank line follows. */
export function gapAfter(prose: string, { from, to }: Span): string {
  const before = matchAt(/(?<=^([ \t>]{0,40})((?:[-*+]|\d{1,9}[.)]) {1,4})?)/my, prose, from);
  const nextLine = matchAt(/[ \t]*\n[ \t>]*([^\s>].{0,11})/y, prose, to)?.[1];
  if (!before || nextLine === undefined) return '';
  const isListItem = before[2] !== undefined && /^([-*+]|\d+[.)])\s/.test(nextLine);
  return isListItem ? '' : `\n${(before[1] ?? '').trimEnd()}`;
}

/** One picture, or the parts of one, as Markdown. They share a line, so that they stay in a list or a quote. */
export const imagesAt = (addresses: readonly string[], alt: string) =>
  addresses
    .map((address, index) => `![${escapeAlt(index === 0 ? alt : `${alt} (${index + 1})`)}](${address})`)
    .join(' ');

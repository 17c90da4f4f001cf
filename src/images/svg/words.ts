import { everyTag, NAMESPACES, tagsIn, type Tag } from './tree';

const INLINE_HTML = /^(span|a|b|strong|i|em|u|s|strike|del|ins|sub|sup|small|big|font|code|tt|kbd|mark)$/;
const GENERATED = /content\s*:\s*(?:"([^"]*)|'([^']*))/g;

/**
 * All the text that a picture shows, to be searched for credentials. A long key is often wrapped, so each label is
 * there twice: line by line, and with its lines run together.
 */
export function wordsIn(root: Tag): string {
  const labels = everyTag(root).flatMap((tag) => {
    if (tag.name === 'style')
      return Array.from(ownText(tag).matchAll(GENERATED), ([, one, other]) => one ?? other ?? '');
    // Excalidraw writes each line of a label as a text of its own.
    const parts = tagsIn(tag);
    const isLabel = tag.name === 'text' || tag.name === 'foreignObject';
    return isLabel || (parts.length > 1 && parts.every(({ name }) => name === 'text')) ? linesIn(tag) : [];
  });
  const spellings = labels.flatMap((label) => {
    const lines = label.split('\n').map((line) =>
      line
        .replace(/\p{Cf}/gu, '')
        .replace(/\s+/g, ' ')
        .trim(),
    );
    return [lines.filter(Boolean).join('\n'), lines.join('')];
  });
  return [...new Set(spellings)].join('\n');
}

const ownText = ({ children }: Tag) => children.filter((child) => typeof child === 'string').join('');

function linesIn(tag: Tag): string {
  if (tag.name === 'style') return '';
  const text = tag.children.map((child) => (typeof child === 'string' ? child : linesIn(child))).join('');
  const isPlaced = ['x', 'y', 'dy'].some((key) => tag.attributes.has(key));
  const startsLine = tag.namespace === NAMESPACES.html ? !INLINE_HTML.test(tag.name) : isPlaced || tag.name === 'text';
  return startsLine ? `\n${text}\n` : text;
}

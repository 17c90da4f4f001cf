import { findBlock } from './front-matter/block';
import { outlineOf } from './outline';
import { plainSource } from './text';

/** Up to the end of its closing line, where more text would break it too. */
export function isInFrontMatter(text: string, offset: number): boolean {
  const block = findBlock(text);
  if (typeof block !== 'object') return block === 'unclosed';
  return offset < block.bodyOffset || text[block.bodyOffset - 1] !== '\n';
}

/** Whether Markdown that is inserted here is read as such, and leaves all code, comments and math as they are. */
export function isInProse(text: string, offset: number): boolean {
  if (isInFrontMatter(text, offset)) return false;
  const block = findBlock(text);
  const before = plainSource(text.slice(typeof block === 'object' ? block.bodyOffset : 0, offset));
  const after = plainSource(text.slice(offset));
  const sample = '![a](b)';
  const { prose } = outlineOf(before + after);
  return (
    outlineOf(before + sample + after).prose === prose.slice(0, before.length) + sample + prose.slice(before.length)
  );
}

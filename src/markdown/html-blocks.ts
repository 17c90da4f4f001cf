import { TAG } from './html-tag';
import { isWithin, marginAt, type Outline } from './outline';
import { forwardSearch, linesIn, matchAt, type Span } from './text';

const LONE_TAG = new RegExp(String.raw`(?!<\/(?:pre|script|style)>)${TAG}[ \t]*$`, 'imy');
const BLOCK_TAG =
  /<\/?(?:address|article|aside|blockquote|body|caption|center|col|colgroup|dd|dialog|div|dl|dt|fieldset|figcaption|figure|footer|form|h[1-6]|head|header|hr|html|iframe|legend|li|link|main|menu|meta|nav|ol|p|section|source|table|tbody|td|tfoot|th|thead|title|tr|ul)(?=[\s>]|\/>|$)/iy;

/** A line of spaces above Markdown. Everywhere but on Velog it ends the HTML before it, and so it is translated. */
export const SPACED_GAP = /\n([ \t]{1,200})(?=(?:\n[ \t]{1,200}){0,20}\n {0,3}[^\s<])/y;

/** From a tag that starts a line to the next blank line. Markdown inside is shown as it is typed. */
export function htmlBlocksIn({ body, prose, blocks }: Outline): Span[] {
  const nextEmptyLine = forwardSearch(body, new RegExp(String.raw`\n\n|${SPACED_GAP.source}|\n?$`));
  const nextBlankLine = forwardSearch(body, /\n[ \t>]*\n|\n?$/);
  const found: Span[] = [];
  for (const node of blocks('Paragraph', 'SetextHeading1', 'SetextHeading2')) {
    if (node.from < (found.at(-1)?.to ?? 0) || !prose.slice(node.from, node.to).includes('<')) continue;
    const starts = linesIn(body, node).map(({ from, to }) => from + marginAt(body, to).length);
    const from = starts.find(
      (start, index) => matchAt(BLOCK_TAG, prose, start) ?? (index === 0 && matchAt(LONE_TAG, prose, start)),
    );
    if (from === undefined) continue;
    const isNested = isWithin(node, 'ListItem') || isWithin(node, 'Blockquote');
    found.push({ from, to: isNested ? Math.min(nextBlankLine(from), node.parent?.to ?? 0) : nextEmptyLine(from) });
  }
  return found;
}

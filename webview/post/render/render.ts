import raw from 'rehype-raw';
import stringify from 'rehype-stringify';
import breaks from 'remark-breaks';
import math from 'remark-math';
import parse from 'remark-parse';
import toHtml from 'remark-rehype';
import slug from 'remark-slug';
import unified from 'unified';
import { colouredCode } from './code';
import { embed } from './embeds';
import { filtered } from './filter';
import { LINE } from './line';
import { withMath } from './math';
import { rememberedInlines } from './remembered-inlines';
import type { TreeNode } from './tree';

const SCROLLED_TO = new Set(['paragraph', 'heading', 'listItem', 'tableRow', 'blockquote', 'thematicBreak', 'math']);

/** Coloured code is most of the markup, and Prism has escaped it. It skips the later steps unless they would change it. */
let setAside: string[] | undefined;
const MARK = `code${crypto.getRandomValues(new Uint32Array(2)).join('')}n`;

/** Velog's own steps, and the line of each block, for scrolling. */
function finish(node: TreeNode): void {
  const line = node.position?.start.line ?? 0;
  if (node.type === 'code') {
    const language = String(node.lang ?? null);
    const coloured = colouredCode(language, node.value ?? '');
    const code = !setAside || / on\w+="/.test(coloured) ? coloured : `${MARK}${setAside.push(coloured) - 1}`;
    Object.assign(node, {
      type: 'html',
      value: `<pre ${LINE}="${line}"><code class="language-${language}">${code}</code></pre>`,
    });
  } else if (SCROLLED_TO.has(node.type)) {
    node.data = { ...node.data, hProperties: { ...node.data?.hProperties, [LINE]: line } };
  }
  if (node.type === 'paragraph') embed(node);
  node.children?.forEach(finish);
}

const processor = unified()
  .use(parse)
  .use(math)
  .use(rememberedInlines)
  .use(breaks)
  .use(slug)
  .use(() => (root) => finish(root))
  .use(toHtml, { allowDangerousHtml: true })
  .use(raw)
  .use(stringify);

const htmlOf = (body: string) => withMath(filtered(String(processor.processSync(body))));

/** The HTML that Velog's post page makes of a body. */
export function render(body: string): string {
  const codes: string[] = (setAside = []);
  // Inside an attribute ">" is escaped, so code can only land in text.
  const html = htmlOf(body).replace(
    new RegExp(`>${MARK}(\\d+)`, 'g'),
    (_, at: string) => `>${codes[Number(at)] ?? ''}`,
  );
  setAside = undefined;
  // An open tag such as <select> or <iframe> takes the blocks of code after it apart.
  return html.includes(MARK) ? htmlOf(body) : html;
}

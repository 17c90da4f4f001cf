import { element } from '../shared/dom';
import { absolute } from './addresses';
import { words } from './host';
import type { Pictures } from './pictures';
import { LINE } from './render/line';

/** An element, and the line of the file at which it starts. */
export interface Anchor {
  element: Element;
  line: number;
}

interface Block {
  html: string;
  node: ChildNode;
  marked: Element[];
}

/** The post's body. A block that an edit has not changed stays in the page, so that nothing flickers or loads again. */
export class Article {
  readonly element = element('article', 'vp-body');
  anchors: Anchor[] = [];
  #blocks: Block[] = [];

  constructor(private readonly pictures: Pictures) {}

  /** `html` has been sanitised. */
  show(html: string, fileLines: readonly number[]): void {
    // Nothing in a template loads.
    const template = document.createElement('template');
    template.innerHTML = html;
    const lines: number[] = [];
    const fresh = Array.from(template.content.childNodes, (node): Block => {
      if (!(node instanceof Element)) return { html: `\n${node.textContent ?? ''}`, node, marked: [] };
      const marked = [...(node.hasAttribute(LINE) ? [node] : []), ...node.querySelectorAll(`[${LINE}]`)];
      for (const each of marked) {
        lines.push(fileLines[Number(each.getAttribute(LINE)) - 1] ?? 0);
        each.setAttribute(LINE, '');
      }
      return { html: node.outerHTML, node, marked };
    });

    const old = this.#blocks;
    const most = Math.min(old.length, fresh.length);
    let [head, tail] = [0, 0];
    while (head < most && old[head]?.html === fresh[head]?.html) head++;
    while (head + tail < most && old.at(-1 - tail)?.html === fresh.at(-1 - tail)?.html) tail++;
    const added = fresh.slice(head, fresh.length - tail);
    const fragment = template.content.ownerDocument.createDocumentFragment();
    for (const block of added) {
      // A picture at the top level is swapped as it loads, so it gets a parent that stays.
      if (block.node instanceof Element && block.node.matches('img, iframe, .twitter-wrapper')) {
        const parent = fragment.ownerDocument.createElement('div');
        parent.append(block.node);
        block.node = parent;
      }
      fragment.append(block.node);
    }
    this.#disarm(fragment);
    for (const { node } of old.slice(head, old.length - tail)) node.remove();
    const kept = old.slice(old.length - tail);
    this.element.insertBefore(fragment, kept[0]?.node ?? null);
    this.#blocks = [...old.slice(0, head), ...added, ...kept];

    let last = 0;
    this.anchors = this.#blocks
      .flatMap(({ marked }) => marked)
      .map((marked, index) => ({ element: marked, line: lines[index] ?? 0 }))
      .filter(({ element: marked, line }) => marked.isConnected && line > last && (last = line));
  }

  #disarm(fragment: DocumentFragment): void {
    for (const image of fragment.querySelectorAll('img')) {
      const address = image.getAttribute('src') ?? '';
      image.removeAttribute('src');
      this.pictures.place(address, image);
    }
    for (const embed of fragment.querySelectorAll('iframe, .twitter-wrapper')) {
      const address = embed.getAttribute('src') ?? embed.querySelector('a')?.getAttribute('href');
      const url = address ? absolute(address) : undefined;
      const parts =
        url?.protocol === 'https:'
          ? [words.embed.replace('{0}', () => url.host), Object.assign(element('a', '', url.href), { href: url.href })]
          : [words.emptyFrame];
      embed.replaceWith(element('span', `vp-placeholder ${embed.matches('iframe') ? 'vp-embed' : ''}`, ...parts));
    }
  }
}

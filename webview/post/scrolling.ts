import type { Anchor } from './article';
import { send } from './host';
import type { EditorLines } from './protocol';

/** The toolbar covers this much. */
const TOP = 48;
/** The line that is being typed stays above this share of the window's height. */
const LOWEST_TYPED = 0.75;

const yOf = (element: Element) => element.getBoundingClientRect().top + scrollY - TOP;

/** `scrollIntoView` would move the editor's frame around the page too. */
export const scrollToElement = (element: Element) => scrollTo(0, yOf(element));

interface Point {
  line: number;
  y: number;
}

/** Keeps the same line at the top of the page and of the editor, unless that would hide the line that is being typed. */
export class Scrolling {
  /** The lines that the editor asked for, until the person scrolls the page. */
  #followed: EditorLines | undefined;
  #expectedY = 0;

  constructor(
    private readonly anchors: () => readonly Anchor[],
    private readonly body: Element,
  ) {
    addEventListener('scroll', () => {
      const isAtEnd = scrollY >= document.documentElement.scrollHeight - innerHeight - 1;
      if (Math.abs(scrollY - this.#expectedY) < 2 || (isAtEnd && scrollY < this.#expectedY)) return;
      this.#followed = undefined;
      this.#expectedY = -Infinity;
      send({ kind: 'scrolled', line: this.#convert('y', scrollY).line });
    });
    // Pictures push the text down as they arrive.
    new ResizeObserver(() => this.restore()).observe(document.body);
    body.addEventListener('dblclick', (event) => {
      const { pageY } = event as MouseEvent;
      send({ kind: 'edit', line: Math.floor(this.#convert('y', pageY - TOP).line) });
    });
  }

  follow(lines: EditorLines): void {
    this.#followed = lines;
    this.restore();
  }

  restore(): void {
    // The browser's own anchoring would look like the person's scrolling.
    document.documentElement.style.overflowAnchor = this.#followed === undefined ? '' : 'none';
    if (this.#followed === undefined) return;
    const { top, typed = top } = this.#followed;
    const yAt = (line: number) => this.#convert('line', line).y;
    scrollTo(scrollX, Math.max(yAt(top), yAt(typed) + TOP - LOWEST_TYPED * innerHeight));
    this.#expectedY = scrollY;
  }

  /** Between two elements, lines and pixels are taken to run in step. */
  #convert(by: keyof Point, value: number): Point {
    const anchors = this.anchors();
    const pointAt = (index: number): Point => {
      const anchor = anchors[index];
      if (index < 0) return { line: 1, y: 0 };
      if (anchor) return { line: anchor.line, y: yOf(anchor.element) };
      const last = anchors.at(-1);
      const height = (last?.element.textContent ?? '').split('\n').length;
      return { line: (last?.line ?? 1) + height, y: this.body.getBoundingClientRect().bottom + scrollY - TOP };
    };
    if (value <= pointAt(-1)[by]) return pointAt(-1);
    let [low, high] = [-1, anchors.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (pointAt(middle)[by] <= value) low = middle;
      else high = middle;
    }
    const [from, to] = [pointAt(low), pointAt(high)];
    const share = Math.min(1, (value - from[by]) / (to[by] - from[by] || 1));
    return { line: from.line + share * (to.line - from.line), y: from.y + share * (to.y - from.y) };
  }
}

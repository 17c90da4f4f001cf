import { remembering } from './remembering';

interface Parser {
  /** Set by an `<a>` that is not closed, from one paragraph to the next. */
  inLink: boolean;
  tokenizeInline: (this: Parser, text: string, place: unknown) => unknown;
}

/** A remembered paragraph moves, so it has no true place. Later steps fail on a node with none, but never read it. */
const SOMEWHERE = { start: { line: 1, column: 1 }, end: { line: 1, column: 1 } };

/** Most of the parser's time goes into the words of paragraphs, and a keystroke changes one of them. */
export function rememberedInlines(this: unknown): void {
  const { prototype } = (this as { Parser: { prototype: Parser } }).Parser;
  const { tokenizeInline } = prototype;
  let outermost: (() => unknown) | undefined;
  const parsed = remembering(() =>
    JSON.stringify(outermost?.(), (key, value: unknown) => (key === 'position' ? SOMEWHERE : value)),
  );
  prototype.tokenizeInline = function (text, place) {
    if (outermost) return tokenizeInline.call(this, text, place);
    outermost = () => [tokenizeInline.call(this, text, place), this.inLink];
    try {
      const [nodes, inLink] = JSON.parse(parsed(String(this.inLink), text)) as [unknown, boolean];
      this.inLink = inLink;
      return nodes;
    } finally {
      outermost = undefined;
    }
  };
}

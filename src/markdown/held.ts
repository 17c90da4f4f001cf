import { hideCode } from './code';
import { findImages } from './images/find';
import { withPlainLineEnds } from './text';

/** The text of a post as Velog holds it. What the writer has not touched of it is sent back as it is. */
export class HeldText {
  /** With plain line ends. */
  readonly body: string;
  #parts: Set<string> | undefined;

  /**
   * `others` are further versions, whose diagrams and pictures count too. With `predatesDialects` the writer's own save
   * sent it, by a release that left other tools' syntax as it was. That syntax is the file's, and not Velog's.
   */
  constructor(
    readonly raw: string,
    private readonly others: readonly string[] = [],
    readonly predatesDialects = false,
  ) {
    this.body = withPlainLineEnds(raw);
  }

  /** Whether Velog has a diagram's fence as code, or a picture written in just this way. */
  has(typed: string, isDialect = false): boolean {
    if (isDialect && this.predatesDialects) return false;
    this.#parts ??= new Set([this.body, ...this.others.map(withPlainLineEnds)].flatMap(partsOf));
    return this.#parts.has(typed.trimEnd());
  }
}

function partsOf(body: string): string[] {
  const { hidden, fences } = hideCode(body);
  return [...fences, ...findImages(body, hidden, { tools: ['mdx'] })].map(({ from, to }) =>
    body.slice(from, to).trimEnd(),
  );
}

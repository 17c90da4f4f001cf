import type { Span, TextEdit } from '../text';
import type { FindingCode } from './codes';

export interface Fix {
  title: string;
  edits: TextEdit[];
}

/** An error stops a save. A warning is something that readers would see wrong, and a note a matter of looks. */
export type Severity = 'error' | 'warning' | 'note';

export interface Finding<Code extends string = FindingCode> extends Span {
  /** Stable, for agents and for the setting that ignores a check. */
  code: Code;
  severity: Severity;
  message: string;
  fixes: Fix[];
}

const finding =
  (severity: Severity) =>
  <Code extends string>(
    code: Code,
    { from, to }: Span,
    message: string,
    ...fixes: (Fix | false | undefined)[]
  ): Finding<Code> => ({
    code,
    severity,
    from,
    to,
    message,
    fixes: fixes.filter((given) => !!given),
  });

export const [error, warning, note] = [finding('error'), finding('warning'), finding('note')];

export const replacing = (title: string, { from, to }: Span, text: string): Fix => ({
  title,
  edits: [{ from, to, text }],
});

export const inserting = (title: string, text: string, ...places: number[]): Fix => ({
  title,
  edits: places.map((at) => ({ from: at, to: at, text })),
});

export const spanOf = ({ index, 0: text }: RegExpExecArray, offset = 0): Span => ({
  from: offset + index,
  to: offset + index + text.length,
});

export const shifted = (by: number) => {
  const shift = <Item extends Span>(item: Item): Item => ({ ...item, from: item.from + by, to: item.to + by });
  return (found: Finding): Finding => ({
    ...shift(found),
    fixes: found.fixes.map(({ title, edits }) => ({ title, edits: edits.map(shift) })),
  });
};

const SHOWN_AS_TYPED = new Set([
  ...['unknown-syntax', 'untranslated', 'wiki-link', 'highlight', 'emoji-code', 'escaped-angle', 'markdown-in-html'],
  ...['space-in-address', 'embed', 'line-backslash', 'pipe-in-code', 'missing-definition', 'unknown-math'],
]);

/** Whether readers would see source syntax there. */
export const isJunk = ({ code }: Finding) => SHOWN_AS_TYPED.has(code);

import type { Drawing } from '../../diagram/protocol';
import { plainTextOf } from '../../markdown/hidden/hidden-text';

function inTexts<Value>(value: Value): Value {
  if (typeof value === 'string') return plainTextOf(value).text as Value;
  if (Array.isArray(value)) return value.map(inTexts) as Value;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inTexts(item)])) as Value;
}

const BRACE = '\u0003';

/** Braces make shapes there, so only `%%` and HTML's comments count. One that ends a line would be drawn. */
const inMermaidLine = (line: string) =>
  plainTextOf(line.replaceAll('{', BRACE))
    .text.replaceAll(BRACE, '{')
    .replace(/(?<=\S)[ \t]{1,40}%%[^"\])}]*$/, '');

/** A line that starts with `%%` is Mermaid's own comment or directive, and is not drawn. */
const inMermaid = (source: string) =>
  source.replace(/^([ \t]*)(?![ \t]|%%)(.+)/gm, (_, indent: string, line: string) =>
    line.includes('%%{') ? indent + line : indent + inMermaidLine(line),
  );

/** A picture cannot be taken back, so a private comment in a label is never drawn. */
export const withoutLabelComments = (drawing: Drawing): Drawing =>
  drawing.kind === 'mermaid' ? { ...drawing, source: inMermaid(drawing.source) } : inTexts(drawing);

import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { plainSource } from '../../markdown/text';
import { styled, type Text } from './terminal';

/** In changed lines. The search for the fewest takes time by their square, so past this all lines count as changed. */
const MOST_CHANGES = 4_000;

interface Side {
  name: string;
  text: string;
}

/** Empty when both say the same. */
export function unifiedDiff(before: Side, after: Side): string {
  const [old, now] = [plainSource(before.text), plainSource(after.text)];
  if (old === now) return '';
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY, maxEditLength: MOST_CHANGES };
  const patch = createTwoFilesPatch(before.name, after.name, old, now, undefined, undefined, options);
  if (patch !== undefined) return patch;
  const [gone, come] = [linesOf(old).map((line) => `-${line}`), linesOf(now).map((line) => `+${line}`)];
  const head = [`--- ${before.name}`, `+++ ${after.name}`, `@@ -1,${gone.length} +1,${come.length} @@`];
  return `${[...head, ...gone, ...come].join('\n')}\n`;
}

const linesOf = (text: string) => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));

export const coloredDiff = (diff: string): Text[] =>
  linesOf(diff).map((line, index) => {
    const style = index < 2 ? 'bold' : ({ '+': 'green', '-': 'red', '@': 'cyan' } as const)[line.charAt(0)];
    return style ? styled(style, line) : line;
  });

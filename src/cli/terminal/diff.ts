import { createPatch, OMIT_HEADERS } from 'diff';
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
  const options = { context: 3, headerOptions: OMIT_HEADERS, maxEditLength: MOST_CHANGES };
  const hunks = createPatch('', old, now, undefined, undefined, options) ?? allChanged(linesOf(old), linesOf(now));
  // The library would write a Korean name in octal escapes.
  return `--- ${before.name}\n+++ ${after.name}\n${hunks}`;
}

const allChanged = (gone: string[], come: string[]) =>
  [
    `@@ -1,${gone.length} +1,${come.length} @@`,
    ...gone.map((line) => `-${line}`),
    ...come.map((line) => `+${line}`),
    '',
  ].join('\n');

const linesOf = (text: string) => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));

export const coloredDiff = (diff: string): Text[] =>
  linesOf(diff).map((line, index) => {
    const style = index < 2 ? 'bold' : ({ '+': 'green', '-': 'red', '@': 'cyan' } as const)[line.charAt(0)];
    return style ? styled(style, line) : line;
  });

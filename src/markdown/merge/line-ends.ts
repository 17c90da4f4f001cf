import { diffIndices } from 'node-diff3';
import type { HeldText } from '../held';
import { withoutLeadingBlankLines } from '../text';
import { isTooRepetitive, linesOf } from './lines';

/** A file cannot show these differences, so a body gets back Velog's own line ends, and its start and its end. */
export function withHeldLineEnds(body: string, { raw, body: plain }: HeldText, isFile: boolean): string {
  const held = withoutLeadingBlankLines(plain);
  const [before, after] = [linesOf(held), linesOf(body)];
  if (body.trim() === '') return plain.trim() === '' ? raw : body;
  if (held.trim() === '') return body;
  const endsAsBefore = isFile && (before.length === after.length || after.at(-1) === `${before.at(-1) ?? ''}\n`);
  const text = plain.slice(0, -held.length) + (!held.endsWith('\n') && endsAsBefore ? body.replace(/\n$/, '') : body);
  if (!raw.includes('\r')) return text;

  const ends: string[] = raw.match(/\r\n?|\n/g) ?? [];
  if (new Set(ends).size > 1 && !isTooRepetitive(plain, text)) {
    for (const { buffer1, buffer2 } of diffIndices(plain.split('\n'), text.split('\n')).reverse()) {
      const [at, count] = buffer1;
      const old = ends.slice(at, at + count);
      const usual = old.at(-1) ?? ends[at - 1] ?? '\n';
      ends.splice(at, count, ...Array.from({ length: buffer2[1] }, (_, line) => old[line] ?? usual));
    }
  }
  let line = 0;
  return text.replaceAll('\n', () => ends[line++] ?? ends.at(-1) ?? '\n');
}

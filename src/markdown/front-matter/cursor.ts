import { lineStart, type Span } from '../text';
import { findBlock } from './block';
import { KEYS } from './keys';
import { written } from './set-field';

/** What belongs at a place in the front matter. The span is what has been typed of it. */
export type Slot = Span &
  ({ kind: 'key'; separator: string } | { kind: 'tags' | 'series'; write(value: string): string });

/** Words that YAML reads as they stand, for other programs too. */
const PLAIN = /^(?!(?:true|false|null|yes|no|on|off)$)\p{L}(?:[\p{L}\p{N} ._+-]*[\p{L}\p{N}+])?$/iu;

export function slotAt(source: string, offset: number): Slot | undefined {
  const start = lineStart(source, offset);
  // A key that is half typed is no YAML yet.
  const block = findBlock(`${source.slice(0, start)}title: ${source.slice(start)}`);
  const format = typeof block === 'object' ? block.format : source.trimStart().startsWith('+') ? 'toml' : 'yaml';
  const isInside =
    block === 'unclosed' ||
    (block && start >= block.contentOffset && start < block.contentOffset + block.content.length);
  if (!isInside) return undefined;
  const typed = source.slice(start, offset);
  if (/^\w*$/.test(typed)) return { kind: 'key', from: start, to: offset, separator: format === 'toml' ? ' = ' : ': ' };

  const above = source.slice(0, offset).split('\n');
  const key = /^\w+(?=\s*[:=])/.exec(above.findLast((line) => /^\w/.test(line)) ?? '')?.[0].toLowerCase();
  const kind = (['tags', 'series'] as const).find((name) => KEYS[name].some((known) => known === key));
  const lead = (kind === 'tags' ? /^(?:.*[[,]|\w+\s*[:=]|\s*-(?= )|\s+)\s*/ : /^\w+\s*[:=]\s*/).exec(typed)?.[0];
  if (!kind || lead === undefined || /[\]]|.["']/.test(typed.slice(lead.length))) return undefined;
  const quote = /^["']/.exec(typed.slice(lead.length))?.[0];
  const gap = /[:=]$/.test(lead) ? ' ' : '';
  const write = (value: string) => gap + (format === 'yaml' && !quote && PLAIN.test(value) ? value : written(value));
  return {
    kind,
    write,
    from: start + lead.length,
    to: offset + Number(quote !== undefined && source[offset] === quote),
  };
}

import type { TextEdit } from '../text';
import { findBlock, type Block } from './block';
import { indentOf, isFiller, splitEntries } from './yaml-entries';

export interface SyncKeys {
  id: string;
  rev: string;
}

const SYNC_LINE = /^([ \t]*["']?velog_(id|rev)["']?[ \t]*[:=])([ \t]*)([^\s#]*)/i;

/**
 * The edits that put `velog_id` and `velog_rev` into a file, touching nothing else.
 * Returns nothing when the front matter has no end to put them before.
 */
export function syncKeyEdits(source: string, keys: SyncKeys): TextEdit[] | undefined {
  const block = findBlock(source);
  if (block === 'unclosed') return undefined;
  const eol = /\r?\n/.exec(source)?.[0] ?? '\n';
  if (!block) {
    const from = source.startsWith('\uFEFF') ? 1 : 0;
    const text = ['---', `velog_id: ${keys.id}`, `velog_rev: ${keys.rev}`, '---', '', ''].join(eol);
    return [{ from, to: from, text }];
  }

  const isToml = block.format === 'toml';
  const lines = block.content.split('\n');
  const topLevel = topLevelLines(block, lines);
  const edits: TextEdit[] = [];
  const missing = new Set<keyof SyncKeys>(['id', 'rev']);
  const written = (name: keyof SyncKeys) => (isToml ? `"${keys[name]}"` : keys[name]);
  let offset = block.contentOffset;
  lines.forEach((line, index) => {
    const [whole, key = '', suffix = '', gap = '', old = ''] = SYNC_LINE.exec(line) ?? [];
    if (whole !== undefined && topLevel(index)) {
      const name = suffix.toLowerCase() === 'id' ? 'id' : 'rev';
      const from = offset + key.length;
      missing.delete(name);
      if (old === '') edits.push({ from, to: from, text: ` ${written(name)}` });
      else if (old.replace(/["']/g, '') !== keys[name]) {
        edits.push({ from: from + gap.length, to: offset + whole.length, text: written(name) });
      }
    }
    offset += line.length + 1;
  });

  if (missing.size > 0) {
    const first = lines.find((line) => !isFiller(line)) ?? '';
    const margin = first.slice(0, indentOf(first));
    // After a TOML table's header, a key would belong to that table.
    const from = block.contentOffset + (isToml && lines.some(isTableHeader) ? 0 : block.content.length);
    const added = [...missing].map((name) => `${margin}velog_${name}${isToml ? ' =' : ':'} ${written(name)}${eol}`);
    edits.push({ from, to: from, text: added.join('') });
  }
  return edits;
}

/** Front matter less the two keys: what a save does not change. */
export function withoutSyncKeys(content: string): string {
  return content
    .split('\n')
    .filter((line) => !SYNC_LINE.test(line))
    .join('\n');
}

export const isTableHeader = (line: string) => /^\s*\[[\w.[\]" -]+\]\s*(#|$)/.test(line);

function topLevelLines(block: Block, lines: readonly string[]): (index: number) => boolean {
  if (block.format === 'toml') {
    const firstTable = lines.findIndex(isTableHeader);
    return (index) => firstTable < 0 || index < firstTable;
  }
  const keyLines = new Set(splitEntries(lines).entries.map((entry) => entry.index));
  return (index) => keyLines.has(index);
}

import { withPlainSpaces, type TextEdit } from '../text';
import { findBlock } from './block';
import { isTableHeader } from './sync-keys';
import { indentOf, isFiller, splitEntries } from './yaml-entries';

/** The edits that make `thumbnail` name a file, touching nothing else. Nothing, when the front matter has no end. */
export function thumbnailEdits(source: string, file: string): TextEdit[] | undefined {
  const block = findBlock(source);
  if (block === 'unclosed') return undefined;
  const eol = /\r?\n/.exec(source)?.[0] ?? '\n';
  // A JSON string is one in YAML and TOML too.
  const value = JSON.stringify(file);
  if (!block) {
    const from = source.startsWith('\uFEFF') ? 1 : 0;
    return [{ from, to: from, text: ['---', `thumbnail: ${value}`, '---', '', ''].join(eol) }];
  }
  const lines = withPlainSpaces(block.content).split('\n');
  const offsetOf = (line: number) =>
    block.contentOffset + lines.slice(0, line).reduce((offset, text) => offset + text.length + 1, 0);
  const isToml = block.format === 'toml';
  const first = lines.find((line) => !isFiller(line)) ?? '';
  const text = `${first.slice(0, indentOf(first))}thumbnail${isToml ? ' =' : ':'} ${value}${eol}`;
  const firstTable = isToml ? lines.findIndex(isTableHeader) : -1;
  const existing = isToml
    ? lines.flatMap((line, index) =>
        /^\s*["']?thumbnail["']?\s*=/i.test(line) && (firstTable < 0 || index < firstTable)
          ? [{ index, below: [] }]
          : [],
      )
    : splitEntries(lines).entries.filter(({ key }) => key === 'thumbnail');
  if (existing.length === 0) {
    const from = block.contentOffset + (firstTable < 0 ? block.content.length : 0);
    return [{ from, to: from, text }];
  }
  return existing.map(({ index, below }) => {
    // A comment after the old value stays.
    const comment = /\s+#[^"'\r]*(?=\r?$)/.exec(lines[index] ?? '')?.[0] ?? '';
    const to = offsetOf(index + 2 + below.findLastIndex((line) => !isFiller(line)));
    return { from: offsetOf(index), to, text: text.slice(0, -eol.length) + comment + eol };
  });
}

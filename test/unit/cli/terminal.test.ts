import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { commandLine } from '../../../src/cli/terminal/command-line';
import { unifiedDiff } from '../../../src/cli/terminal/diff';
import { cutToWidth } from '../../../src/cli/terminal/table';

const NAMES = ['a.md', '한글 글.md', "it's.md", '$(echo x).md', '`x`;y&z.md', '*', '~', '"a"', ''];

test.skipIf(process.platform === 'win32')('a command to paste gives a POSIX shell each name as it is', () => {
  const script = commandLine(NAMES, 'linux').replace('velog-writer', "printf '%s\\n'");
  expect(execFileSync('sh', ['-c', script], { encoding: 'utf8' })).toBe(`${NAMES.join('\n')}\n`);
});

test('on Windows it expands nothing either', () => {
  expect(commandLine(['save', 'C:\\글\\a.md', 'a b&c.md', "$(it's).md"], 'win32')).toBe(
    `velog-writer save C:\\글\\a.md "a b&c.md" '$(it''s).md'`,
  );
});

test('a line is cut by the columns that it takes', () => {
  expect([cutToWidth('가나다라', 8), cutToWidth('가나다라', 7), cutToWidth('abcdefgh', 7)]).toEqual([
    '가나다라',
    '가나다…',
    'abcdef…',
  ]);
});

test('a diff of two texts with nothing in common still has every line', () => {
  const side = (name: string) => ({
    name,
    text: Array.from({ length: 5_000 }, (_, line) => `${name}${line}\n`).join(''),
  });
  const lines = unifiedDiff(side('a'), side('b')).trimEnd().split('\n');
  expect([lines.length, lines[2], lines[3], lines.at(-1)]).toEqual([10_003, '@@ -1,5000 +1,5000 @@', '-a0', '+b4999']);
});

import { COMMON_OPTIONS, GROUPS } from '../../src/cli/commands';
import { EDITOR_COMMANDS, SCRIPTS } from './manifest';
import { readPages, type Page, type Piece } from './read-page';

const TITLES = EDITOR_COMMANDS.flatMap(({ en, ko }) => [`Velog: ${en}`, `Velog: ${ko}`]);
const HELP = ['-h', '--help'];

/** The flags of each terminal command. */
const FLAGS = new Map<string, string[]>([
  ['help', []],
  ...GROUPS.flatMap(({ commands }) => commands).map(({ name, options = [] }): [string, string[]] => [
    name,
    [...HELP, ...[...options, ...COMMON_OPTIONS].flatMap(({ flags }) => flags.match(/(?<!\S)-[\w-]+/g) ?? [])],
  ]),
]);

/**
 * The program, perhaps with a version, and its words up to the end of that command. A quoted argument is one word.
 * In a comment or after `npm`, the name is only the package's.
 */
const CALL = /(?<![\w/.@-]|\s# .*|\bnpm [^|;&]*)velog-writer(?:@[\w.]+)?((?: +(?:"[^"]*"|'[^']*'|[^\s"'`|;&#)]+))+)/g;

function faultsOfCall(rest: string): string[] {
  const [name = '', ...words] = rest
    .replace(/"[^"]*"|'[^']*'/g, 'TEXT')
    .replace(/ -- .*/, '')
    .trim()
    .split(/ +/);
  if (name.startsWith('-'))
    return [...HELP, '--version', '--json'].includes(name) ? [] : [`velog-writer has no option ${name}`];
  // Anything else, such as COMMAND or <command>, stands for any command.
  if (!/^[a-z][a-z-]*$/.test(name)) return [];
  const flags = FLAGS.get(name);
  if (!flags) return [`velog-writer has no command ${name}`];
  return words
    .flatMap((word) => /^\[?(--?[a-z][\w-]*)/.exec(word)?.[1] ?? [])
    .filter((flag) => !flags.includes(flag))
    .map((flag) => `velog-writer ${name} has no option ${flag}`);
}

const faultsOfCode = (text: string) => [
  ...Array.from(text.matchAll(CALL)).flatMap(([, rest]) => faultsOfCall(rest!)),
  ...Array.from(text.matchAll(/\bnpm run (?:-\S+ )*(\w(?:[\w:-]*\w)?)/g))
    .filter(([, script]) => !SCRIPTS.includes(script!))
    .map(([, script]) => `package.json has no script ${script}`),
];

const linesOfCode = ({ codeBlocks, inlineCode }: Page): Piece[] => [
  ...inlineCode,
  ...codeBlocks.flatMap(({ text, line }) =>
    text.split('\n').map((each, index) => ({ text: each, line: line + index })),
  ),
];

/** The editor commands, terminal commands, options and npm scripts that a page names and the product lacks. */
export const unknownNames = (root: string): string[] =>
  readPages(root).flatMap((page) => [
    ...page.commandTitles
      .filter(({ text }) => !TITLES.includes(text))
      .map(({ text, line }) => `${page.file}:${line}: the editor has no command "${text}"`),
    ...linesOfCode(page).flatMap(({ text, line }) =>
      faultsOfCode(text).map((fault) => `${page.file}:${line}: ${fault}`),
    ),
  ]);

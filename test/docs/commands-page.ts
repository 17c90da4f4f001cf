import { PROGRAM, type Command, type Option } from '../../src/cli/command';
import { COMMON_OPTIONS, GROUPS } from '../../src/cli/commands';
import { requireDescribed } from './described';
import { EDITOR_COMMAND_GROUPS } from './editor-commands';
import { EDITOR_COMMANDS } from './manifest';
import { blocks, code, escaped, fenced, generatedFrom, sentence, table } from './markdown';

/** A sentence of the help, with its options and variables set as code. */
export const fromHelp = (text: string) =>
  sentence(escaped(text)).replace(/--[a-z-]+|\b[A-Za-z]+(?:_[A-Za-z]+)+\b/g, '`$&`');

export const optionsTable = (options: readonly Option[]) =>
  table(
    ['Option', 'What it does'],
    options.map(({ flags, description }) => [code(flags), fromHelp(description())]),
  );

function editorSections() {
  const groups = Object.entries(EDITOR_COMMAND_GROUPS);
  requireDescribed(
    EDITOR_COMMANDS.map(({ id }) => id),
    groups.flatMap(([, commands]) => Object.keys(commands)),
    'test/docs/editor-commands.ts',
  );
  return groups.flatMap(([title, commands]) => {
    const rows = Object.entries(commands).map(([id, { does, takes = '' }]) => {
      const { en, ko } = EDITOR_COMMANDS.find((command) => command.id === id)!;
      return [`**${en}**<br>${ko}`, does, code(id), takes];
    });
    return [`### ${title}`, table(['Command', 'What it does', 'Id', 'Argument'], rows)];
  });
}

function terminalSection({ name, args, summary, details, options = [], examples }: Command) {
  const shown = options.filter(({ isHidden }) => !isHidden);
  const line = (rest = '') => `${PROGRAM} ${name} ${rest}`.trim();
  return blocks(
    `#### ${code(name)}`,
    code(line(args)),
    [summary(), details?.()].flatMap((text) => (text ? fromHelp(text) : [])).join(' '),
    shown.length > 0 && optionsTable(shown),
    examples.some(Boolean) && fenced('sh', examples.map((example) => line(example)).join('\n')),
  );
}

const groupTitle = (title: () => string) => title().replace(/:$/, '');

export const commandsPage = () =>
  blocks(
    '# Commands',
    generatedFrom('`package.json`, `test/docs/editor-commands.ts` and the records in `src/cli/commands/`'),
    'It lists the commands [in the editor](#in-the-editor) and [in a terminal](#in-a-terminal). An agent has [tools](tools.md) instead.',

    '## In the editor',
    'Open the Command Palette and type `Velog:`. A command that works on a post appears while a suitable file is open.\nEach is listed with its English and its Korean title.',
    'Use the id to bind a key. Another extension can also pass an argument: a _File_ or a _Folder_ is a `vscode.Uri`, and\n_Files_ is one `Uri`, which may be followed by an array of all the chosen ones. With no argument, a command takes the file\nin front of you, or asks.',
    ...editorSections(),

    '## In a terminal',
    `${code(`${PROGRAM} <command> --help`)} prints the same text. An argument in \`<angle brackets>\` is required, and one in \`[square brackets]\`\nis optional. [The command line](command-line.md) explains questions, exit codes and JSON.`,
    table(
      ['Group', 'Commands'],
      GROUPS.map(({ title, commands }) => [
        groupTitle(title),
        commands.map(({ name }) => `[${code(name)}](#${name})`).join(', '),
      ]),
    ),
    'Every command takes these options.',
    optionsTable(COMMON_OPTIONS),
    ...GROUPS.flatMap(({ title, commands }) => [`### ${groupTitle(title)}`, ...commands.map(terminalSection)]),
  );

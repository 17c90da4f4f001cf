import * as l10n from '@vscode/l10n';
import { Command as Parser, CommanderError, Option as ParserOption } from 'commander';
import stringWidth from 'fast-string-width';
import { PROGRAM, wrongUsage, type Command, type Context, type Option, type Outcome } from './command';
import { COMMON_OPTIONS, GROUPS } from './commands';

/** Runs the command that the arguments name. */
export async function parse(args: readonly string[], context: Context, onCommand: (name: string) => void) {
  const { terminal, version } = context;
  const titles: Record<string, string> = { 'Usage:': l10n.t('Usage:'), 'Options:': l10n.t('Options:') };
  let shown = '';
  const program = new Parser(PROGRAM)
    .description(l10n.t('Write Velog posts as Markdown files, with their images and diagrams. Unofficial.'))
    .version(version, '--version', l10n.t('Show the version'))
    .helpOption('-h, --help', l10n.t('Show help'))
    .exitOverride()
    .configureOutput({
      writeOut: (text) => (terminal.isJson ? (shown += text) : process.stdout.write(text)),
      outputError: () => undefined,
      getOutHasColors: () => terminal.out.isColorSupported,
    })
    .configureHelp({
      displayWidth: stringWidth,
      styleTitle: (title) => terminal.out.bold(titles[title] ?? title),
      subcommandTerm: (command) => command.name(),
    })
    .addHelpText('after', examplesText(['new "My first post"', 'check posts', 'save hello.md', 'publish hello.md']));

  let outcome: Outcome | undefined;
  let chosen: string | undefined;
  for (const { title, commands } of GROUPS) {
    program.commandsGroup(title());
    for (const command of commands) {
      addCommand(program, command).action(async function (this: Parser) {
        outcome = await command.run({ ...context, typed: args, args: this.args, options: this.opts() });
      });
    }
  }
  program.helpCommand('help [command]', l10n.t('Show help for a command'));
  program.hook('preSubcommand', (_, command) => onCommand((chosen = command.name())));
  // `--json` is taken wherever it stands, so that a mistyped command can fail as JSON too.
  program.addOption(new ParserOption('--json').hideHelp());

  try {
    await program.parseAsync(args.length === 0 ? ['--help'] : args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    const help = [PROGRAM, chosen, '--help'].filter(Boolean).join(' ');
    if (error.exitCode !== 0) throw wrongUsage(inOurWords(error), l10n.t('Run "{0}" to see how it is used.', help));
  }
  return outcome ?? { json: { text: shown } };
}

function addCommand(program: Parser, { name, args, summary, details, options = [], examples }: Command): Parser {
  const parser = program
    .command(name)
    .summary(summary())
    .description([summary(), details?.()].filter(Boolean).join('\n\n'))
    .addHelpText('after', examplesText(examples.map((example) => `${name} ${example}`.trim())));
  if (args) parser.arguments(args);
  for (const option of [...options, ...COMMON_OPTIONS]) parser.addOption(parserOptionOf(option));
  return parser;
}

function parserOptionOf({ flags, description, isRepeatable, isHidden = false }: Option): ParserOption {
  const option = new ParserOption(flags, description()).hideHelp(isHidden);
  if (isRepeatable) return option.argParser((value, earlier: string[] | undefined) => [...(earlier ?? []), value]);
  if (!option.required) return option;
  // Commander would keep the last, and a change would reach other posts than were meant.
  return option.argParser((value, earlier: string | undefined) => {
    if (earlier === undefined) return value;
    throw wrongUsage(l10n.t('Give {0} only once.', option.long ?? flags));
  });
}

const examplesText = (examples: readonly string[]) =>
  ['', l10n.t('Examples:'), ...examples.map((example) => `  $ ${PROGRAM} ${example}`)].join('\n');

/** Commander has its messages in English only, and gives their parts in no other way. */
function inOurWords({ code, message }: CommanderError): string {
  const name = /'(.*)'/.exec(message)?.[1] ?? '';
  const similar = /\(Did you mean (?:one of )?(.*)\?\)$/.exec(message)?.[1];
  const what = {
    'commander.unknownCommand': l10n.t('There is no command "{0}".', name),
    'commander.unknownOption': l10n.t('There is no option "{0}".', name.replace(/=.*/, '')),
    'commander.missingArgument': l10n.t('An argument is missing: {0}.', name),
    'commander.optionMissingArgument': l10n.t('This option needs a value: {0}.', name),
    'commander.excessArguments': l10n.t('There are too many arguments.'),
  }[code];
  const hint = similar
    ? l10n.t('Did you mean {0}?', similar)
    : code === 'commander.unknownOption' && l10n.t('For a text that starts with a dash, put -- before it.');
  return [what ?? l10n.t('Name a command.'), hint].filter(Boolean).join(' ');
}

import * as l10n from '@vscode/l10n';
import { PROGRAM, wrongUsage, type Command, type Option } from '../command';

/** Each command's name and long options. Both hold only letters and hyphens, so no shell needs them quoted. */
type Words = [name: string, options: string[]][];

const namesIn = (words: Words) => words.map(([name]) => name);

const SCRIPTS: Record<string, (words: Words) => string[]> = {
  bash: (words) => [
    '_velog_writer() {',
    '  local word=${COMP_WORDS[COMP_CWORD]} offered=',
    `  if ((COMP_CWORD == 1)); then offered='${namesIn(words).join(' ')}'`,
    '  elif [[ $word == -* ]]; then',
    '    case ${COMP_WORDS[1]} in',
    ...words.map(([name, options]) => `      ${name}) offered='${options.join(' ')}' ;;`),
    '    esac',
    '  fi',
    '  COMPREPLY=($(compgen -W "$offered" -- "$word"))',
    '}',
    `complete -o default -F _velog_writer ${PROGRAM}`,
  ],
  zsh: (words) => [
    '_velog_writer() {',
    `  if ((CURRENT == 2)); then compadd ${namesIn(words).join(' ')}`,
    '  elif [[ $PREFIX == -* ]]; then',
    '    case $words[2] in',
    ...words.map(([name, options]) => `      ${name}) compadd -- ${options.join(' ')} ;;`),
    '    esac',
    '  else _files',
    '  fi',
    '}',
    `compdef _velog_writer ${PROGRAM}`,
  ],
  fish: (words) => [
    `complete -c ${PROGRAM} -f -n __fish_use_subcommand -a '${namesIn(words).join(' ')}'`,
    ...words.map(
      ([name, options]) =>
        `complete -c ${PROGRAM} -n '__fish_seen_subcommand_from ${name}' ${options.map((option) => `-l ${option.slice(2)}`).join(' ')}`,
    ),
  ],
  powershell: (words) => [
    `Register-ArgumentCompleter -Native -CommandName ${PROGRAM} -ScriptBlock {`,
    '  param($word, $ast)',
    '  $options = [ordered]@{',
    ...words.map(([name, options]) => `    '${name}' = '${options.join(' ')}'`),
    '  }',
    '  $done = $ast.CommandElements.Count - [int][bool]$word',
    '  $offered = if ($done -le 1) { $options.Keys }',
    `    elseif ($word.StartsWith('-')) { $options["$($ast.CommandElements[1])"] -split ' ' }`,
    '  $offered | Where-Object { $_ -and $_.StartsWith($word) }',
    '}',
  ],
};

export const completionFor = (commands: () => Command[], common: readonly Option[]): Command => ({
  name: 'completion',
  args: '<shell>',
  summary: () => l10n.t('Print the script that completes commands in your shell'),
  details: () => l10n.t('The shell is one of these: {0}.', Object.keys(SCRIPTS).join(', ')),
  examples: [
    'bash >> ~/.bashrc',
    'zsh >> ~/.zshrc',
    `fish > ~/.config/fish/completions/${PROGRAM}.fish`,
    'powershell >> $PROFILE',
  ],
  run({ terminal, args: [shell = ''] }) {
    const scriptOf = Object.hasOwn(SCRIPTS, shell) && SCRIPTS[shell];
    if (!scriptOf) throw wrongUsage(l10n.t('The shell is one of these: {0}.', Object.keys(SCRIPTS).join(', ')));
    const longOf = ({ flags }: Option) => /--[\w-]+/.exec(flags) ?? [];
    const words: Words = commands().map(({ name, options = [] }) => [
      name,
      [...[...options, ...common].flatMap(longOf), '--help'],
    ]);
    const script = scriptOf(words).join('\n');
    terminal.print(script);
    return Promise.resolve({ json: { script } });
  },
});

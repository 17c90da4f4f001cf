import * as l10n from '@vscode/l10n';
import { parseDate, Problem } from '../blog';
import type { Terminal } from './terminal/terminal';

export const PROGRAM = 'velog-writer';

export const EXIT = { done: 0, failed: 1, usage: 2, needsPerson: 3, stopped: 130 };

export interface Installation {
  version: string;
  /** The folder of the built program. */
  dist: string;
}

export interface Context extends Installation {
  terminal: Terminal;
  /** Aborted by Ctrl+C. */
  signal: AbortSignal;
  /** For Ctrl+C at a prompt, which comes as a key. */
  stop: () => void;
}

/** Every option of every command, as the parser names it. */
export interface Options {
  dryRun?: boolean;
  yes?: boolean;
  verbose?: boolean;
  translate?: boolean;
  redraw?: boolean;
  private?: boolean;
  id?: string;
  inFile?: boolean;
  trial?: boolean;
  title?: string;
  list?: boolean;
  to?: string;
  output?: string;
  diagram?: string;
  cover?: boolean;
  folder?: string[];
  disableTool?: string[];
  allowPublic?: boolean;
  allowProfile?: boolean;
  readOnly?: boolean;
  tag?: string;
  contains?: string;
  inSeries?: string;
  post?: string[];
  except?: string[];
  name?: string;
  order?: string;
  add?: boolean;
  fix?: boolean;
  unanswered?: boolean;
  since?: string;
  refresh?: boolean;
}

export interface Invocation extends Context {
  /** The whole command line, after the program's name. */
  typed: readonly string[];
  args: string[];
  options: Options;
}

/** A command has printed its result by now, unless `--json` was given. */
export interface Outcome {
  json?: object;
  exitCode?: number;
}

export interface Option {
  /** Such as `-o, --output <png>`. */
  flags: string;
  description: () => string;
  isRepeatable?: boolean;
  isHidden?: boolean;
}

/** The parser, the help and the shell completions are all made from these. */
export interface Command {
  name: string;
  /** Such as `<paths...>`. */
  args?: string;
  summary: () => string;
  /** What its help says beyond the summary. */
  details?: () => string;
  options?: Option[];
  /** What follows the command's name. */
  examples: string[];
  run(invocation: Invocation): Promise<Outcome>;
}

export const wrongUsage = (what: string, next?: string) => new Problem('usage', { what, next });

export const WRITING_OPTIONS: Option[] = [
  { flags: '--dry-run', description: () => l10n.t('Show what would happen, and change nothing') },
  {
    flags: '-y, --yes',
    description: () =>
      l10n.t(
        'Answer Publish, Update, Unpublish, Create Series, Apply and Undo. It counts only with VELOG_REFRESH_TOKEN',
      ),
  },
];

/** For a command that writes only files. It has nothing for `--yes` to answer, but a script may pass that to every command. */
export const LOCAL_OPTIONS = WRITING_OPTIONS.map((option) => ({ ...option, isHidden: option.flags.includes('--yes') }));

export const NO_TRANSLATE: Option = {
  flags: '--no-translate',
  description: () => l10n.t('Leave syntax that Velog lacks, such as footnotes, as it is typed'),
};

/** The value of an option that counts from 1. */
export function numberOf(flag: string, value: string, most: number): number {
  if (/^\d+$/.test(value) && Number(value) >= 1 && Number(value) <= most) return Number(value);
  throw wrongUsage(l10n.t('{0} takes a number from 1 to {1}.', flag, most));
}

export function sinceOf({ since }: Options): number | undefined {
  const time = parseDate(since ?? '');
  if (since === undefined || time !== undefined) return time;
  throw wrongUsage(l10n.t('--since takes a date such as 2026-01-31.'));
}

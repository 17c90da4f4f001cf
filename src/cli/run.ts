import * as l10n from '@vscode/l10n';
import { hostNames } from '../blog';
import { EXIT, type Context, type Installation, type Outcome } from './command';
import { exitCodeOf, failureJson, showFailure } from './failure';
import { terminalNames } from './host-names';
import { parse } from './program';
import { Terminal } from './terminal/terminal';

/** The `version` in every `--json` value. It changes only when a key goes or gets another meaning. */
const JSON_FORMAT = 1;

/** Runs one command, and turns its outcome into the JSON value and the exit code. */
export async function run(args: readonly string[], installation: Installation): Promise<void> {
  Object.assign(hostNames, terminalNames);

  const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const terminal = new Terminal(options.includes('--json'));
  const context: Context = { ...installation, terminal, ...stopOnSignals(terminal) };
  // Should the work never settle, that is no success.
  process.exitCode = EXIT.failed;
  let command: string | undefined;
  let outcome: Outcome;
  try {
    outcome = await parse(args, context, (name) => (command = name));
  } catch (error) {
    showFailure(terminal, error);
    outcome = { json: { error: failureJson(error) }, exitCode: exitCodeOf(error) };
  }
  terminal.progress.stop();
  const { json, exitCode = EXIT.done } = outcome;
  if (json) terminal.printJson({ version: JSON_FORMAT, ok: exitCode === EXIT.done, command: command ?? null, ...json });
  process.exitCode = context.signal.aborted && exitCode !== EXIT.done ? EXIT.stopped : exitCode;
}

/** A write that is on its way is finished and recorded first. A second signal does not wait, and the next save recovers. */
function stopOnSignals(terminal: Terminal): Pick<Context, 'signal' | 'stop'> {
  const stopping = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => {
      if (stopping.signal.aborted) process.exit(EXIT.stopped);
      stopping.abort();
      terminal.say(l10n.t('Stopping as soon as it is safe. Press Ctrl+C again to stop at once.'));
    });
  }
  return { signal: stopping.signal, stop: () => stopping.abort() };
}

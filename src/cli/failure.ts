import * as l10n from '@vscode/l10n';
import { Declined, explain, isCancellation, needsSignIn, Problem, type Question } from '../blog';
import type { Flaw } from '../markdown/text';
import { EXIT } from './command';
import { shownPath } from './paths';
import { proxyFromEnvironment } from './proxy';
import { tokenFromEnvironment } from './sign-in/environment';
import { styled, type Terminal } from './terminal/terminal';

/** There was a question, and no terminal to ask it in. */
export class NeedsPerson extends Problem {
  constructor(
    readonly question: Pick<Question, 'message' | 'detail'> & { id: string; choices: readonly string[] },
    /** What a person can run in a terminal. */
    readonly command: string,
    flaws?: readonly Flaw[],
  ) {
    const state = l10n.t('A person has to answer this, so nothing was changed.');
    super('needs-person', { what: question.message, state, next: l10n.t('In a terminal, run: {0}', command) }, flaws);
  }
}

function problemOf(thrown: unknown): Problem {
  const error = explain(thrown);
  if (error instanceof Declined) return new Problem('declined', { what: l10n.t('Nothing was changed.') }, error.flaws);
  if (isCancellation(error)) return new Problem('cancelled', { what: l10n.t('It was stopped.') });
  if (!(error instanceof Problem)) {
    const reason = error instanceof Error ? error.message : String(error);
    return new Problem('unexpected', { what: l10n.t('Something unexpected went wrong: {0}', reason) });
  }
  if (error.code === 'velog.unreachable' && proxyFromEnvironment()) {
    const next = l10n.t(
      'Check HTTPS_PROXY. If the proxy has a certificate of its own, name its file in NODE_EXTRA_CA_CERTS.',
    );
    return new Problem(error.code, { ...error.wording, next });
  }
  if (!needsSignIn(error)) return error;
  const next = tokenFromEnvironment()
    ? l10n.t('Put a new token into VELOG_REFRESH_TOKEN.')
    : l10n.t('Run "velog-writer login", or set VELOG_REFRESH_TOKEN.');
  return new Problem(error.code, { ...error.wording, next });
}

export const exitCodeOf = (error: unknown) =>
  ({ usage: EXIT.usage, 'needs-person': EXIT.needsPerson })[problemOf(error).code] ?? EXIT.failed;

/** A failure outweighs a question, since answering would not be enough. */
export const worstOf = (codes: readonly number[]) =>
  [EXIT.failed, EXIT.usage, EXIT.needsPerson].find((code) => codes.includes(code)) ?? EXIT.done;

export function failureJson(error: unknown) {
  const problem = problemOf(error);
  const { code, message, flaws } = problem;
  const json = { code, message, lines: flaws.map(({ line, message }) => ({ line, message })) };
  if (!(problem instanceof NeedsPerson)) return json;
  const { id, message: asked, detail, choices } = problem.question;
  return { ...json, question: { id, message: asked, detail, choices }, run: problem.command };
}

export function showFailure(terminal: Terminal, error: unknown, file?: string): void {
  const problem = problemOf(error);
  const { wording, flaws, code } = problem;
  const isPlain = code === 'declined' || code === 'cancelled';
  const mark = problem instanceof NeedsPerson ? styled('yellow', '? ') : styled(isPlain ? 'dim' : 'red', '✗ ');
  const isNamed = file === undefined || wording.what.startsWith(shownPath(file));
  terminal.say(mark, isNamed ? '' : styled('bold', `${shownPath(file)}: `), wording.what);
  for (const { line, message } of flaws) {
    terminal.say(
      file === undefined ? l10n.t('Line {0}: {1}', line, message) : `${shownPath(file)}:${line}:1: ${message}`,
    );
    terminal.annotate('error', message, { file, line });
  }
  // Only the JSON has the question's details: they quote the post, and a log of CI may be public.
  for (const line of [wording.state, wording.next]) if (line) terminal.say(`  ${line}`);
  if (flaws.length === 0) terminal.annotate('error', problem.message, { file });
}

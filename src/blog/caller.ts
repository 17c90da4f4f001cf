import * as l10n from '@vscode/l10n';
import type { Flaw } from '../markdown/text';
import { Declined } from './problem';

/** A modal dialog. One about sending names the account, the post and the effect. */
export interface Question {
  message: string;
  detail: string;
  buttons: string[];
  /** The first button does nothing that an agent could not do unasked. */
  isFirstHarmless?: boolean;
  /** A stray space must not answer it, whoever is asking. */
  isGrave?: boolean;
  /** The lines that it is about. They stay marked if the person says no. */
  flaws?: readonly Flaw[];
}

/** Whoever asked for the work: where questions and progress go, and how it is cancelled. */
export interface Caller {
  /** Absent for a person. Asked again at each step, so that a switch turned off stops a call that is under way. */
  agent?: { mayGoPublic(): boolean; mayUpload?(): boolean };
  signal: AbortSignal;
  report(progress: string): void;
  /** Resolves with the button that a person clicked, or with nothing. */
  ask(question: Question): Promise<string | undefined>;
  compare(title: string, onVelog: string, toSend: string): Promise<void>;
}

/** Asks, and ends the work unless one of the buttons is clicked. */
export async function choose(caller: Caller, question: Question): Promise<string> {
  caller.signal.throwIfAborted();
  caller.report(l10n.t('Waiting for your answer…'));
  const answer = await caller.ask(asShown(question, caller.agent !== undefined));
  if (answer === undefined || !question.buttons.includes(answer)) throw new Declined('', question.flaws);
  return answer;
}

/** An agent's dialog can open while the person is typing, and then a space presses its first button. */
const asShown = ({ message, detail, buttons, isFirstHarmless, isGrave }: Question, byAgent: boolean): Question => ({
  message,
  detail: byAgent ? `${detail}\n${l10n.t('An agent in chat is asking for this.')}` : detail,
  buttons: isGrave || (byAgent && !isFirstHarmless) ? [l10n.t('Not Now'), ...buttons] : buttons,
});

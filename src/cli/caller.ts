import * as l10n from '@vscode/l10n';
import { choiceLabels, Compared, Declined, type Caller, type Question } from '../blog';
import type { Invocation } from './command';
import { NeedsPerson } from './failure';
import { reviewInTerminal } from './review';
import { tokenFromEnvironment } from './sign-in/environment';
import { commandLine } from './terminal/command-line';
import { coloredDiff, unifiedDiff } from './terminal/diff';
import { select } from './terminal/prompts';
import { styled } from './terminal/terminal';

/** Runs work for the person at the terminal. `again` is the command that they can run if there is none. */
export async function withCaller<Result>(
  invocation: Invocation,
  again: readonly string[],
  work: (caller: Caller) => Promise<Result>,
): Promise<Result> {
  const { terminal, signal, options } = invocation;
  const unasked: Question[] = [];
  // Whoever supplies the token has decided. A stored sign-in is within reach of any program that the person runs.
  const hasYes = options.yes === true && Boolean(tokenFromEnvironment());
  const caller: Caller = {
    signal,
    isUnattended: !hasYes && !terminal.isInteractive,
    // A plan can hold drafts, and a log of CI may be public.
    review: hasYes || !terminal.isInteractive ? undefined : reviewInTerminal(invocation),
    report: (text, count) => terminal.progress.report(text, count),
    async ask(question) {
      // Nothing waits for an answer from here on: it is given, refused, or has its own prompt.
      terminal.progress.report('');
      if (hasYes && question.yes) return question.yes;
      const choices = question.choices.filter((choice) => choice !== 'cancel');
      if (!terminal.isInteractive) return void unasked.push({ ...question, choices });
      const labelled = choices.map((value) => ({ value, label: choiceLabels()[value] }));
      return select(invocation, { ...question, options: labelled });
    },
    compare(_, onVelog, here) {
      // Velog's text may be a draft's, and a log of CI public.
      const lines = terminal.isInteractive
        ? [...coloredDiff(diffWithVelog(onVelog, here)), styled('dim', aboutDiff())]
        : [];
      for (const line of lines) terminal.say(line);
      return Promise.resolve();
    },
  };
  for (;;) {
    try {
      return await work(caller);
    } catch (error) {
      // A terminal keeps the comparison in view, so the question can come again.
      if (error instanceof Compared) continue;
      const [question] = unasked;
      if (!question || !(error instanceof Declined)) throw error;
      if (options.yes && question.yes)
        terminal.warn(l10n.t('--yes counts only when the token comes from VELOG_REFRESH_TOKEN.'));
      throw new NeedsPerson(question, commandLine(again), error.flaws);
    }
  }
}

export const diffWithVelog = (onVelog: string, here: string, name = l10n.t('this file')) =>
  unifiedDiff({ name: l10n.t('on Velog'), text: onVelog }, { name, text: here });

export const aboutDiff = () =>
  l10n.t("Velog's side is shown as the file would have it. Private comments and diagram sources are not on Velog.");

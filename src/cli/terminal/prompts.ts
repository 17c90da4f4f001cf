import type { Key } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import * as l10n from '@vscode/l10n';
import { maskTokens } from '../../velog/token';
import type { Context } from '../command';
import { cutToWidth } from './table';
import { printable, styled } from './terminal';

const shown = (text: string) => maskTokens(printable(text));

interface Selection<Value> {
  message: string;
  detail?: string;
  options: { value: Value; label: string }[];
}

/** It starts on "Not Now", so that a stray Enter decides nothing. Esc and Ctrl+D answer the same. */
export async function select<Value extends string>(context: Context, { message, detail, options }: Selection<Value>) {
  const { wrapAnsi } = await import('fast-wrap-ansi');
  const wrapped = (text: string) => wrapAnsi(shown(text), (process.stderr.columns || 80) - 3);
  const answer = await prompting(context, (prompts, common) => {
    // The list is redrawn at each key, which works only while it fits the screen. So the long part stands above it.
    if (detail)
      context.terminal.say(
        '\n',
        styled('bold', wrapped(message)),
        `\n\n${wrapped(detail).replace(/^(?=.)/gm, '  ')}\n`,
      );
    return prompts.select<string>({
      message: detail ? l10n.t('Choose with ↑ and ↓, then press Enter.') : shown(message),
      options: [{ value: '', label: l10n.t('Not Now') }, ...options].map(({ value, label }) => ({
        value,
        label: shown(label),
      })),
      ...{ ...common, showInstructions: false },
    });
  });
  return options.find(({ value }) => value === answer)?.value;
}

export const selectMany = (context: Context, { message, options, chosen }: Selection<string> & { chosen: string[] }) =>
  prompting<string[]>(context, (prompts, common) =>
    prompts.multiselect<string>({
      ...{ message: shown(message), initialValues: chosen, required: false, ...common, showInstructions: false },
      options: options.map(({ value, label }) => ({
        value,
        label: cutToWidth(shown(label), (process.stderr.columns || 80) - 6),
      })),
    }),
  );

/** What is typed is hidden, and its length too once it is long, unless `mayShow` says that it is no secret. */
export const askSecret = (context: Context, message: string, mayShow: (text: string) => boolean) =>
  prompting<string>(context, async (_, { output, signal }) => {
    const { TextPrompt } = await import('@clack/core');
    const prompt = new TextPrompt({
      output,
      signal,
      render() {
        const text = this.userInput;
        const typed = mayShow(text) ? printable(text) : '•'.repeat(Math.min(text.length, 40));
        const isOpen = this.state !== 'submit' && this.state !== 'cancel';
        return `${message}\n> ${typed}${isOpen ? '█' : ''}`;
      },
    });
    // The prompt ends at the first line end. A paste comes in one piece, and the rest of a wrapped link is in it.
    let pasted = '';
    const note = (chunk: Buffer | string) => void (pasted = String(chunk));
    process.stdin.prependListener('data', note);
    const answer = (await prompt.prompt().finally(() => process.stdin.off('data', note))) ?? '';
    const rest = stripVTControlCharacters(/[\r\n][^]*/.exec(pasted)?.[0] ?? '');
    return typeof answer === 'string' ? answer + rest.replaceAll('\r', '\n').trimEnd() : answer;
  });

type Prompts = typeof import('@clack/prompts');

/** Resolves with nothing when the person leaves the prompt. */
function prompting<Answer extends string | string[]>(
  { terminal, signal, stop }: Context,
  ask: (
    prompts: Prompts,
    common: { output: NodeJS.WriteStream; signal: AbortSignal; withGuide: false },
  ) => Promise<Answer | symbol>,
): Promise<Answer | undefined> {
  return terminal.progress.during(async () => {
    const [prompts, left] = [await import('@clack/prompts'), new AbortController()];
    // At Ctrl+D the library would neither answer nor give the cursor back.
    const onKey = (_: unknown, key: Key | undefined) => {
      if (key?.ctrl && key.name === 'd') left.abort();
      if (key?.ctrl && key.name === 'c') stop();
    };
    process.stdin.on('keypress', onKey);
    try {
      const answer = await ask(prompts, {
        output: process.stderr,
        signal: AbortSignal.any([signal, left.signal]),
        withGuide: false,
      });
      signal.throwIfAborted();
      return typeof answer === 'symbol' ? undefined : answer;
    } finally {
      process.stdin.off('keypress', onKey);
    }
  });
}

import * as l10n from '@vscode/l10n';
import { maskTokens } from '../../velog/token';
import type { Context } from '../command';
import { printable, styled } from './terminal';

const loadPrompts = () => import('@clack/prompts');
const shown = (text: string) => maskTokens(printable(text));

interface Selection<Value> {
  message: string;
  detail?: string;
  options: { value: Value; label: string }[];
}

/** It starts on "Not Now", so that a stray Enter decides nothing. Ctrl+C and Esc answer the same. */
export function select<Value extends string>({ terminal, signal }: Context, selection: Selection<Value>) {
  const { message, detail, options } = selection;
  return terminal.progress.during(async () => {
    const prompts = await loadPrompts();
    // The list is redrawn at each key, which works only while it fits the screen. So the long part stands above it.
    if (detail) terminal.say('\n', styled('bold', message), `\n\n${detail.replace(/^(?=.)/gm, '  ')}\n`);
    const answer = await prompts.select<string>({
      message: detail ? l10n.t('Choose with ↑ and ↓, then press Enter.') : shown(message),
      options: [{ value: '', label: l10n.t('Not Now') }, ...options].map(({ value, label }) => ({
        value,
        label: shown(label),
      })),
      ...{ output: process.stderr, signal, showInstructions: false, withGuide: false },
    });
    return options.find(({ value }) => value === answer)?.value;
  });
}

/** Resolves with nothing at Ctrl+C or Esc. */
export function askSecret({ terminal, signal }: Context, message: string): Promise<string | undefined> {
  return terminal.progress.during(async () => {
    const { password } = await loadPrompts();
    const answer = await password({ message, output: process.stderr, signal, withGuide: false });
    return typeof answer === 'string' ? answer : undefined;
  });
}

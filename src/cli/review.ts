import * as l10n from '@vscode/l10n';
import type { Caller, Review } from '../blog';
import type { Context } from './command';
import { coloredDiff, unifiedDiff } from './terminal/diff';
import { selectMany } from './terminal/prompts';

export async function diffOf({ title, description, ...post }: Review['posts'][number]): Promise<string> {
  const [{ before, after }, name] = [await post.texts(), `${title} (${description})`];
  const side = (text: string) => ({ name, text: text && `${text}\n` });
  // A post that only becomes public has no line that differs.
  return unifiedDiff(side(before), side(after)) || `--- ${name}\n+++ ${name}\n`;
}

/** A terminal keeps the diffs above the question. */
export const reviewInTerminal = (context: Context): Caller['review'] => ({
  async show({ posts }) {
    for (const post of posts) for (const line of coloredDiff(await diffOf(post))) context.terminal.say(line);
  },
  choose: ({ posts }) =>
    selectMany(context, {
      message: l10n.t('Space leaves a post out or takes it in. Enter goes on.'),
      options: posts.map(({ key, title, description }) => ({ value: key, label: `${title} (${description})` })),
      chosen: posts.flatMap(({ key, isChosen }) => (isChosen ? key : [])),
    }),
});

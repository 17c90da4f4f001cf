import * as l10n from '@vscode/l10n';
import { aboutDiff, diffWithVelog, withCaller } from '../caller';
import type { Command } from '../command';
import { eachFile } from '../each-file';
import { openSignedIn } from '../open-blog';
import { savedAmong } from '../choose-files';
import { filesAt, shownPath } from '../paths';
import { coloredDiff } from '../terminal/diff';
import { styled } from '../terminal/terminal';

export const diff: Command = {
  name: 'diff',
  args: '[paths...]',
  summary: () => l10n.t('Compare files with their posts on Velog'),
  details: () => l10n.t('A line with - is only on Velog, and a line with + only in the file.'),
  examples: ['hello.md', 'posts'],
  async run(invocation) {
    const { terminal, args } = invocation;
    const files = savedAmong(terminal, await filesAt(args.length > 0 ? args : ['.']));
    const opened = await openSignedIn(invocation);
    const outcome = await eachFile(invocation, opened, files, async ({ file }) => {
      let text = '';
      const compare = (_: string, onVelog: string, here: string) =>
        Promise.resolve(void (text = diffWithVelog(onVelog, here, shownPath(file))));
      const differs = await withCaller(invocation, ['diff', shownPath(file)], (caller) =>
        opened.blog.compare({ file, caller: { ...caller, compare } }),
      );
      if (differs) for (const line of coloredDiff(text)) terminal.print(line);
      return { differs, diff: differs ? text : '' };
    });
    if (files.length > 0 && outcome.json.files.every(({ differs }) => differs === false))
      terminal.say(l10n.t('Files compared: {0}. None differs from Velog.', files.length));
    if (outcome.json.files.some(({ differs }) => differs === true)) terminal.say(styled('dim', aboutDiff()));
    return outcome;
  },
};

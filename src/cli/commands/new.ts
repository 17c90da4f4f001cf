import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { Problem } from '../../blog';
import { createFile, exists } from '../../disk/files';
import { isPortableName, portableStem } from '../../disk/names';
import { isMarkdownName } from '../../markdown/file-names';
import { newPostText } from '../../markdown/new-post';
import { LOCAL_OPTIONS, wrongUsage, type Command } from '../command';
import { resolvePath, shownPath } from '../paths';
import { commandLine } from '../terminal/command-line';
import { styled } from '../terminal/terminal';

export const newPost: Command = {
  name: 'new',
  args: '[title-or-file]',
  summary: () => l10n.t('Start a post in a new Markdown file'),
  details: () =>
    l10n.t('A name that ends in .md is the file, and one that ends in / its folder. Anything else is the title.'),
  options: [{ flags: '--title <title>', description: () => l10n.t("The post's title") }, ...LOCAL_OPTIONS],
  examples: ['"My first post"', 'posts/hello.md --title "My first post"'],
  async run({ terminal, args: [given = ''], options }) {
    const [isFile, isInFolder] = [isMarkdownName(given), /[\\/]$/.test(given)];
    const title = (options.title ?? (isFile || isInFolder ? '' : given)).replace(/\s+/g, ' ').trim();
    const name = `${portableStem(title).toLowerCase() || 'new-post'}.md`;
    const file = resolvePath(isFile ? given : isInFolder ? given + name : name);
    if (!isPortableName(path.basename(file)))
      throw wrongUsage(l10n.t('"{0}" has a sign or a name that Windows reserves.', path.basename(file)));
    const isNew = options.dryRun ? !(await exists(file)) : await createFile(file, newPostText(title));
    if (!isNew)
      throw new Problem('file.taken', { what: l10n.t('{0} exists already, and was left as it is.', shownPath(file)) });
    terminal.print(shownPath(file));
    const next = l10n.t('Write the post, then run: {0}', commandLine(['save', shownPath(file)]));
    terminal.say(styled('dim', options.dryRun ? l10n.t('This was a dry run. Nothing was changed.') : next));
    return { json: { path: shownPath(file), dry_run: options.dryRun === true } };
  },
};

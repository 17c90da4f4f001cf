import * as l10n from '@vscode/l10n';
import { brief, linkTo, nameOfVisibility, visibilityOf } from '../../blog';
import { withCaller } from '../caller';
import type { Command } from '../command';
import { identityJson } from '../each-file';
import { openSignedIn } from '../open-blog';
import { styled } from '../terminal/terminal';

export const grep: Command = {
  name: 'grep',
  args: '<text>',
  summary: () => l10n.t('Find the lines of your posts and drafts that hold a text'),
  details: () => l10n.t('It reads the posts on Velog, and ignores letter case and Unicode form.'),
  examples: ['"connection pool"', 'redis --json'],
  async run(invocation) {
    const { terminal, args } = invocation;
    const { blog } = await openSignedIn(invocation);
    const { hits, incompleteBecause } = await withCaller(invocation, [], (caller) =>
      blog.grep({ text: args[0] ?? '', caller }),
    );
    for (const { post, matches } of hits) {
      terminal.print(
        styled('bold', brief(post.title)),
        styled('dim', `  ${nameOfVisibility(visibilityOf(post))}  ${linkTo(post)}`),
      );
      for (const { line, text } of matches)
        if (line > 0) terminal.print(styled('green', `${String(line).padStart(5)}  `), text);
    }
    if (hits.length === 0) terminal.say(l10n.t('No post matches.'));
    if (incompleteBecause) terminal.warn(l10n.t('This list is not complete. {0}', incompleteBecause));
    const matches = hits.flatMap(({ post, matches }) =>
      matches.map((match) => ({
        ...identityJson(post),
        ...match,
      })),
    );
    return { json: { complete: !incompleteBecause, matches } };
  },
};

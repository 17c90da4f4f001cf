import * as l10n from '@vscode/l10n';
import { brief, headlineOfBlogCheck, linkTo, nameOfFindingKind } from '../../blog';
import { withCaller } from '../caller';
import { EXIT, WRITING_OPTIONS, type Command } from '../command';
import { identityJson } from '../each-file';
import { openSignedIn } from '../open-blog';
import { changePosts } from '../plans';
import { commandLine } from '../terminal/command-line';
import { styled } from '../terminal/terminal';

export const checkBlog: Command = {
  name: 'check-blog',
  summary: () => l10n.t('Check every post on Velog'),
  details: () =>
    l10n.t(
      'It finds dead links between your posts, missing pictures, broken syntax, credentials and similar tags, and contacts no other site. It fails if it finds a credential, or could not check everything.',
    ),
  options: [
    { flags: '--fix', description: () => l10n.t('Show the fixes that are clear, and apply them after asking') },
    ...WRITING_OPTIONS,
  ],
  examples: ['', '--fix'],
  async run(invocation) {
    const { terminal, options } = invocation;
    if (options.fix) return changePosts(invocation, { kind: 'fix' });
    const { blog } = await openSignedIn(invocation);
    const checked = await withCaller(invocation, [], (caller) => blog.checkBlog({ caller }));
    const { findings: found, postCount, incompleteBecause } = checked;
    for (const [index, { kind, post, line, message, fix }] of found.entries()) {
      const before = found[index - 1];
      if (kind !== before?.kind) terminal.print(index > 0 ? '\n' : '', styled('bold', nameOfFindingKind(kind)));
      if (post && (post !== before?.post || kind !== before.kind))
        terminal.print(`  ${brief(post.title)}`, styled('dim', `  ${linkTo(post)}`));
      terminal.print(
        post ? '    ' : '  ',
        line ? l10n.t('Line {0}: {1}', line, message) : message,
        styled('green', fix ? `  → ${fix.title}` : ''),
      );
    }
    terminal.say(found.length === 0 && !incompleteBecause ? styled('green', '✓ ') : '\n', headlineOfBlogCheck(checked));
    if (found.some(({ fix }) => fix))
      terminal.say(styled('dim', l10n.t('For those with an arrow, run: {0}', commandLine(['check-blog', '--fix']))));
    if (incompleteBecause) terminal.warn(l10n.t('This list is not complete. {0}', incompleteBecause));
    const findings = found.map(({ kind, post, line = null, message, fix }) => ({
      ...{ kind, line, message, fix: fix?.title ?? null },
      post: post ? identityJson(post) : null,
    }));
    const hasFailed = incompleteBecause !== undefined || found.some(({ kind }) => kind === 'credential');
    return {
      json: { complete: !incompleteBecause, posts: postCount, findings },
      exitCode: hasFailed ? EXIT.failed : EXIT.done,
    };
  },
};

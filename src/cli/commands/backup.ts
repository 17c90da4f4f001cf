import * as l10n from '@vscode/l10n';
import { withCaller } from '../caller';
import { EXIT, LOCAL_OPTIONS, wrongUsage, type Command } from '../command';
import { finish, showWouldDo } from '../dry-run';
import { openSignedIn, openWithSignIn } from '../open-blog';
import { existingPath, resolvePath, shownPath } from '../paths';
import { styled, type Terminal } from '../terminal/terminal';

export const backup: Command = {
  name: 'backup',
  args: '<folder>',
  summary: () => l10n.t('Back up the whole blog, with drafts and images'),
  details: () =>
    l10n.t(
      'A second run brings the backup up to date. In a folder that holds other files, it goes into velog-backup. The command fails unless the backup is complete.',
    ),
  options: LOCAL_OPTIONS,
  examples: ['~/velog-backup'],
  async run(invocation) {
    const { terminal, args, options } = invocation;
    if (!args[0]) throw wrongUsage(l10n.t('An argument is missing: {0}.', 'folder'));
    const [{ backUp, planBackup }, { backupReport }] = await Promise.all([
      import('../../backup/back-up'),
      import('../../backup/reports'),
    ]);
    const { blog } = await openSignedIn(invocation);
    const request = { folder: resolvePath(args[0]), wasPicked: true };
    return withCaller(invocation, ['backup', ...args], async (caller) => {
      if (options.dryRun) {
        const { root, head } = await planBackup(blog, { ...request, caller });
        const { username } = head.owner;
        showWouldDo(
          terminal,
          undefined,
          l10n.t(
            'Would back up @{0} into {1}: the drafts and the published posts ({2}).',
            username,
            shownPath(root),
            head.count ?? '?',
          ),
        );
        return finish(invocation, { json: { folder: shownPath(root), username, published_posts: head.count } });
      }
      const done = await backUp(blog, { ...request, caller });
      const { account, complete, incomplete_because = [], posts, images } = done.manifest;
      showReport(terminal, backupReport(done).text);
      const json = {
        ...{ folder: shownPath(done.root), username: account.username, complete, incomplete_because },
        ...{ posts: posts.length, written: done.written, images: images.length, downloaded: done.downloaded },
        ...{ edited_files_kept: [...done.outdated, ...done.edited], damaged_files: done.damaged },
        ...{ failed_images: done.failedImages, missing_images: done.missingImages },
      };
      return finish(invocation, { json, exitCode: complete ? EXIT.done : EXIT.failed });
    });
  },
};

export const verify: Command = {
  name: 'verify',
  args: '<folder>',
  summary: () => l10n.t('Check a backup against its manifest and Velog'),
  details: () =>
    l10n.t('It changes nothing, and fails if the backup has an error. A post that you edited is no error.'),
  examples: ['~/velog-backup'],
  async run(invocation) {
    const { terminal, args } = invocation;
    const folder = await existingPath(args[0] ?? '');
    const [{ verifyBackup }, { verdictReport }] = await Promise.all([
      import('../../backup/verify'),
      import('../../backup/reports'),
    ]);
    const { blog } = await openWithSignIn(invocation);
    const verdict = await withCaller(invocation, ['verify', ...args], (caller) =>
      verifyBackup(blog, { folder, wasPicked: true, caller }),
    );
    showReport(terminal, verdictReport(verdict).text);
    const { root, status, manifest, skipped = null } = verdict;
    const findings = verdict.findings.map(({ level, kind, file, line = null, message }) => ({
      level,
      kind,
      file,
      line,
      message,
    }));
    return {
      json: {
        folder: shownPath(root),
        status,
        posts: manifest.posts.length,
        images: manifest.images.length,
        findings,
        skipped,
      },
      exitCode: status === 'faulty' ? EXIT.failed : EXIT.done,
    };
  },
};

/** The editor's report, with its headings in bold. */
function showReport(terminal: Terminal, markdown: string): void {
  for (const line of markdown.trimEnd().split('\n'))
    terminal.print(line.startsWith('#') ? styled('bold', line.replace(/^#+ /, '')) : line);
}

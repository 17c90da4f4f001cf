import * as l10n from '@vscode/l10n';
import { headlineOfDiagnosis } from '../../blog';
import { withCaller } from '../caller';
import { EXIT, type Command } from '../command';
import { openBlog } from '../open-blog';
import { styled } from '../terminal/terminal';

const MARKS = { pass: ['green', '✓ '], fail: ['red', '✗ '], skip: ['dim', '- '] } as const;

export const doctor: Command = {
  name: 'doctor',
  summary: () => l10n.t('Check the connection, and whether Velog has changed'),
  details: () => l10n.t('It needs no sign-in, and writes nothing to Velog without --trial.'),
  options: [
    { flags: '--trial', description: () => l10n.t('Also create, edit and read back one private draft, after asking') },
  ],
  examples: ['', '--trial'],
  async run(invocation) {
    const { terminal, options } = invocation;
    // Asking whose the variable's token is must not outlast the check.
    const ended = new AbortController();
    const { blog } = openBlog({ ...invocation, signal: AbortSignal.any([invocation.signal, ended.signal]) });
    const withTrial = options.trial === true;
    const found = await withCaller(invocation, ['doctor', '--trial'], (caller) =>
      blog.diagnose({ caller, withTrial }),
    ).finally(() => ended.abort());
    for (const { title, status, detail, next } of found.checks) {
      const [colour, mark] = MARKS[status];
      terminal.print(styled(colour, mark), styled('bold', `${title}: `), detail);
      if (next) terminal.print(`  ${next}`);
      if (status === 'fail') terminal.annotate('error', `${title}: ${detail}`, {});
    }
    terminal.print();
    terminal.print(
      styled('bold', headlineOfDiagnosis(found)),
      ' ',
      l10n.t('This report holds no token, name, path or text of a post, so you can paste it into an issue.'),
    );
    terminal.print();
    for (const line of found.report.split('\n')) terminal.print(`    ${line}`);
    const checks = found.checks.map(({ id, status, detail, next }) => ({ id, status, detail, next }));
    return { json: { checks, report: found.report }, exitCode: found.ok ? EXIT.done : EXIT.failed };
  },
};

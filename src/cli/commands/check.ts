import * as l10n from '@vscode/l10n';
import { Problem, type Blog, type Caller } from '../../blog';
import type { FindingCode, TerminalCode } from '../../markdown/checks/codes';
import type { Severity } from '../../markdown/checks/finding';
import { lineFinder, lineStart, plainSource } from '../../markdown/text';
import { withCaller } from '../caller';
import { EXIT, NO_TRANSLATE, type Command } from '../command';
import { eachFile } from '../each-file';
import { openBlog } from '../open-blog';
import { filesAt, shownPath } from '../paths';
import { styled, type Terminal } from '../terminal/terminal';

interface Found {
  line: number;
  column: number;
  severity: Severity;
  code: FindingCode | TerminalCode;
  message: string;
}

export const check: Command = {
  name: 'check',
  args: '[paths...]',
  summary: () => l10n.t('Find what Velog would refuse or show wrong'),
  details: () =>
    l10n.t(
      'It checks every Markdown file in a folder, by default this one. It needs no sign-in and no network, and fails if there is an error.',
    ),
  options: [NO_TRANSLATE],
  examples: ['hello.md', 'posts --json'],
  async run(invocation) {
    const { terminal, args } = invocation;
    const files = await filesAt(args.length > 0 ? args : ['.']);
    const opened = openBlog(invocation);
    const counts = { error: 0, warning: 0, note: 0 };
    const outcome = await eachFile(invocation, opened, files, async ({ file }) => {
      const findings = await withCaller(invocation, ['check', shownPath(file)], (caller) =>
        findingsOf(opened.blog, file, caller),
      );
      for (const found of findings) {
        counts[found.severity]++;
        showFinding(terminal, file, found);
      }
      return { ok: findings.every(({ severity }) => severity !== 'error'), findings };
    });
    const { error, warning, note } = counts;
    const isClean = outcome.exitCode === EXIT.done && warning + note === 0;
    const summary = l10n.t(
      'Files checked: {0}. Errors: {1}, warnings: {2}, notes: {3}.',
      outcome.json.files.filter(({ findings }) => findings).length,
      error,
      warning,
      note,
    );
    terminal.say(isClean ? styled('green', '✓ ') : '', summary);
    return outcome;
  },
};

async function findingsOf(blog: Blog, file: string, caller: Caller): Promise<(Found & { fix: string | null })[]> {
  try {
    const { text, findings } = await blog.checkFile({ file, caller });
    const source = plainSource(text);
    const lineAt = lineFinder(source, 1);
    return findings.map(({ from, severity, code, message, fixes }) => ({
      ...{ line: lineAt(from), column: from - lineStart(source, from) + 1 },
      ...{ severity, code, message, fix: fixes[0]?.title ?? null },
    }));
  } catch (error) {
    if (!(error instanceof Problem) || error.flaws.length === 0) throw error;
    return error.flaws.map(({ line, message }) => ({
      line,
      column: 1,
      severity: 'error',
      code: 'unreadable',
      message,
      fix: null,
    }));
  }
}

/** In the form that editors and problem matchers know from compilers, so the severity is not translated. */
export function showFinding(terminal: Terminal, file: string, found: Found): void {
  const { line, column, severity, code, message } = found;
  const color = ({ error: 'red', warning: 'yellow', note: 'cyan' } as const)[severity];
  const place = styled('bold', `${shownPath(file)}:${line}:${column}: `);
  terminal.print(place, styled(color, `${severity}: `), message.replace(/\s*\n\s*/g, ' '), styled('dim', ` [${code}]`));
  terminal.annotate(severity === 'note' ? 'notice' : severity, message, { file, line, column, code });
}

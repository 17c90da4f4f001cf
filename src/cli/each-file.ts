import * as l10n from '@vscode/l10n';
import { each, linkTo, visibilityOf, type Note } from '../blog';
import type { Post } from '../velog/operations';
import { EXIT, type Invocation, type Outcome } from './command';
import { exitCodeOf, failureJson, showFailure, worstOf } from './failure';
import type { Opened } from './open-blog';
import { shownPath, type Chosen } from './paths';
import { styled, type Terminal } from './terminal/terminal';

/** What was done with one file, as `--json` has it. */
export type Entry = Record<string, unknown> & { ok?: boolean };

/** Works through files and shows each failure as it comes. The JSON has an entry for every file, tried or not. */
export async function eachFile<File extends Pick<Chosen, 'file' | 'workspace'>>(
  { terminal, signal }: Invocation,
  opened: Opened,
  files: readonly File[],
  work: (file: File) => Promise<Entry>,
): Promise<Outcome & { json: { files: Entry[] } }> {
  const entries: Entry[] = [];
  const codes: number[] = [];
  await each(files, async (chosen) => {
    const path = shownPath(chosen.file);
    try {
      signal.throwIfAborted();
      if (files.length > 1) terminal.progress.begin(path, { done: entries.length, total: files.length });
      opened.workIn(chosen.workspace);
      const { ok = true, ...entry } = await work(chosen);
      entries.push({ path, ok, ...entry });
      if (!ok) codes.push(EXIT.failed);
    } catch (error) {
      showFailure(terminal, error, chosen.file);
      entries.push({ path, ok: false, error: failureJson(error) });
      codes.push(exitCodeOf(error));
      throw error;
    }
  });
  const left = files.slice(entries.length);
  if (left.length > 0) terminal.say(l10n.t('Files that were not tried: {0}.', left.length));
  for (const { file } of left) entries.push(notTried(file));
  return { json: { files: entries }, exitCode: worstOf(codes) };
}

export const notTried = (file: string): Entry => ({
  ...{ path: shownPath(file), ok: false },
  error: { code: 'not-tried', message: l10n.t('The work had stopped before this file.'), lines: [] },
});

export const identityJson = (post: Parameters<typeof linkTo>[0] & Pick<Post, 'title' | 'is_private'>) => ({
  id: post.id,
  url: linkTo(post),
  visibility: visibilityOf(post),
  title: post.title,
});

export const postJson = (post: Post) => ({
  ...identityJson(post),
  ...{ slug: post.url_slug, tags: post.tags, series: post.series?.name ?? null },
});

export const notesJson = (notes: readonly Note[]) =>
  notes.map(({ text, isWarning }) => ({ severity: isWarning ? 'warning' : 'note', message: text }));

export function showDone(terminal: Terminal, file: string | undefined, headline: string, notes: readonly Note[] = []) {
  terminal.print(styled('green', '✓ '), file === undefined ? '' : styled('bold', `${shownPath(file)}: `), headline);
  showNotes(terminal, file, notes);
}

export function showNotes(terminal: Terminal, file: string | undefined, notes: readonly Note[]): void {
  for (const { text, isWarning } of notes) {
    if (isWarning) terminal.warn(text, file);
    else terminal.say(styled('dim', `  ${text}`));
  }
}

import path from 'node:path';
import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { filesLeftBy, listed, markdownIn, Problem, untitledText, type FileToPlan } from '../../blog';
import { isMarkdownName } from '../../markdown/file-names';
import { reached } from '../walkthrough';
import type { Context } from './context';
import { runPlan } from './run-plan';

export const isFolder = (uri: vscode.Uri) =>
  Promise.resolve(vscode.workspace.fs.stat(uri)).then(
    ({ type }) => (type & vscode.FileType.Directory) !== 0,
    () => false,
  );

/** Several files, or a folder, under one review. Resolves with what is left to send after it. */
export async function saveMany(
  context: Context,
  uris: readonly vscode.Uri[],
  { publishes, notPosts = [] }: { publishes?: boolean; notPosts?: readonly string[] },
) {
  const { blog, marks } = context;
  // A private post may be one that its writer took out of view.
  const [files, privacy] = [new Map<string, FileToPlan>(), 'as-it-is' as const];
  const untitled: string[] = [];
  for (const uri of uris) {
    const { fsPath } = uri;
    if (!(await isFolder(uri))) {
      if (isMarkdownName(fsPath)) files.set(fsPath, { file: fsPath, privacy, skipsDraft: publishes });
      continue;
    }
    for (const { file, isPost, foundIn } of await markdownIn(fsPath))
      if (!isPost) untitled.push(file);
      else if (!files.has(file)) files.set(file, { file, privacy, foundIn, skipsDraft: true });
  }
  if (files.size === 0)
    throw new Problem('file.none', {
      what: l10n.t('No Markdown file with a title in its front matter was found there.'),
    });
  const left = untitled.filter((file) => !files.has(file)).map((file) => path.basename(file));
  const notes = [
    notPosts.length > 0 && l10n.t('Nothing marks these files as posts: {0}', listed(notPosts)),
    left.length > 0 && untitledText(left),
  ].filter((note) => note !== false);
  const { items, stoppedBy } = await runPlan(context, async (caller) => {
    const planned = await blog.planFiles({ files: [...files.values()], publishes, notes, caller });
    for (const outcome of planned.files)
      marks.show(vscode.Uri.file(outcome.file), outcome.kind === 'problem' ? outcome.error.flaws : []);
    return planned.plan;
  });
  if (items.some(({ isChanged }) => isChanged)) reached('draft');
  return filesLeftBy(stoppedBy ? [] : items);
}

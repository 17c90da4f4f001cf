import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { Problem, type FileName } from '../../blog';
import { isUuid } from '../../velog/addresses';
import { fileNameOf } from '../documents';
import { showFlaws } from '../ui/report-failure';
import { postShownIn } from '../ui/text-views';
import { activeUri } from '../workspace';
import type { Context } from './context';

/** The Velog view passes a post, and so does a read-only view of one. The editor and the explorer pass a file. */
export function postIdOf(given: unknown): string | undefined {
  const target = given ?? activeUri();
  const inNode = typeof target === 'object' && 'postId' in target ? target.postId : undefined;
  const id = target instanceof vscode.Uri ? postShownIn(target) : inNode;
  return typeof id === 'string' && isUuid(id) ? id : undefined;
}

/** The file that a command is about. Nothing, for a post that has none. */
export async function fileFor({ blog }: Context, target: unknown): Promise<vscode.Uri | undefined> {
  const id = postIdOf(target);
  if (id === undefined) return target === undefined ? activeUri() : target instanceof vscode.Uri ? target : undefined;
  const file = await blog.fileOf(id);
  return file === undefined ? undefined : vscode.Uri.file(file);
}

export async function requireFile(context: Context, target: unknown): Promise<vscode.Uri> {
  const uri = await fileFor(context, target);
  if (uri) return uri;
  const what = postIdOf(target)
    ? l10n.t('This post has no file yet. Pull it first.')
    : l10n.t("Open the post's Markdown file first.");
  throw new Problem('file.none', { what });
}

/** What a command is about, as the core takes it. */
export async function postOrFile(context: Context, target: unknown): Promise<{ id: string } | { file: FileName }> {
  const id = postIdOf(target);
  return id ? { id } : { file: await fileNameOf(await requireFile(context, target), context.views) };
}

/** Marks a file's flaws at their lines. Resolves with nothing then. */
export const showingFlaws = <Result>(context: Context, uri: vscode.Uri, work: Promise<Result>) =>
  work.catch((error: unknown) => {
    if (!(error instanceof Problem && error.flaws.length > 0)) throw error;
    showFlaws(context, uri, error);
    return undefined;
  });

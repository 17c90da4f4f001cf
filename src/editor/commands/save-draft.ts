import * as vscode from 'vscode';
import * as l10n from '@vscode/l10n';
import { Declined, Problem, type FilesSave } from '../../blog';
import { isMarkdownName } from '../../markdown/file-names';
import { isPost } from '../checks/is-post';
import { fileNameOf, uriOf } from '../documents';
import { announceSave } from '../ui/announce-save';
import { notify } from '../ui/notify';
import { reportFailure, showFlaws } from '../ui/report-failure';
import { withCaller } from '../ui/with-caller';
import { reached } from '../walkthrough';
import { chosenUris } from './arguments';
import type { Context } from './context';
import { announcePull } from './pull';
import { isFolder, saveMany } from './save-many';
import { fileFor } from './subject';

export async function saveDraft(context: Context, target?: unknown, selection?: unknown): Promise<void> {
  await saveUris(context, await chosenFiles(context, target, selection));
}

export async function redrawDiagrams(context: Context, target?: unknown): Promise<void> {
  await saveEach(context, await chosenFiles(context, target, undefined), { redraws: true });
}

/** The explorer's Save as Draft. Its menu cannot tell a post from a README, so this names all that are not posts. */
export async function saveSelected(context: Context, target?: unknown, selection?: unknown): Promise<void> {
  const uris = await chosenFiles(context, target, selection);
  const notPosts: string[] = [];
  for (const uri of uris) {
    if (!isMarkdownName(uri.path) && (uris.length > 1 || (await isFolder(uri)))) continue;
    const document = await Promise.resolve(vscode.workspace.openTextDocument(uri)).catch(() => undefined);
    if (!document || !isPost(context, document)) notPosts.push(vscode.workspace.asRelativePath(uri));
  }
  await saveUris(context, uris, { notPosts });
}

async function chosenFiles(context: Context, target: unknown, selection: unknown): Promise<vscode.Uri[]> {
  const uris = chosenUris(await fileFor(context, target), selection);
  if (uris.length > 0) return uris;
  throw new Problem('file.none', { what: l10n.t('Open the Markdown file that you want to save to Velog.') });
}

/** What Save as Draft and Publish both do. */
export async function saveUris(context: Context, uris: readonly vscode.Uri[], options: Omit<FilesSave, 'files'> = {}) {
  const [first, second] = uris;
  if (!first || (!second && !(await isFolder(first)))) return saveEach(context, uris, options);
  const { publishes } = options;
  const { asking, linking } = await saveMany(context, uris, options);
  const asUris = (paths: string[]) => paths.map((path) => vscode.Uri.file(path));
  if (asking.length === 0) return;
  await saveEach(context, asUris(asking), { publishes, privacy: 'as-it-is' });
  if (linking.length > 0) await saveMany(context, asUris(linking), { publishes });
}

/** Each file with its own dialogs. */
async function saveEach(context: Context, uris: readonly vscode.Uri[], options: Omit<FilesSave, 'files'>) {
  const { blog, marks, views } = context;
  await blog.loadSignIn();
  const files = await Promise.all(uris.map((uri) => fileNameOf(uri, views)));
  for (const uri of uris) marks.clear(uri);
  const { done, failures } = await withCaller(context, (caller) => blog.saveFiles({ ...options, files, caller }));

  // VS Code shows only the first few of a burst of notifications, so those that matter most come first.
  const [isBatch, count] = [uris.length > 1, done.filter(({ result }) => 'saved' in result).length];
  if (count > 0) reached('draft');
  if (isBatch)
    notify(
      count < uris.length ? 'warning' : 'info',
      l10n.t('{0} of {1} files are saved on Velog.', count, uris.length),
    );
  for (const { item, error, again } of failures) {
    const uri = uriOf(item);
    const name = isBatch ? vscode.workspace.asRelativePath(uri) : undefined;
    const retry = async () =>
      vscode.commands.executeCommand(options.publishes ? 'velog.publish' : 'velog.saveDraft', uri, again.map(uriOf));
    if (error instanceof Declined) marks.show(uri, error.flaws);
    if (error instanceof Problem && error.flaws.length > 0) showFlaws(context, uri, error, name);
    else reportFailure(context, error, retry, name);
  }
  for (const { item, result } of done) {
    const uri = uriOf(item);
    if ('pulled' in result) await announcePull(context, uri, result.pulled);
    else if (!isBatch || result.saved.overwrote || result.saved.notes.length > 0)
      announceSave(views, result.saved, isBatch ? undefined : uri);
  }
}

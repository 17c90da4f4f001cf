import path from 'node:path';
import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { brief, Problem } from '../../blog';
import { UPLOADABLE_ENDINGS } from '../../markdown/file-names';
import { escapeAlt } from '../../markdown/images/reference';
import { isPost } from '../checks/is-post';
import { uriOf } from '../documents';
import { activeMarkdown, insertMarkdown } from '../ui/insert-markdown';
import { notify } from '../ui/notify';
import { reportFailure } from '../ui/report-failure';
import { withCaller } from '../ui/with-caller';
import { chosenUris } from './arguments';
import type { Context } from './context';

export async function uploadImage(context: Context, given?: unknown, selection?: unknown): Promise<void> {
  const { blog } = context;
  await blog.loadSignIn();
  blog.account();
  const document = activeMarkdown();
  const wasPicked = given === undefined;
  const uris = wasPicked ? await pickImage() : chosenUris(given, selection);
  if (!uris) return;
  if (uris.length === 0 || uris.some(({ scheme }) => scheme !== 'file')) {
    throw new Problem('file.none', { what: l10n.t('Only an image file on disk can be uploaded.') });
  }

  const files = uris.map(({ fsPath }) => fsPath);
  const { done, failures } = await withCaller(context, (caller) => blog.uploadFiles({ files, wasPicked, caller }));
  const uploaded = done.map(({ result }) => result);
  // Seen from the explorer, the file in front is just whichever was opened last.
  const post = document && (wasPicked || isPost(context, document)) ? document : undefined;
  if (uploaded.length > 0) await handOver(uploaded, files.length, post);
  for (const { warning } of uploaded) if (warning) notify('warning', warning);
  for (const { error, again } of failures) {
    const rest = again.map(uriOf);
    reportFailure(context, error, async () => vscode.commands.executeCommand('velog.uploadImage', rest[0], rest));
  }
}

async function handOver(
  uploaded: { file: string; url: string }[],
  count: number,
  post: vscode.TextDocument | undefined,
) {
  const markdown = uploaded
    .map(({ file, url }) => `![${escapeAlt(path.parse(file).name.normalize('NFC'))}](${url})`)
    .join('\n\n');
  const names = brief(uploaded.map(({ file }) => path.basename(file).normalize('NFC')).join(', '));
  const isInserted = await insertMarkdown(post, markdown);
  const copy = { title: l10n.t('Copy Markdown'), run: () => vscode.env.clipboard.writeText(markdown) };
  if (!isInserted) await copy.run();
  const done = isInserted
    ? l10n.t('Uploaded {0}, and inserted the Markdown.', names)
    : l10n.t('Uploaded {0}. The Markdown is on the clipboard.', names);
  if (uploaded.length === count) notify('info', done, [copy]);
  else notify('warning', `${l10n.t('{0} of {1} images are on Velog.', uploaded.length, count)} ${done}`, [copy]);
}

async function pickImage(): Promise<vscode.Uri[] | undefined> {
  return vscode.window.showOpenDialog({
    title: l10n.t('Upload an image (public, and it cannot be deleted)'),
    openLabel: l10n.t('Upload'),
    filters: {
      [l10n.t('Images')]: [...UPLOADABLE_ENDINGS, ...UPLOADABLE_ENDINGS.map((extension) => extension.toUpperCase())],
    },
  });
}

import path from 'node:path';
import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { Problem } from '../../blog/problem';
import { brief } from '../../blog/wording';
import { UPLOADABLE_ENDINGS } from '../../markdown/file-names';
import { escapeAlt } from '../../markdown/images/reference';
import { activePost, insertMarkdown } from '../ui/insert-markdown';
import { notify } from '../ui/notify';
import { withCaller } from '../ui/with-caller';
import { currentWorkspace } from '../workspace';
import { chosenUris } from './arguments';
import type { Context } from './context';
import { confirmIfWithheld } from './withheld';

export async function uploadImage(context: Context, given?: unknown, selection?: unknown): Promise<void> {
  const { blog, session } = context;
  await session.load();
  const { username } = blog.account();
  const post = activePost();
  const wasPicked = given === undefined;
  const uris = wasPicked ? await pickImage() : chosenUris(given, selection);
  if (!uris) return;
  if (uris.length === 0 || uris.some(({ scheme }) => scheme !== 'file')) {
    throw new Problem('file.none', { what: l10n.t('Only an image file on disk can be uploaded.') });
  }

  const workspace = currentWorkspace();
  const images: string[] = [];
  await withCaller(context, async (caller) => {
    for (const { fsPath: file } of uris) {
      const message = l10n.t('Upload {0} to Velog? It becomes public, and cannot be deleted.', workspace.label(file));
      if (!wasPicked) await confirmIfWithheld('upload_image', caller, message, username);
      const address = await blog.uploadImage({ file, wasPicked, workspace, caller });
      images.push(`![${escapeAlt(path.parse(file).name.normalize('NFC'))}](${address})`);
    }
  });
  const markdown = images.join('\n\n');
  const names = brief(uris.map(({ fsPath }) => path.basename(fsPath).normalize('NFC')).join(', '));
  if (await insertMarkdown(post, markdown)) {
    notify('info', l10n.t('Uploaded {0}, and inserted the Markdown.', names));
  } else {
    await vscode.env.clipboard.writeText(markdown);
    notify('info', l10n.t('Uploaded {0}. The Markdown is on the clipboard.', names));
  }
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

import * as l10n from '@vscode/l10n';
import type { Blog, ImageUpload } from '../blog';
import { choose } from '../caller';
import { endsBatch } from '../ends-batch';
import { accountLine, brief, paragraphs } from '../wording';

/** A dialog that is too long to read would not name them all. */
const NAMED_AT_ONCE = 15;

export interface UploadedFiles {
  uploaded: { file: string; address: string }[];
  failures: { file: string; error: unknown }[];
}

/** Uploads a person's image files. No failure hides those that went up, since they are public by then. */
export async function uploadFiles(
  blog: Blog,
  files: readonly string[],
  upload: Omit<ImageUpload, 'file'>,
): Promise<UploadedFiles> {
  if (!upload.wasPicked) await confirmUpload(files, blog.account().username, upload);
  const outcome: UploadedFiles = { uploaded: [], failures: [] };
  for (const file of files) {
    try {
      outcome.uploaded.push({ file, address: await blog.uploadImage({ ...upload, file }) });
    } catch (error) {
      outcome.failures.push({ file, error });
      if (endsBatch(error)) break;
    }
  }
  return outcome;
}

async function confirmUpload(files: readonly string[], username: string, upload: Omit<ImageUpload, 'file'>) {
  const { workspace, caller } = upload;
  const names: string[] = [];
  for (const file of files) {
    const place = await workspace.locate(file).catch(() => undefined);
    // The upload itself asks about a file from outside the workspace, by its real path.
    if (!place || place.inside !== undefined) names.push(brief(workspace.label(file), 200));
  }
  while (names.length > 0) {
    const named = names.splice(0, NAMED_AT_ONCE);
    await choose(caller, {
      message:
        named.length === 1
          ? l10n.t('Upload this image to Velog?')
          : l10n.t('Upload these {0} images to Velog?', named.length),
      detail: paragraphs(
        named.join('\n'),
        l10n.t('An uploaded image is public: anyone with its address can see it, and it can never be deleted.'),
        accountLine(username),
      ),
      buttons: [l10n.t('Upload')],
    });
  }
}

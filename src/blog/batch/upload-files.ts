import * as l10n from '@vscode/l10n';
import { explained } from '../model/problem';
import { choose } from '../model/question';
import { accountLine, brief, inDialogs, paragraphs } from '../model/wording';
import type { PushJob } from '../push/job';
import { uploadImage } from '../push/upload-picture';
import { each } from './each';

/** Uploads a person's image files. */
export async function uploadFiles(
  job: PushJob,
  { files, wasPicked }: { files: readonly string[]; wasPicked: boolean },
) {
  const { workspace, caller } = job;
  const { username } = job.client.account();
  const names: string[] = [];
  for (const file of wasPicked ? [] : files) {
    const place = await workspace.locate(file).catch(() => undefined);
    // The upload itself asks about a file from outside the workspace, by its real path.
    if (!place || place.inside !== undefined) names.push(brief(workspace.label(file), 200));
  }
  for (const named of inDialogs(names)) {
    const message =
      named.length === 1
        ? l10n.t('Upload this image to Velog?')
        : l10n.t('Upload these {0} images to Velog?', named.length);
    const detail = paragraphs(
      named.join('\n'),
      l10n.t('An uploaded image is public: anyone with its address can see it, and it can never be deleted.'),
      accountLine(username),
    );
    await choose(caller, { id: 'upload', message, detail, choices: ['upload'] });
  }
  return each(files, (file) => explained(l10n.t('It was not uploaded.'), () => uploadImage(job, { file, wasPicked })));
}

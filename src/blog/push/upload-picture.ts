import path from 'node:path';
import * as l10n from '@vscode/l10n';
import type { UploadPurpose } from '../../velog/client';
import { confirmSecrets, secretsIn } from '../check/secrets';
import { imageIn, whyNot } from '../document/assets';
import { openUploadRecord } from '../document/read-document';
import { MAX_AGENT_UPLOAD_BYTES, tooLargeForAgent } from '../model/agent-limits';
import { pictureOfBytes, type Picture } from '../model/picture';
import { Problem } from '../model/problem';
import { choose } from '../model/question';
import { accountLine, brief, paragraphs, uploadsArePublic } from '../model/wording';
import { judgeImage } from '../render/image-file';
import { pngsOf, type Finished } from '../render/rendering';
import { agentFile } from '../workspace/agent-paths';
import { Workspace } from '../workspace/workspace';
import type { PushJob } from './job';
import { confirmOutsiders } from './questions';
import { upload, withPlace } from './upload';

interface ImageUpload {
  file: string;
  /** The person chose it in a file picker, so it may lie anywhere. */
  wasPicked?: boolean;
  purpose?: UploadPurpose;
}

export async function uploadImage(job: PushJob, { file: name, wasPicked, purpose }: ImageUpload) {
  const { caller, renderer } = job;
  const { username } = job.client.account();
  const { folders, extraFolders } = job.workspace;
  // What a render tool has left at its png_path may be uploaded too.
  const workspace = caller.isAgent ? new Workspace(folders, [...extraFolders, renderer.folder]) : job.workspace;
  const file = caller.isAgent ? await agentFile(name, workspace) : name;
  const label = path.basename(file).normalize('NFC');
  const refuse = (what: string, code = 'image.refused') =>
    new Problem(code, { what, state: l10n.t('It was not uploaded.') });
  const image = await imageIn(file).catch((error: unknown) => Promise.reject(refuse(whyNot(label, error))));
  const judged = await judgeImage({ ...image, label }, caller, renderer);
  if ('refusal' in judged) throw judged.refusal.wording.next ? judged.refusal : refuse(judged.refusal.wording.what);
  const picture = await withPlace(judged.picture, workspace);
  if (!wasPicked) await confirmOutsiders(caller, [picture], username);
  await confirmSecrets(caller, secretsIn(picture.words ?? ''), { title: label, username });
  const folder = workspace.folderOf(file) === undefined ? folders[0] : path.dirname(file);
  return { file, url: await uploadOne(job, picture, folder, purpose), warning: judged.warning };
}

/** For a picture that has passed its audit. A page's word that its button was clicked is no consent, so a person is asked. */
export async function uploadDrawing(job: PushJob, request: { picture: Finished; purpose?: UploadPurpose }) {
  const [{ caller }, { label, words }, pngs] = [job, request.picture, pngsOf(request.picture)];
  const { username } = job.client.account();
  if (caller.isAgent && pngs.some(({ length }) => length > MAX_AGENT_UPLOAD_BYTES)) throw tooLargeForAgent(label);
  if (!caller.isAgent) {
    const needless = l10n.t('A diagram in a post needs no upload: saving the post does that.');
    const detail = paragraphs(uploadsArePublic(), needless, accountLine(username));
    await choose(caller, {
      id: 'upload',
      message: l10n.t('Upload "{0}" to Velog?', brief(label)),
      detail,
      choices: ['upload'],
    });
  }
  await confirmSecrets(caller, secretsIn(words), { title: label, username });
  const addresses: string[] = [];
  for (const png of pngs)
    addresses.push(await uploadOne(job, pictureOfBytes(png, label), job.workspace.folders[0], request.purpose));
  return addresses;
}

async function uploadOne(job: PushJob, picture: Picture, folder: string | undefined, purpose?: UploadPurpose) {
  const account = job.client.account();
  const record = await openUploadRecord(job, account.id, { folder, workspace: job.workspace });
  return (await upload(job, account, record, [picture], purpose)).join();
}

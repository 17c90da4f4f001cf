import * as l10n from '@vscode/l10n';
import { validateImage, type ValidImage } from '../../images/validate';
import type { UploadPurpose } from '../../velog/client';
import { VelogError } from '../../velog/error';
import type { Account } from '../../velog/session';
import { whyNot } from '../document/assets';
import { MAX_AGENT_WAIT_MS, uploadsMustWait } from '../model/agent-limits';
import type { Picture, Upload } from '../model/picture';
import { Problem } from '../model/problem';
import type { Lock } from '../store/locks';
import type { UploadRecord } from '../store/upload-record';
import type { Workspace } from '../workspace/workspace';
import { countDown } from './count-down';
import type { PushJob } from './job';
import { uploadFailure } from './upload-failure';

/** Text that someone else wrote can name any picture on the disk, so the real path of one from outside is noted. */
export async function withPlace(picture: Upload, workspace: Workspace): Promise<Upload> {
  const place = picture.file === undefined ? undefined : await workspace.locate(picture.file);
  return { ...picture, outside: place && place.inside === undefined ? place.real : undefined };
}

/** Uploads one image at a time, and records each at once, so that an interrupted save resumes where it stopped. */
export async function upload(
  job: PushJob,
  account: Account,
  record: UploadRecord,
  pictures: readonly Picture[],
  purpose?: UploadPurpose,
): Promise<string[]> {
  const { caller, client, uploadRate, locks } = job;
  const uploadOrWait = async (picture: Picture, lock: Lock): Promise<{ result: string } | { waitMs: number }> => {
    caller.signal.throwIfAborted();
    const known = (await record.refresh()).addressOf(picture.hash);
    if (known !== undefined) return { result: known };
    const image = await readAgain(picture);
    return uploadRate.run(account.id, async () => {
      await lock.confirm();
      const url = await client.uploadImage(account, image, purpose).catch((error: unknown) => {
        throw error instanceof VelogError ? uploadFailure(picture.label, error, purpose) : error;
      });
      await record.add([{ ...picture, url }]);
      return url;
    });
  };
  const addresses: string[] = [];
  for (let picture; (picture = pictures[addresses.length]);) {
    const [next, place] = [picture, [addresses.length + 1, pictures.length] as const];
    caller.report(l10n.t('Uploading image {0} of {1}: {2}', ...place, picture.label), {
      done: addresses.length,
      total: pictures.length,
    });
    // Only a process that has the very same picture waits for this one.
    const outcome = await job.queues.uploads(() =>
      locks.run(`upload ${account.id} ${next.hash}`, (lock) => uploadOrWait(next, lock), caller),
    );
    if ('result' in outcome) addresses.push(outcome.result);
    else if (caller.isAgent && outcome.waitMs > MAX_AGENT_WAIT_MS)
      throw uploadsMustWait(outcome.waitMs, addresses.length, pictures.length);
    else
      await countDown(job, outcome.waitMs, (time) =>
        l10n.t("Waiting {0} for Velog's upload limit (image {1} of {2})", time, ...place),
      );
  }
  return addresses;
}

async function readAgain(picture: Picture): Promise<ValidImage> {
  const next = l10n.t('Try again. Images that are already uploaded are not sent twice.');
  try {
    const bytes = await picture.read();
    if (bytes) return await validateImage(bytes);
  } catch (error) {
    throw new Problem('image.refused', { what: whyNot(picture.label, error), next });
  }
  throw new Problem('image.changed', { what: l10n.t('"{0}" changed before it was uploaded.', picture.label), next });
}

import * as l10n from '@vscode/l10n';
import { validateImage, type ValidImage } from '../../images/validate';
import type { UploadPurpose, VelogClient } from '../../velog/client';
import { VelogError } from '../../velog/error';
import type { Account } from '../../velog/session';
import { MAX_AGENT_WAIT_MS, uploadsMustWait } from '../agent-limits';
import { choose, type Caller } from '../caller';
import type { Clock } from '../clock';
import type { Workspace } from '../disk/workspace';
import { Problem } from '../problem';
import { Queue } from '../queue';
import type { Pacer } from '../store/pacer';
import { accountLine, paragraphs } from '../wording';
import { whyNot, type Picture } from './picture';
import { uploadFailure } from './upload-failure';
import type { UploadRecord } from './upload-record';

export interface Uploads {
  account: Account;
  caller: Caller;
  record: UploadRecord;
  pictures: readonly Picture[];
  purpose?: UploadPurpose;
}

/** Uploads one image at a time, and records each at once, so that an interrupted save resumes where it stopped. */
export class Uploader {
  readonly #queue = new Queue();

  constructor(
    private readonly client: VelogClient,
    private readonly pacer: Pacer,
    private readonly clock: Clock,
  ) {}

  /** Resolves with each picture's address. */
  async upload(uploads: Uploads): Promise<string[]> {
    const { caller, pictures } = uploads;
    const addresses: string[] = [];
    for (let picture; (picture = pictures[addresses.length]);) {
      const place = [addresses.length + 1, pictures.length] as const;
      caller.report(l10n.t('Uploading image {0} of {1}: {2}', ...place, picture.label));
      const next = picture;
      const outcome = await this.#queue.run(() => this.#uploadOrWait(uploads, next));
      if ('address' in outcome) addresses.push(outcome.address);
      else if (caller.agent && outcome.waitMs > MAX_AGENT_WAIT_MS)
        throw uploadsMustWait(outcome.waitMs, addresses.length, pictures.length);
      else await this.#countDown(outcome.waitMs, caller, place);
    }
    return addresses;
  }

  async #uploadOrWait(uploads: Uploads, picture: Picture): Promise<{ address: string } | { waitMs: number }> {
    const { account, caller, record } = uploads;
    caller.signal.throwIfAborted();
    await record.refresh();
    const known = record.addressOf(picture.hash);
    if (known !== undefined) return { address: known };
    const waitMs = await this.pacer.wait(account.id);
    if (waitMs > 0) return { waitMs };
    const image = await readAgain(picture);
    return this.pacer.counting(account.id, async () => {
      const address = await this.client.uploadImage(account, image, uploads.purpose).catch((error: unknown) => {
        throw error instanceof VelogError ? uploadFailure(picture.label, error, uploads.purpose) : error;
      });
      await record.add(picture, address);
      return { address };
    });
  }

  async #countDown(waitMs: number, caller: Caller, place: readonly [number, number]): Promise<void> {
    const end = this.clock.now() + waitMs;
    for (let left = waitMs; left > 0; left = end - this.clock.now()) {
      const seconds = Math.ceil(left / 1000);
      const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
      caller.report(l10n.t("Waiting {0} for Velog's upload limit (image {1} of {2})", time, ...place));
      await this.clock.sleep(Math.min(left, 1000), caller.signal);
    }
  }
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

/** Text that someone else wrote can name any picture on the disk, and an upload cannot be taken back. */
export async function confirmOutsiders(
  { account, caller, pictures }: Omit<Uploads, 'record'>,
  workspace: Workspace,
): Promise<void> {
  const outsiders: string[] = [];
  for (const { file } of pictures) {
    const place = file === undefined ? undefined : await workspace.locate(file);
    if (place && place.inside === undefined) outsiders.push(place.real);
  }
  // A dialog that is too long to read would not name them all.
  for (let from = 0; from < outsiders.length; from += 15) {
    await choose(caller, {
      message: l10n.t('Upload from outside the workspace?'),
      detail: paragraphs(
        outsiders.slice(from, from + 15).join('\n'),
        l10n.t('Anyone with its address can see an uploaded image, and it can never be deleted.'),
        accountLine(account.username),
      ),
      buttons: [l10n.t('Upload')],
    });
  }
}

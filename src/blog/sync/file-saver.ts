import path from 'node:path';
import * as l10n from '@vscode/l10n';
import type { SyncKeys } from '../../markdown/front-matter/sync-keys';
import type { Post } from '../../velog/operations';
import { toSlug } from '../../velog/rules';
import type { Account } from '../../velog/session';
import type { Caller } from '../caller';
import type { Workspace } from '../disk/workspace';
import type { Studio } from '../drawing/studio';
import { UploadRecord } from '../images/upload-record';
import { confirmOutsiders, type Uploader } from '../images/uploader';
import { Problem } from '../problem';
import { Queue } from '../queue';
import type { SyncRecords } from '../store/sync-records';
import { asText, merge, remoteDigest } from '../write/content';
import { brief } from '../write/questions';
import type { Saved, Target } from '../write/save';
import type { WritePath } from '../write/write-path';
import type { Identity, Subject } from './identity';
import { titleClue } from '../write/intents';
import { differences, type Note } from '../write/notes';
import { prepare } from './prepare';
import { formatRev, parseRev, UNFINISHED } from './rev';

/** A Markdown file, as the editor has it. */
export interface PostFile {
  /** Absent for a document that has no file yet. */
  path: string | undefined;
  /** The same for every save of this file, and for no other file. */
  key: string;
  label: string;
  text(): Promise<string>;
  /** Resolves with false when the keys could not be written. */
  writeKeys(keys: SyncKeys): Promise<boolean>;
}

export interface FileSave {
  file: PostFile;
  workspace: Workspace;
  /** The text of other files with unsaved edits, by path. */
  unsaved: ReadonlyMap<string, string>;
  caller: Caller;
}

export interface SavedFile extends Saved {
  notes: Note[];
}

/** Takes a file through the write path, and remembers the sync. */
export class FileSaver {
  /** A second save of a file waits for the id that the first one writes. */
  readonly #files = new Queue();

  constructor(
    private readonly writePath: WritePath,
    private readonly identity: Identity,
    private readonly uploader: Uploader,
    private readonly records: SyncRecords,
    private readonly storage: string,
    private readonly studio: Studio,
  ) {}

  save(account: Account, request: FileSave): Promise<SavedFile> {
    return this.#files.run(async () => {
      const { file } = request;
      let keys: SyncKeys | undefined;
      const writeKeys = async () => !keys || (await file.writeKeys(keys).catch(() => false));
      // A post that exists is written into the file even when a later step fails.
      const saved = await this.#send(account, request, (latest) => (keys = latest)).catch(async (error: unknown) => {
        await writeKeys();
        throw error;
      });
      if (!(await writeKeys())) {
        const text = l10n.t(
          'velog_id could not be written into the file, which may be read-only or moved. Its next save will offer this post.',
        );
        saved.notes.push({ text, isWarning: true });
      }
      return saved;
    }, request.file.key);
  }

  async #send(account: Account, request: FileSave, onKeys: (keys: SyncKeys) => void): Promise<SavedFile> {
    const { file, workspace, unsaved, caller } = request;
    caller.report(l10n.t('Checking the post…'));
    const text = await file.text();
    const folder = file.path === undefined ? workspace.folders[0] : path.dirname(file.path);
    const record = await UploadRecord.open(account.id, folder, workspace, this.storage);
    const fileName = path.basename(file.path ?? '');
    const { username } = account;
    const { signal, agent } = caller;
    const prepared = await prepare({
      ...{ text, fileName, folder, workspace, record, username, signal, unsaved },
      byAgent: !!agent,
      studio: this.studio,
      report: (progress) => caller.report(progress),
    });
    const { localDigest, post: parsed } = prepared;
    const { id, rev, slug } = parsed.fields;
    const title = parsed.title.value;
    const [strong, weak] = [[`file:${file.key}`, `content:${localDigest}`], titleClue(title)];
    const clues = [...strong, weak];

    let wasRecovered = false;
    const remember = async (stored: Post, isComplete: boolean) => {
      const rev = formatRev({ remote: remoteDigest(stored), local: isComplete ? localDigest : UNFINISHED });
      onKeys({ id: stored.id, rev });
      await this.records.put({
        path: file.path,
        source: text,
        stored,
        rev,
        askedSlug: toSlug(slug?.value ?? ''),
        clues,
      });
    };
    const subject: Subject = {
      ...{ account, caller, workspace, unsaved, title, localDigest },
      clues: { strong, weak },
      toSend: (post) => {
        const content = prepared.content();
        return asText(merge(post, content), content.series ?? post.series?.name);
      },
      self: file.path,
      label: file.label,
      id: id?.value || undefined,
      rev: parseRev(rev?.value),
      adopt: (post) => {
        wasRecovered = true;
        return remember(post, false);
      },
    };
    const saveTo = (target: Target | undefined) =>
      this.writePath.save({
        ...{ account, caller, target, clues, remember },
        content: () => prepared.content(),
        needsUploads: () => prepared.toUpload().length > 0,
        upload: async () => {
          const uploads = { account, caller, record, pictures: prepared.toUpload() };
          await confirmOutsiders(uploads, workspace);
          await this.uploader.upload(uploads);
        },
      });

    const saved = await saveTo(await this.identity.of(subject)).catch(async (error: unknown) => {
      if (!(error instanceof Problem && error.code === 'post.missing')) throw error;
      return saveTo(await this.identity.afterLoss(subject, error.wording.what));
    });
    const action = (wasRecovered as boolean) ? 'created' : saved.action;
    const notes = differences({ ...saved, action }, prepared.content());
    if (action !== 'unchanged' && parsed.privateLines.length > 0) {
      const lines = brief(parsed.privateLines.join(', '), 40);
      notes.push({ text: l10n.t('Private %% comments were left out (line {0}).', lines), isWarning: false });
    }
    for (const { line, message } of prepared.warnings.slice(0, 5)) {
      notes.push({ text: l10n.t('Line {0}: {1}', line, message), isWarning: true });
    }
    return { ...saved, action, notes };
  }
}

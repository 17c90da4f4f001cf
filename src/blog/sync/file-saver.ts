import { isDeepStrictEqual } from 'node:util';
import * as l10n from '@vscode/l10n';
import { syncKeyEdits, type SyncKeys } from '../../markdown/front-matter/sync-keys';
import { parsePost } from '../../markdown/post';
import { lineFinder, plainSource } from '../../markdown/text';
import type { Post } from '../../velog/operations';
import { toSlug } from '../../velog/rules';
import type { Account } from '../../velog/session';
import type { Checker } from '../check/checker';
import type { Studio } from '../drawing/studio';
import { UploadRecord } from '../images/upload-record';
import { confirmOutsiders, type Uploader } from '../images/uploader';
import { remoteDigest } from '../post';
import { Problem } from '../problem';
import type { Comparer } from '../pull/comparer';
import type { PostFiles } from '../pull/post-files';
import type { Queue } from '../queue';
import { cluesOf } from '../store/clues';
import type { SyncRecords } from '../store/sync-records';
import type { Content } from '../write/content';
import { differences, whyUnchanged, type Note } from '../write/notes';
import type { Saved, Target } from '../write/save';
import type { WritePath } from '../write/write-path';
import { isBackedUp } from './carriers';
import { confirmExposure } from './exposure';
import type { FileToSave, Identity } from './identity';
import { lineNotes, type LineRemarks } from './line-notes';
import { leaksIn } from './on-velog';
import { postIdIn, type FileJob } from './post-file';
import { inspect, prepare, type Source } from './prepare';
import { formatRev, isUnedited, parseRev, UNFINISHED } from './rev';
import { sentTextOf } from './sent-text';
import { confirmSmallText } from './small-text';
import type { Around, Surveyor } from './surveyor';
import { whyUnreachable, type Translator } from './translator';
import { fieldsForPost } from './untouched-fields';

export interface FileSave extends FileJob {
  /** Publishes it, once the person agrees. They may choose to do so privately. */
  publishes?: boolean;
}

export interface SavedFile extends Saved {
  notes: Note[];
}

/** Takes a file through the write path, and remembers the sync. */
export class FileSaver {
  constructor(
    private readonly writePath: WritePath,
    private readonly identity: Identity,
    private readonly uploader: Uploader,
    private readonly records: SyncRecords,
    private readonly storage: string,
    private readonly studio: Studio,
    private readonly surveyor: Surveyor,
    private readonly comparer: Comparer,
    private readonly translator: Translator,
    private readonly checker: Checker,
    private readonly files: PostFiles,
    /** A second save of a file waits for the id that the first one writes. */
    private readonly turns: Queue,
  ) {}

  save(account: Account, request: FileSave): Promise<SavedFile> {
    return this.turns.run(async () => {
      const { file } = request;
      let keys: SyncKeys | undefined;
      const writeKeys = async () =>
        !keys || (await file.edit((text) => keys && syncKeyEdits(text, keys)).catch(() => false));
      // A post that exists is written into the file even when a later step fails.
      const { saved, remarks } = await this.#send(account, request, (latest) => (keys = latest)).catch(
        async (error: unknown) => {
          await writeKeys();
          throw error;
        },
      );
      const areKeysWritten = await writeKeys();
      const insertions = areKeysWritten && keys ? syncKeyEdits(remarks.text, keys) : undefined;
      saved.notes.push(...lineNotes(remarks, insertions ?? []));
      if (!areKeysWritten) {
        const text = l10n.t(
          'velog_id could not be written into the file, which may be read-only or moved. Its next save will offer this post.',
        );
        saved.notes.push({ text, isWarning: true });
      }
      return saved;
    }, request.file.key);
  }

  /** A machine that has not synced the file asks Velog what it holds, unless there is plainly nothing to send. */
  async #around(source: Omit<Source, 'around' | 'studio' | 'report'>, { publishes }: FileSave): Promise<Around> {
    const { text, signal } = source;
    const around = await this.surveyor.around(text, source);
    const id = postIdIn(text);
    if (around.isExact || id === undefined) return around;
    const { post, flaws, localDigest, toUpload } = await inspect({
      ...source,
      around,
      studio: undefined,
      report: () => undefined,
    });
    const isPlain = flaws.length === 0 && post.unkept.size === 0 && toUpload().every(({ file }) => file !== undefined);
    if (!publishes && isPlain && isUnedited({ rev: parseRev(post.fields.rev?.value), localDigest })) return around;
    const now = await this.files.read(id, signal).catch((error: unknown) => {
      // The write path has the questions for these.
      if (error instanceof Problem && /^post\./.test(error.code)) return undefined;
      throw error instanceof Problem
        ? new Problem(error.code, { ...error.wording, state: l10n.t('The post was not saved.') })
        : error;
    });
    return this.surveyor.around(text, source, now);
  }

  async #send(
    account: Account,
    request: FileSave,
    onKeys: (keys: SyncKeys) => void,
  ): Promise<{ saved: SavedFile; remarks: LineRemarks }> {
    const { file, workspace, unsaved, caller } = request;
    caller.report(l10n.t('Checking the post…'));
    const text = await file.text();
    const place = this.surveyor.placeOf(file.path, workspace, unsaved);
    const record = await UploadRecord.open(account.id, place.folder, workspace, this.storage);
    const { signal, agent } = caller;
    const source = { ...place, text, record, username: account.username, signal, byAgent: !!agent };
    const around = await this.#around(source, request);
    const prepared = await prepare({
      ...source,
      around,
      studio: this.studio,
      report: (progress) => caller.report(progress),
    });
    const { localDigest, post: parsed } = prepared;
    const { id, rev, slug } = parsed.fields;
    const title = parsed.title.value;
    const links = parsed.links();
    const destinations = await this.translator.destinations(links, place, { account, signal, about: 'every' });
    const translation = this.translator.translationOfFile(destinations, parsed, around);
    let [last, isNewPost] = [{ unsent: -1, content: {} as Content }, false];
    const content = (post?: Post): Content => {
      const unsent = prepared.toUpload().length;
      if (unsent !== last.unsent) last = { unsent, content: prepared.content(translation) };
      const own = isNewPost && parsed.isTitledByName && { title: parsePost('', place.fileName).title.value };
      return { ...last.content, ...own, ...(post && fieldsForPost(last.content, parsed, around, post)) };
    };
    const translatedWith = { isOn: translation !== undefined, links: [...(translation?.links ?? [])] };
    const origin = { text: sentTextOf(parsed), diagrams: prepared.toUpload().flatMap(({ words }) => words ?? []) };
    const { strong, weak, all: clues } = cluesOf(file.key, localDigest, title);
    const compare = (post: Post) => this.comparer.compare(post, request);
    const checkWarnings = async () => {
      const findings = await this.checker.check({
        text,
        file: file.path,
        workspace,
        unsaved,
        signal,
        studio: undefined,
      });
      return findings.filter(({ severity }) => severity === 'warning');
    };
    const countWarnings = async () => (await checkWarnings()).length;
    const labels = (pictures: readonly { label: string }[]) => pictures.map(({ label }) => label);
    const pictures = {
      all: labels(prepared.pictures),
      unsent: labels(prepared.toUpload()),
      thumbnail: parsed.fields.thumbnail?.value,
    };

    let [wasRecovered, isSpare] = [false, false];
    const remember = async (stored: Post, isComplete: boolean) => {
      const rev = formatRev({ remote: remoteDigest(stored), local: isComplete ? localDigest : UNFINISHED });
      onKeys({ id: stored.id, rev });
      if (isSpare) return;
      const isSent = stored.body === content().body;
      await this.records.put({
        path: file.path,
        source: text,
        stored,
        rev,
        translation: isSent ? translatedWith : (await this.records.get(stored.id))?.translation,
        askedSlug: toSlug(slug?.value ?? ''),
        kept: around.kept,
        clues,
      });
    };
    const subject: FileToSave = {
      ...{ account, caller, workspace, unsaved, title, localDigest },
      clues: { strong, weak },
      compare,
      isBackedUp: isBackedUp(parsed),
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
        ...{ account, caller, clues, remember, compare, pictures, origin, content, countWarnings },
        draftMark: parsed.draftMark,
        target: target && { ...target, check: prepared.confirmExcuses },
        visibility: request.publishes ? 'public' : undefined,
        needsUploads: () => prepared.toUpload().length > 0,
        upload: async () => {
          const uploads = { account, caller, record, pictures: prepared.toUpload() };
          await confirmSmallText(caller, prepared.smallText, account.username);
          await confirmOutsiders(uploads, workspace);
          await this.uploader.upload(uploads);
        },
      });

    const target = await this.identity.of(subject);
    isNewPost = target === undefined;
    const synced = target && (await this.records.get(target.id));
    if (synced) await confirmExposure(content().body ?? '', synced, caller);
    // The same file is sent otherwise once a post that it links to has an address, or the setting has changed.
    const isRetranslated = synced?.translation && !isDeepStrictEqual(synced.translation, translatedWith);
    if (target && isRetranslated && !subject.isBackedUp) target.isUnedited = false;
    if (target && around.base && leaksIn(around.base, parsed)) target.isUnedited = false;
    isSpare = target?.isSpare === true;
    const saved = await saveTo(target).catch(async (error: unknown) => {
      if (!target || !(error instanceof Problem && error.code === 'post.missing')) throw error;
      isSpare = false;
      return saveTo(await this.identity.afterLoss(subject, target.id));
    });
    const action = wasRecovered ? 'created' : saved.action;
    const notes = differences({ ...saved, action }, content());
    if (action === 'unchanged' && !target?.isUnedited) notes.push(...whyUnchanged(saved.post, content()));
    const privateLines = action === 'unchanged' ? [] : parsed.privateLines;
    const lineAt = lineFinder(parsed.typedBody, parsed.bodyLine);
    const unreachable = (action === 'unchanged' ? [] : links).flatMap(({ target, from }) => {
      const message = whyUnreachable(target, destinations.get(target) ?? {}, true);
      return message ? { line: lineAt(from), message } : [];
    });
    // A person has the checks' warnings underlined. An agent has only this result.
    const lineInFile = lineFinder(plainSource(text), 1);
    const checked = (agent ? await checkWarnings().catch(() => []) : [])
      .filter(({ code }) => code !== 'picture' && (code !== 'unpublished-link' || action === 'unchanged'))
      .map(({ from, message }) => ({ line: lineInFile(from), message }));
    const warnings = [...prepared.warnings, ...unreachable, ...checked];
    return { saved: { ...saved, action, notes }, remarks: { text, privateLines, warnings } };
  }
}

import { realpath } from 'node:fs/promises';
import * as l10n from '@vscode/l10n';
import { syncKeyEdits } from '../../markdown/front-matter/sync-keys';
import { HeldText } from '../../markdown/held';
import { withTitle } from '../../markdown/merge/title';
import { withKeptKeys } from '../../markdown/merge/typed-on-velog';
import { applyEdits, plainSource } from '../../markdown/text';
import type { Post } from '../../velog/operations';
import type { Clock } from '../clock';
import type { Workspace } from '../disk/workspace';
import type { Place } from '../images/find-file';
import { remoteDigest } from '../post';
import { fileProblem, Problem } from '../problem';
import { cluesOf } from '../store/clues';
import type { History } from '../store/history';
import type { SyncRecords } from '../store/sync-records';
import { isBackedUp, isOtherCarrier } from '../sync/carriers';
import { keysInPost } from '../sync/on-velog';
import { changeText, type FileJob } from '../sync/post-file';
import { formatRev, isUnedited, UNFINISHED } from '../sync/rev';
import type { Survey, Surveyor } from '../sync/surveyor';
import type { Note } from '../write/notes';
import type { Comparer } from './comparer';
import { applyMerge, mergeWith, type Merge, type Merging } from './merge';
import { createFile } from './new-file';
import { missingNotes, pullNotes } from './notes';
import { confirmBlindPull, confirmWipe, isWipe } from './questions';

export interface Pulled {
  action: 'created' | 'updated' | 'unchanged';
  post: Post;
  /** The first line of each conflict that was left in the file. */
  conflicts: number[];
  notes: Note[];
}

/** Brings what changed on Velog into a file. It sends nothing. */
export class Puller {
  constructor(
    private readonly surveyor: Surveyor,
    private readonly comparer: Comparer,
    private readonly records: SyncRecords,
    private readonly history: History,
    private readonly clock: Clock,
  ) {}

  /** `post` has just been read. */
  async pull(post: Post, job: FileJob): Promise<Pulled> {
    const { file, caller } = job;
    const text = await file.text();
    const place = this.surveyor.placeOf(file.path, job.workspace, job.unsaved);
    const survey = await this.surveyor.survey(text, place, post);
    // With a flaw such as an unclosed comment, it is not known which words are private.
    if (survey.post.flaws.length > 0) throw fileProblem(survey.post.flaws, l10n.t('Nothing was pulled.'));
    if (survey.id !== post.id) throw new Problem('file.taken', { what: notThisPost(file.label) });
    const { merging, merge, keptWiped } = await this.#decide(survey, post, job);
    const { text: merged, retired } = applyMerge(merging, merge);
    const isChanged = merged !== plainSource(text);

    const after = await this.#withKeys(merged, place, post, merge.isLevel);
    if (isChanged) {
      const copy = { text, base: merging.base, replacedAt: this.clock.now() };
      await this.history.keepFile(post.id, copy, { byAgent: !!caller.agent, isUnedited: isUnedited(survey) });
    }
    if (after.text !== plainSource(text)) await changeText(file, text, after.text);
    const isSlugPulled = merge.changes.some(({ key }) => key === 'slug');
    const { askedSlug, translation, path: synced } = (await this.records.get(post.id)) ?? {};
    const kept = { askedSlug: isSlugPulled ? undefined : askedSlug, translation, kept: survey.around.kept };
    const isSpare =
      isBackedUp(survey.post) &&
      synced !== undefined &&
      (await isOtherCarrier(synced, post.id, { ...job, self: file.path }));
    if (isSpare) await this.history.keepBase(post);
    else await this.records.put({ ...after.recordFor(file.key), path: file.path, ...kept });
    const conflicts = after.survey.post.hasConflicts ? after.survey.post.flaws.map(({ line }) => line) : [];
    const notes = pullNotes({
      merge,
      base: merging.base,
      post,
      retired,
      keptWiped,
      hasConflicts: conflicts.length > 0,
    });
    if (isChanged) notes.push(...missingNotes(after.survey));
    return { action: isChanged ? 'updated' : 'unchanged', post, conflicts, notes };
  }

  /** Makes a file for a post, never over another. */
  async create(post: Post, file: string, workspace: Workspace): Promise<Pulled> {
    const place = this.surveyor.placeOf(file, workspace, new Map());
    const empty = await this.surveyor.survey(
      withKeptKeys(withTitle('---\n---\n\n', post.title), keysInPost(post)),
      place,
    );
    const survey = { ...empty, around: { ...empty.around, held: new HeldText(post.body) } };
    const pictures = await this.surveyor.pictureMap(survey, post.user.id, [post]);
    const merging = { file: survey.post, pictures, base: undefined, theirs: post, takesTheirs: true };
    const after = await this.#withKeys(applyMerge(merging, mergeWith(merging)).text, place, post, true);
    if (!(await createFile(file, after.text)))
      throw new Problem('file.taken', { what: notThisPost(workspace.label(file)) });
    await this.records.put({ ...after.recordFor((await realpath(file)).normalize('NFC')), path: file, kept: [] });
    return { action: 'created', post, conflicts: [], notes: missingNotes(after.survey) };
  }

  async #decide(survey: Survey, theirs: Post, { file, caller }: FileJob) {
    const { base, isOwnEdit } = await this.comparer.baseOf(survey, theirs, file);
    const pictures = await this.surveyor.pictureMap(
      survey,
      theirs.user.id,
      base ? [theirs, base] : [theirs],
      isOwnEdit ? undefined : base,
    );
    const isAsSynced = isUnedited(survey) && !isOwnEdit;
    const merging: Merging = {
      file: survey.post,
      pictures,
      translation: await this.surveyor.translationOf(survey, caller.signal),
      base,
      theirs,
      takesTheirs: !base || isAsSynced,
      isUnedited: isAsSynced,
    };
    if (!base) {
      const { text } = applyMerge(merging, mergeWith(merging));
      if (text !== survey.post.head + survey.post.typedBody) {
        await this.comparer.show(file, theirs, text);
        merging.takesTheirs = await confirmBlindPull(caller, theirs, file.label);
      }
    }
    const merge: Merge = mergeWith(merging);
    const wipes = merge.changes.filter((change) => isWipe(change, merging));
    const keptWiped = wipes.length > 0 && !(await confirmWipe(caller, theirs, wipes));
    merge.changes = merge.changes.flatMap((change) =>
      !wipes.includes(change) ? change : keptWiped ? [] : { key: change.key, value: change.value },
    );
    merge.isLevel &&= !keptWiped;
    caller.signal.throwIfAborted();
    return { merging, merge, keptWiped };
  }

  /** A level file's rev says that it is unedited, so that saving it sends nothing, however Velog spells its text. */
  async #withKeys(merged: string, place: Place, stored: Post, isLevel: boolean) {
    const { localDigest, post: before } = await this.surveyor.survey(merged, place, stored);
    const rev = formatRev({ remote: remoteDigest(stored), local: isLevel ? localDigest : UNFINISHED });
    const text = applyEdits(merged, syncKeyEdits(merged, { id: stored.id, rev }) ?? []);
    return {
      text,
      survey: await this.surveyor.survey(text, place, stored),
      recordFor: (key: string) => ({
        source: text,
        stored,
        rev,
        clues: cluesOf(key, localDigest, before.title.value).all,
      }),
    };
  }
}

const notThisPost = (label: string) => l10n.t("{0} is not this post's file, and was left as it is.", label);

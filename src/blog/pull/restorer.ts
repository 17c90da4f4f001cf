import * as l10n from '@vscode/l10n';
import { fieldEdits } from '../../markdown/front-matter/set-field';
import { syncKeyEdits } from '../../markdown/front-matter/sync-keys';
import { parsePost } from '../../markdown/post';
import { applyEdits, plainSource } from '../../markdown/text';
import type { Clock } from '../clock';
import { remoteDigest } from '../post';
import { fileProblem } from '../problem';
import type { History, Version } from '../store/history';
import type { SyncRecords } from '../store/sync-records';
import { changeText, type FileJob } from '../sync/post-file';
import type { Surveyor } from '../sync/surveyor';
import type { Note } from '../write/notes';
import { applyMerge, mergeWith } from './merge';
import { retiredNotes } from './notes';

/** A version that a save replaced on Velog, or a file as it was before a pull or a restore. */
export type Earlier = { replacedAt: number; title: string; length: number } & (
  Version | { origin: 'copy'; text: string }
);

/** Puts an earlier version into a post's file. It needs no network, so it works for a deleted post too. */
export class Restorer {
  constructor(
    private readonly surveyor: Surveyor,
    private readonly history: History,
    private readonly records: SyncRecords,
    private readonly clock: Clock,
  ) {}

  /** Newest first, and each text once. */
  async list(postId: string): Promise<Earlier[]> {
    const versions = (await this.history.versions(postId)).map((version): [string, Earlier] => [
      remoteDigest(version.post),
      { ...version, title: version.post.title, length: version.post.body.length },
    ]);
    const copies = (await this.history.fileCopies(postId)).map(({ text, replacedAt }): [string, Earlier] => {
      const { title, typedBody } = parsePost(text, '');
      return [text, { origin: 'copy', text, replacedAt, title: title.value, length: typedBody.length }];
    });
    return [...new Map([...versions, ...copies]).values()].sort((a, b) => b.replacedAt - a.replacedAt);
  }

  /** What the file would be, and the text that this was worked out from. */
  async preview(earlier: Earlier, { file, workspace, unsaved }: Omit<FileJob, 'caller'>) {
    const before = await file.text();
    if (earlier.origin === 'copy') return { before, text: asPartOfNow(plainSource(earlier.text), before), retired: 0 };
    const survey = await this.surveyor.survey(
      before,
      this.surveyor.placeOf(file.path, workspace, unsaved),
      earlier.post,
    );
    if (survey.post.flaws.length > 0) throw fileProblem(survey.post.flaws, l10n.t('Nothing was restored.'));
    const pictures = await this.surveyor.pictureMap(survey, earlier.post.user.id, [earlier.post]);
    const translation = await this.surveyor.translationOf(survey);
    const merging = {
      file: survey.post,
      pictures,
      translation,
      base: undefined,
      theirs: earlier.post,
      takesTheirs: true,
    };
    const merge = mergeWith(merging);
    // An old slug would kill the address that readers have now.
    const changes = merge.changes.filter(({ key }) => key !== 'slug');
    // Hidden text in a version that a file sent was private, and comes back as that.
    return { before, ...applyMerge(merging, { ...merge, changes }, { keepsHidden: earlier.origin !== 'file' }) };
  }

  async restore(
    postId: string,
    earlier: Earlier,
    job: Omit<FileJob, 'caller'>,
  ): Promise<{ isChanged: boolean; notes: Note[] }> {
    const { before, text, retired } = await this.preview(earlier, job);
    const isChanged = text !== plainSource(before);
    if (isChanged) {
      await this.history.keepFile(postId, { text: before, replacedAt: this.clock.now() }, {});
      await changeText(job.file, before, text);
      if (earlier.origin === 'velog') await this.records.noteRestored(postId, earlier.post.body);
    }
    return { isChanged, notes: retiredNotes(retired) };
  }
}

/** With today's rev and slug, a copy is an edit of the post as it is now, and no conflict with it. */
function asPartOfNow(copy: string, now: string): string {
  const { id, rev, slug } = parsePost(now, '').fields;
  const isSameSlug = (parsePost(copy, '').fields.slug?.value ?? slug?.value) === slug?.value;
  const text = applyEdits(copy, isSameSlug ? [] : (fieldEdits(copy, 'slug', slug?.value ?? '') ?? []));
  return applyEdits(text, (id && rev && syncKeyEdits(text, { id: id.value, rev: rev.value })) ?? []);
}

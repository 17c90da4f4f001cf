import type { Post } from '../../velog/operations';
import { remoteDigest } from '../post';
import { fileClue } from '../store/clues';
import type { History } from '../store/history';
import type { SyncRecords } from '../store/sync-records';
import type { FileJob, PostFile } from '../sync/post-file';
import { isUnedited } from '../sync/rev';
import type { Survey, Surveyor } from '../sync/surveyor';
import { brief } from '../wording';
import type { Committer } from '../write/committer';
import { applyMerge, mergeWith } from './merge';

/** Sets a file against its post, in the file's own terms. */
export class Comparer {
  constructor(
    private readonly surveyor: Surveyor,
    private readonly records: SyncRecords,
    private readonly history: History,
    private readonly committer: Committer,
  ) {}

  /** The post as it was at the file's last sync. An undo or Git can take a file back to any earlier one. */
  async baseOf({ rev }: Survey, post: Post, file: PostFile): Promise<{ base: Post | undefined; isOwnEdit?: boolean }> {
    const isBase = (version: Post | undefined) => version !== undefined && remoteDigest(version) === rev?.remote;
    const latest = (await this.records.get(post.id))?.stored;
    // The digest does not cover a series' name, which only the record still has.
    if (!rev || isBase(post)) return { base: rev && (isBase(latest) ? latest : post) };
    // A save whose reply was lost is no news from Velog.
    if (await this.committer.explains(post, rev.remote, fileClue(file.key))) return { base: post, isOwnEdit: true };
    if (isBase(latest)) return { base: latest };
    const [versions, copies] = [await this.history.versions(post.id), await this.history.fileCopies(post.id)];
    const backedUp = await this.history.base(post.id);
    return {
      base: [backedUp, ...versions.map((version) => version.post), ...copies.map(({ base }) => base)].find(isBase),
    };
  }

  /** Shows the file beside what it would be if it said all that the post says. Resolves with whether they differ. */
  async compare(post: Post, { file, workspace, unsaved, caller }: FileJob): Promise<boolean> {
    const survey = await this.surveyor.survey(
      await file.text(),
      this.surveyor.placeOf(file.path, workspace, unsaved),
      post,
    );
    const { base, isOwnEdit } = await this.baseOf(survey, post, file);
    const pictures = await this.surveyor.pictureMap(survey, post.user.id, [post], isOwnEdit ? undefined : base);
    const merging = {
      file: survey.post,
      pictures,
      translation: await this.surveyor.translationOf(survey, caller.signal),
      base,
      theirs: post,
      takesTheirs: true,
      isUnedited: isUnedited(survey) && !isOwnEdit,
    };
    const { text } = applyMerge(merging, mergeWith(merging));
    await this.show(file, post, text);
    return text !== survey.post.head + survey.post.typedBody;
  }

  show(file: PostFile, post: Post, text: string): Promise<void> {
    return file.compare(brief(post.title), text);
  }
}

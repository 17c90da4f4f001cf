import * as l10n from '@vscode/l10n';
import type { Post } from '../../velog/operations';
import { isWithinReach } from '../agent-paths';
import { textIn } from '../disk/text-in';
import { Problem } from '../problem';
import type { PostFiles } from '../pull/post-files';
import type { SyncRecords } from '../store/sync-records';
import { leaksIn } from './on-velog';
import type { FileJob } from './post-file';
import { isUnedited } from './rev';
import type { Surveyor } from './surveyor';

/** Publishing without a file sends Velog's text, which must not be older than the writer's. */
export class UnsentEdits {
  constructor(
    private readonly files: PostFiles,
    private readonly records: SyncRecords,
    private readonly surveyor: Surveyor,
  ) {}

  /** Resolves with the key by which the post's file calls itself a draft, if it has one. */
  async refuse(
    post: Post,
    { workspace, unsaved }: Pick<FileJob, 'workspace' | 'unsaved'>,
  ): Promise<string | undefined> {
    const synced = (await this.records.get(post.id))?.path;
    // An extra folder or a hidden one is not searched.
    const file =
      (await this.files.fileOf(post.id, workspace, unsaved)) ??
      (synced !== undefined && (await isWithinReach(synced, workspace)) ? synced : undefined);
    if (file === undefined) return undefined;
    const text = await textIn(file, unsaved);
    const survey = await this.surveyor.survey(text, this.surveyor.placeOf(file, workspace, unsaved), post);
    if (survey.id !== post.id) return undefined;
    if (isUnedited(survey) && !leaksIn(post, survey.post)) return survey.post.draftMark;
    throw new Problem('post.unsent-edits', {
      what: l10n.t('{0} has changes that are not on Velog, so older text would be published.', workspace.label(file)),
      state: l10n.t('The post is untouched.'),
      next: l10n.t('Save that file to Velog first.'),
    });
  }
}

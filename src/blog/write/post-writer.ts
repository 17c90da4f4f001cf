import * as l10n from '@vscode/l10n';
import { hasFileOnlyParts, localImagesIn } from '../../markdown/bare-body';
import type { Post } from '../../velog/operations';
import type { Account } from '../../velog/session';
import type { Caller } from '../caller';
import { remoteDigest, visibilityOf, type Visibility } from '../post';
import { Problem } from '../problem';
import { Queue } from '../queue';
import { titleClue } from '../store/clues';
import { brief, nameOfVisibility } from '../wording';
import type { Committer } from './committer';
import { holds, merge, type Content } from './content';
import type { Intents } from './intents';
import { contentFlaws } from './limits';
import { differences, type Note } from './notes';
import type { Saved, Target } from './save';
import type { WritePath } from './write-path';

/** A save whose content comes as values, and not from a file. */
export interface PostWrite {
  content: Content;
  visibility?: Visibility;
  /** Absent for a new post. `rev` is the remote digest that the change was made to. */
  existing?: { id: string; rev?: string; mustBe?: 'draft' | 'published' };
  caller: Caller;
}

export class PostWriter {
  /** Calls take turns, so that a limit refuses the surplus of a burst before any of it opens a dialog. */
  readonly #publishing = new Queue();
  /** A repeat of a creation that is still under way must not take it for lost. */
  readonly #creating = new Queue();

  constructor(
    private readonly writePath: WritePath,
    private readonly committer: Committer,
    private readonly intents: Intents,
  ) {}

  async write(account: Account, request: PostWrite): Promise<Saved & { notes: Note[] }> {
    const { content, visibility, existing, caller } = request;
    refuseFlaws(content);
    const clue = titleClue(content.title ?? '');
    const saveTo = (target: Target | undefined) =>
      this.writePath.save({
        ...{ account, caller, target, visibility },
        clues: [clue],
        content: () => content,
        needsUploads: () => false,
        upload: () => Promise.resolve(),
        remember: () => Promise.resolve(),
      });
    const save = () =>
      existing
        ? saveTo(targetFor(existing))
        : this.#creating.run(() => this.#create(account, clue, request, saveTo), clue);
    const saved = await (visibility === 'public' ? this.#publishing.run(save) : save());
    const notes = differences(saved, content);
    if (
      caller.agent &&
      visibility === 'public' &&
      saved.askedVisibility !== 'public' &&
      visibilityOf(saved.post) !== 'public'
    ) {
      notes.push({ text: l10n.t('The person chose to publish it privately.'), isWarning: false });
    }
    return { ...saved, notes };
  }

  /** A model repeats a call that failed, so a post whose reply was lost is looked for first. It is never replaced. */
  async #create(account: Account, clue: string, request: PostWrite, saveTo: (target?: Target) => Promise<Saved>) {
    const creation = await this.intents.creation(account.id, [clue]);
    if (!creation) return saveTo();
    const lost = await this.committer.findLost(account, creation, request.caller);
    // An intent with more clues is a file's, which has yet to find its post.
    const settle = async () => creation.clues.length === 1 && this.intents.clearCreation(creation);
    const isRepeat = lost && holds(lost, merge(lost, { ...request.content, seriesId: undefined }));
    if (isRepeat && visibilityOf(lost) === (request.visibility ?? 'draft')) {
      const saved = await saveTo(targetFor({ id: lost.id, rev: remoteDigest(lost) }));
      await settle();
      return { ...saved, action: 'created' as const };
    }
    await settle();
    if (!lost) return saveTo();
    const what = l10n.t(
      'An earlier attempt did create a post with this title: {0} ({1}).',
      lost.id,
      nameOfVisibility(visibilityOf(lost)),
    );
    throw new Problem('post.exists', { what, state: l10n.t('Nothing was sent.') });
  }
}

function targetFor({ id, rev, mustBe }: NonNullable<PostWrite['existing']>): Target {
  const check = (post: Post) => {
    const isDraft = visibilityOf(post) === 'draft';
    if (mustBe === undefined || isDraft === (mustBe === 'draft')) return;
    const what = isDraft
      ? l10n.t('"{0}" is a draft.', brief(post.title))
      : l10n.t('"{0}" is already published ({1}).', brief(post.title), nameOfVisibility(visibilityOf(post)));
    throw new Problem(isDraft ? 'post.is-draft' : 'post.is-published', {
      what,
      state: l10n.t('The post is untouched.'),
    });
  };
  return { id, syncedDigest: rev, takesLatest: rev === undefined, isUnedited: false, isFile: false, check };
}

function refuseFlaws(content: Content): void {
  const state = l10n.t('Nothing was sent.');
  const flaws = contentFlaws(content).map(({ message }) => message);
  if (flaws.length > 0) throw new Problem('post.flawed', { what: flaws.join(' '), state });
  const { body = '', thumbnail = '' } = content;
  if (hasFileOnlyParts(body)) {
    const what = l10n.t('The body has front matter or private %% comments, which readers would see.');
    throw new Problem('post.file-text', { what, state });
  }
  const local = [...localImagesIn(body), ...(/^(https?:\/\/|$)/i.test(thumbnail) ? [] : [thumbnail])];
  if (local.length > 0) {
    const what = l10n.t('Readers could not see these local images or diagrams: {0}.', brief(local.join(', '), 300));
    throw new Problem('post.local-images', { what, state });
  }
}

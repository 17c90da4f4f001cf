import * as l10n from '@vscode/l10n';
import type { Post } from '../../velog/operations';
import type { Account } from '../../velog/session';
import type { Caller } from '../caller';
import { digestOf } from '../digest';
import { Workspace } from '../disk/workspace';
import { partsOf, remoteDigest, visibilityOf, type Visibility } from '../post';
import { Problem } from '../problem';
import type { PostFiles } from '../pull/post-files';
import { Queue } from '../queue';
import { titleClue } from '../store/clues';
import type { FileJob } from '../sync/post-file';
import type { UnsentEdits } from '../sync/unsent-edits';
import { brief, nameOfVisibility } from '../wording';
import type { AgentReads } from './agent-reads';
import type { Committer } from './committer';
import { holds, merge, type Content } from './content';
import { deadLinksText } from './dead-links';
import { withReplacements, type Replacement } from './edits';
import { refuseLocalImages, type BodyPreparer } from './given-body';
import { mayHaveComments, sendableFields } from './given-fields';
import type { Intents } from './intents';
import { contentFlaws } from './limits';
import { differences, whyUnchanged, type Note } from './notes';
import type { Saved, Target } from './save';
import type { WritePath } from './write-path';

/** A save whose content comes as values, and not from a file. */
export interface PostWrite {
  content: Content;
  /** In place of a body: changes to the text that Velog holds. */
  edits?: readonly Replacement[];
  visibility?: Visibility;
  /** Absent for a new post. `rev` is the remote digest that the change was made to. */
  existing?: { id: string; rev?: string; mustBe?: 'draft' | 'published' };
  caller: Caller;
  /** What this client has seen. */
  reads?: AgentReads;
  /** Where the post's file is looked for, and where uploads are recorded. */
  around?: Pick<FileJob, 'workspace' | 'unsaved'>;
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
    private readonly files: PostFiles,
    private readonly bodies: BodyPreparer,
    private readonly unsentEdits: UnsentEdits,
  ) {}

  async write(account: Account, request: PostWrite): Promise<Saved & { notes: Note[] }> {
    const { visibility, existing, caller, edits, reads, around } = request;
    if (!mayHaveComments(request.content)) refuseFlaws(request.content);
    const publishes = around !== undefined && visibility !== undefined && visibility !== 'draft';
    const base =
      existing && (request.content.body !== undefined || edits || publishes || mayHaveComments(request.content))
        ? await this.files.read(existing.id, caller.signal)
        : undefined;
    const { fields, hadComments } = sendableFields(request.content, base);
    refuseFlaws(fields);
    if (base) requireVisibility(base, existing?.mustBe);
    const isReleased = base && publishes && visibilityOf(base) !== 'public' && visibilityOf(base) !== visibility;
    const draftMark = isReleased ? await this.unsentEdits.refuse(base, around) : undefined;

    const clue = edits ? `edits:${digestOf(edits)}` : titleClue(fields.title ?? '');
    if (base && edits && (await this.#wasMade(base, clue))) return { action: 'updated', post: base, notes: [] };
    const text = base && edits ? withReplacements(base.body, edits) : fields.body;
    const job = { account, caller, workspace: around?.workspace ?? new Workspace([]) };
    const given = text === undefined ? undefined : await this.bodies.prepare(text, base, job);
    const content = () => ({ ...fields, body: given?.body() });

    const written = Object.keys(fields).filter((key) => fields[key as keyof Content] !== undefined);
    const guard = existing && (await reads?.guard(existing.id, written));
    let knowsBody = true as boolean;
    const saveTo = (target: Target | undefined) =>
      this.writePath.save({
        ...{ needsUploads: () => false, upload: () => Promise.resolve(), remember: () => Promise.resolve() },
        ...{ ...given, account, caller, visibility, content, draftMark, clues: [clue] },
        target: target && {
          ...target,
          check(post) {
            requireVisibility(post, existing?.mustBe);
            // A repeat of a write whose reply was lost replaces nothing.
            if (guard && !holds(post, merge(post, { ...content(), seriesId: undefined })))
              ({ knowsBody } = guard(partsOf(post)));
          },
        },
      });
    const save = () =>
      existing
        ? saveTo(targetFor(existing.id, base && edits ? remoteDigest(base) : existing.rev))
        : this.#creating.run(() => this.#create(account, clue, { ...request, content: content() }, saveTo), clue);
    const saved = await (visibility === 'public' ? this.#publishing.run(save) : save());
    const { action, post, before = existing && post, deadLinks = [] } = saved;
    await reads?.noteWritten(post.id, before && partsOf(before), partsOf(post), written);

    const notes = [...differences(saved, content()), ...(action === 'unchanged' ? whyUnchanged(post, fields) : [])];
    const told = [
      hadComments && l10n.t('Private comments were left out of its title, description or tags.'),
      !knowsBody &&
        fields.body !== undefined &&
        before?.body !== post.body &&
        l10n.t(
          'This replaced a text that you had not read. The person can bring it back with "Velog: Restore Earlier Version…".',
        ),
      draftMark && l10n.t('Its file says "{0}", so it may not be ready.', draftMark),
      deadLinksText(deadLinks),
    ];
    notes.push(...told.flatMap((note) => (note ? { text: note, isWarning: true } : [])), ...(given?.notes ?? []));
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

  /** Whether an earlier call with these edits was stored though its reply was lost. They must not be made twice. */
  async #wasMade(post: Post, clue: string): Promise<boolean> {
    const edit = await this.intents.edits.get(post.id);
    if (edit?.author !== clue || edit.before.body === post.body || edit.sent.at(-1)?.body !== post.body) return false;
    await this.intents.edits.remove(post.id);
    return true;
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
      const saved = await saveTo(targetFor(lost.id, remoteDigest(lost)));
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

const targetFor = (id: string, rev: string | undefined): Target => ({
  ...{ id, syncedDigest: rev, takesLatest: rev === undefined },
  ...{ isUnedited: false, isFile: false },
});

function requireVisibility(post: Post, mustBe: 'draft' | 'published' | undefined): void {
  const isDraft = visibilityOf(post) === 'draft';
  if (mustBe === undefined || isDraft === (mustBe === 'draft')) return;
  const what = isDraft
    ? l10n.t('"{0}" is a draft.', brief(post.title))
    : l10n.t('"{0}" is already published ({1}).', brief(post.title), nameOfVisibility(visibilityOf(post)));
  throw new Problem(isDraft ? 'post.is-draft' : 'post.is-published', { what, state: l10n.t('The post is untouched.') });
}

function refuseFlaws(content: Content): void {
  const flaws = contentFlaws(content).map(({ message }) => message);
  if (flaws.length > 0) throw new Problem('post.flawed', { what: flaws.join(' '), state: l10n.t('Nothing was sent.') });
  const { thumbnail = '' } = content;
  refuseLocalImages(/^(https?:\/\/|$)/i.test(thumbnail) ? [] : [thumbnail]);
}

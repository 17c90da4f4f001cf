import type { Post, PostInput } from '../../velog/operations';
import { agreement } from '../model/content';
import type { Saved } from '../model/draft';
import { visibilityOf, type Visibility } from '../model/post';
import { Declined } from '../model/problem';
import { notingQuestions, type QuestionId } from '../model/question';
import type { SlugChange } from '../remote/slugs';
import { adoptOrAsk, namesakesOf } from './adopt';
import { forPost, prepare } from './draft';
import { identify, identifyAfterLoss } from './identify';
import type { PushJob, Save, Source } from './job';
import { planNow } from './save';
import { openToSend, readFileSource, type FileSave } from './save-file';
import { idOf, readValues, type PostOrFile } from './save-values';

/** What a save would do if every question got a yes. */
export interface DryRun {
  /** `undecided` means that a question about the file comes before any plan. */
  action: Saved['action'] | 'undecided';
  post?: Post;
  /** What would be sent, with stand-in addresses for `uploads`. */
  input?: PostInput;
  uploads: string[];
  /** The parts of an existing post that would change. */
  changes: string[];
  newSeries?: string;
  questions: QuestionId[];
}

/** With the save as far as it got, and whether Velog would move the post by itself. */
interface Foreseen {
  dryRun: DryRun;
  save?: Save;
  slugChange?: SlugChange;
}

export const foreseeFile = (asking: PushJob, request: FileSave) =>
  planOf(asking, async (job) => readFileSource(job, await openToSend(job, request), request));

export const planFile = async (job: PushJob, request: FileSave) => (await foreseeFile(job, request)).dryRun;

/** For publishing or unpublishing a post as Velog has it. */
export async function planVisibility(asking: PushJob, request: PostOrFile & { visibility: Visibility }) {
  const { visibility } = request;
  const { dryRun: planned } = await planOf(asking, async (job) => {
    const { source } = await readValues(job, { content: {}, visibility, existing: { id: await idOf(job, request) } });
    if (!source) throw new TypeError('Only edits can have been made already.');
    return source;
  });
  const isBackToDraft = visibility === 'draft' && planned.post && visibilityOf(planned.post) === 'private';
  return isBackToDraft ? { ...planned, questions: ['unpublish' as const, ...planned.questions] } : planned;
}

/** It asks nothing, sends nothing and leaves the file alone. A save that would be refused throws the same Problem. */
async function planOf(asking: PushJob, read: (job: PushJob) => Promise<Source>): Promise<Foreseen> {
  const { caller, questions } = notingQuestions(asking.caller);
  const job = { ...asking, caller };
  try {
    const save = await prepare(job, await read(job));
    save.identity = await identify(save);
    save.draft = await forPost(save, save.draft);
    let step = await planNow(save, { agreed: [] });
    const namesakes = await namesakesOf(save, step.overview);
    if (namesakes.length > 0) {
      await adoptOrAsk(save, namesakes, step.overview);
      step = await planNow(save, { agreed: [] });
    }
    if (save.file && step.kind === 'refuse' && step.problem.code === 'post.missing')
      await identifyAfterLoss(save, save.identity.target?.id ?? '');
    if (step.kind === 'refuse') throw step.problem;
    if (step.kind === 'unchanged')
      return { dryRun: { action: 'unchanged', post: step.post, uploads: [], changes: [], questions }, save };
    const [{ post, input, newSeries, slugChange }, uploads] = [
      step.change,
      save.draft.uploads.map(({ label }) => label),
    ];
    if (step.kind === 'ask') questions.push(...step.asks.map(({ id }) => id));
    const changes = Object.entries(post ? agreement(post, input) : {}).flatMap(([part, isSame]) =>
      isSame ? [] : part,
    );
    return {
      dryRun: { action: post ? 'updated' : 'created', post, input, uploads, changes, newSeries, questions },
      save,
      slugChange,
    };
  } catch (error) {
    if (error instanceof Declined) return { dryRun: { action: 'undecided', uploads: [], changes: [], questions } };
    throw error;
  }
}

import type { Post, PostInput } from '../../velog/operations';
import type { Saved } from '../model/draft';
import { Declined } from '../model/problem';
import type { Question, QuestionId } from '../model/question';
import { openPostFile } from '../workspace/post-file';
import { draftOf, forPost, prepare } from './draft';
import { identify } from './identify';
import { planNow } from './save';
import { readFileSource, type FileSave } from './save-file';
import type { PushJob } from './source';

/** What a save would do if every question got a yes. */
export interface DryRun {
  /** `undecided` means that a question about the file comes before any plan. */
  action: Saved['action'] | 'undecided';
  post?: Post;
  /** What would be sent, with stand-in addresses for `uploads`. */
  input?: PostInput;
  uploads: string[];
  questions: QuestionId[];
}

/** It asks nothing, sends nothing and leaves the file alone. A save that would be refused throws the same Problem. */
export async function planFile(asking: PushJob, { file: name, publishes }: FileSave): Promise<DryRun> {
  const questions: QuestionId[] = [];
  const ask = ({ id }: Question) => Promise.resolve(void questions.push(id));
  const job = { ...asking, caller: { ...asking.caller, ask } };
  try {
    const account = job.client.account();
    const file = await openPostFile(job, name, account.username);
    const save = await prepare(job, await readFileSource(job, account, file, publishes));
    const draft = await draftOf(job, save);
    save.identity = await identify(job, save, draft.content);
    const step = await planNow(job, save, await forPost(job, save, draft), { agreed: [] });
    if (step.kind === 'refuse' && step.problem.code === 'post.missing')
      return { action: 'undecided', uploads: [], questions: ['deleted-post'] };
    if (step.kind === 'refuse') throw step.problem;
    if (step.kind === 'unchanged') return { action: 'unchanged', post: step.post, uploads: [], questions };
    const { post, input } = step.change;
    if (step.kind === 'ask') questions.push(...step.asks.map(({ id }) => id));
    return {
      action: post ? 'updated' : 'created',
      post,
      input,
      uploads: draft.uploads.map(({ label }) => label),
      questions,
    };
  } catch (error) {
    if (error instanceof Declined) return { action: 'undecided', uploads: [], questions };
    throw error;
  }
}

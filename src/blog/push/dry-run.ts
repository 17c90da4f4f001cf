import type { Post, PostInput } from '../../velog/operations';
import type { Saved } from '../model/draft';
import { Declined } from '../model/problem';
import type { Question, QuestionId } from '../model/question';
import { forPost, prepare } from './draft';
import { identify, identifyAfterLoss } from './identify';
import type { PushJob } from './job';
import { planNow } from './save';
import { openToSend, readFileSource, type FileSave } from './save-file';

/** What a save would do if every question got a yes. */
interface DryRun {
  /** `undecided` means that a question about the file comes before any plan. */
  action: Saved['action'] | 'undecided';
  post?: Post;
  /** What would be sent, with stand-in addresses for `uploads`. */
  input?: PostInput;
  uploads: string[];
  questions: QuestionId[];
}

/** It asks nothing, sends nothing and leaves the file alone. A save that would be refused throws the same Problem. */
export async function planFile(asking: PushJob, request: FileSave): Promise<DryRun> {
  const questions: QuestionId[] = [];
  const ask = ({ id }: Question) => Promise.resolve(void questions.push(id));
  const job = { ...asking, caller: { ...asking.caller, ask } };
  try {
    const save = await prepare(job, await readFileSource(job, await openToSend(job, request), request));
    save.identity = await identify(save);
    save.draft = await forPost(save, save.draft);
    const step = await planNow(save, { agreed: [] });
    if (step.kind === 'refuse' && step.problem.code === 'post.missing')
      await identifyAfterLoss(save, save.identity.target?.id ?? '');
    if (step.kind === 'refuse') throw step.problem;
    if (step.kind === 'unchanged') return { action: 'unchanged', post: step.post, uploads: [], questions };
    const [{ post, input }, uploads] = [step.change, save.draft.uploads.map(({ label }) => label)];
    if (step.kind === 'ask') questions.push(...step.asks.map(({ id }) => id));
    return { action: post ? 'updated' : 'created', post, input, uploads, questions };
  } catch (error) {
    if (error instanceof Declined) return { action: 'undecided', uploads: [], questions };
    throw error;
  }
}

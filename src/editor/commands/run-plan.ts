import type { Applied, Caller, Plan } from '../../blog';
import { announcePlan } from '../ui/announce-plan';
import { withCaller } from '../ui/with-caller';
import type { Context } from './context';

/** Makes a plan, applies it after its review, and says what came of it. */
export async function runPlan(context: Context, make: (caller: Caller) => Promise<Pick<Plan, 'id'>>): Promise<Applied> {
  const { blog, views } = context;
  await blog.loadSignIn();
  const applied = await withCaller(context, async (caller) => {
    const { id } = await make(caller);
    try {
      return await blog.applyPlan({ id, caller });
    } finally {
      await blog.discardPlan({ id });
    }
  });
  announcePlan(views, applied);
  return applied;
}

export async function undoChange(context: Context, given?: unknown): Promise<void> {
  const { blog } = context;
  await runPlan(context, async (caller) => {
    const id = typeof given === 'string' ? given : (await blog.lastChange()).id;
    return blog.planUndo({ id, caller });
  });
}

export async function resumeChange(context: Context, id?: unknown): Promise<void> {
  if (typeof id === 'string') await runPlan(context, () => Promise.resolve({ id }));
}

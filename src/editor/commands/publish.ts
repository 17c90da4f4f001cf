import * as l10n from '@vscode/l10n';
import type { Caller } from '../../blog/caller';
import { PullWanted } from '../../blog/problem';
import { requirePostId } from '../../blog/sync/post-file';
import { brief } from '../../blog/wording';
import { announceSave, notingLateCancel } from '../ui/announce-save';
import { notify } from '../ui/notify';
import { withCaller } from '../ui/with-caller';
import { currentWorkspace } from '../workspace';
import type { Context } from './context';
import { pull } from './pull';
import { saveFile } from './save-draft';
import { fileFor, jobOn, postIdOf, requireFile, showingFlaws } from './subject';

export async function publish(context: Context, target?: unknown): Promise<void> {
  const { blog, session, views } = context;
  await session.load();
  const id = postIdOf(target);
  if (id && !(await fileFor(context, target))) {
    const request = { content: {}, visibility: 'public', existing: { id } } as const;
    const write = async (caller: Caller) => notingLateCancel(await blog.writePost({ ...request, caller }), caller);
    announceSave(views, await withCaller(context, write));
    return;
  }
  const uri = await requireFile(context, target);
  const saving = withCaller(context, (caller) => saveFile(context, uri, currentWorkspace(), caller, true));
  const saved = await showingFlaws(context, uri, saving).catch(async (error: unknown) => {
    if (!(error instanceof PullWanted)) throw error;
    await pull(context, uri);
  });
  if (saved) announceSave(views, saved, uri);
}

export async function unpublish(context: Context, target?: unknown): Promise<void> {
  await context.session.load();
  const saved = await withCaller(context, async (caller) => {
    const id =
      postIdOf(target) ??
      (await requirePostId((await jobOn(context, await requireFile(context, target), caller)).file));
    return notingLateCancel(await context.blog.unpublish(id, caller), caller);
  });
  if (saved.action === 'unchanged') notify('info', l10n.t('"{0}" is a draft already.', brief(saved.post.title)));
  else announceSave(context.views, saved);
}

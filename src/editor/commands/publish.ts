import * as l10n from '@vscode/l10n';
import { brief } from '../../blog';
import { announceSave } from '../ui/announce-save';
import { notify } from '../ui/notify';
import { withCaller } from '../ui/with-caller';
import { chosenUris } from './arguments';
import type { Context } from './context';
import { saveUris } from './save-draft';
import { fileFor, postIdOf, postOrFile, requireFile } from './subject';

export async function publish(context: Context, target?: unknown, selection?: unknown): Promise<void> {
  const { blog, views } = context;
  const id = postIdOf(target);
  if (!id || (await fileFor(context, target)))
    return saveUris(context, chosenUris(await requireFile(context, target), selection), { publishes: true });
  await blog.loadSignIn();
  const request = { content: {}, visibility: 'public', existing: { id } } as const;
  announceSave(views, await withCaller(context, (caller) => blog.writePost({ ...request, caller })));
}

export async function unpublish(context: Context, target?: unknown): Promise<void> {
  await context.blog.loadSignIn();
  const subject = await postOrFile(context, target);
  const saved = await withCaller(context, (caller) => context.blog.unpublish({ ...subject, caller }));
  if (saved.action === 'unchanged') notify('info', l10n.t('"{0}" is a draft already.', brief(saved.post.title)));
  else announceSave(context.views, saved);
}

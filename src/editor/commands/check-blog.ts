import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { BLOG_CHECK_COMMANDS, blogCheckPage } from '../ui/blog-check-page';
import { showPage } from '../ui/show-page';
import { withCaller } from '../ui/with-caller';
import type { Context } from './context';
import { runPlan } from './run-plan';

export async function checkBlog(context: Context): Promise<void> {
  const { blog } = context;
  await blog.loadSignIn();
  const { username } = blog.account();
  const html = blogCheckPage(
    await withCaller(context, (caller) => blog.checkBlog({ caller })),
    username,
    vscode.env.language,
  );
  const options = { enableCommandUris: Object.values(BLOG_CHECK_COMMANDS), enableFindWidget: true };
  showPage({ kind: 'velog.blogCheck', title: l10n.t('Velog: Blog Check'), html }, options);
}

/** One finding's fix, or else all that are clear. */
export async function fixFindings(context: Context, id?: unknown): Promise<void> {
  const edit = { kind: 'fix', ids: typeof id === 'string' ? [id] : undefined } as const;
  const { stoppedBy } = await runPlan(context, (caller) => context.blog.planEdits({ edit, caller }));
  if (!stoppedBy) await checkBlog(context);
}

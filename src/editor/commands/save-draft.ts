import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { Problem } from '../../blog/problem';
import type { SavedFile } from '../../blog/sync/file-saver';
import { asText, inputOf, visibilityOf } from '../../blog/write/content';
import { brief } from '../../blog/write/questions';
import { editorAddress, postAddress } from '../../velog/addresses';
import { openPostFile, unsavedTexts } from '../post-file';
import { notify, type Action } from '../ui/notify';
import { reportFailure, showFlaws } from '../ui/report-failure';
import { currentWorkspace, withCaller } from '../ui/with-caller';
import type { Context } from './context';

/** The explorer passes the file that was clicked, and then all that are selected. */
export async function saveDraft(context: Context, target?: unknown, selection?: unknown): Promise<void> {
  const uris: unknown[] = Array.isArray(selection) && selection.length > 1 ? selection : [target];
  for (const given of uris) {
    const uri = given ?? vscode.window.activeTextEditor?.document.uri;
    if (!(uri instanceof vscode.Uri)) {
      throw new Problem('file.none', { what: l10n.t('Open the Markdown file that you want to save to Velog.') });
    }
    const save = (): Promise<boolean> =>
      saveOne(context, uri).then(
        () => true,
        (error: unknown) => {
          if (error instanceof Problem && error.flaws.length > 0) showFlaws(context, uri, error);
          else reportFailure(context, error, save);
          return false;
        },
      );
    if (!(await save())) return;
  }
}

async function saveOne(context: Context, uri: vscode.Uri): Promise<void> {
  const { blog, session, marks, allowedFiles } = context;
  await session.load();
  const { username } = blog.account();
  const workspace = currentWorkspace();
  marks.clear(uri);
  const saved = await withCaller(context, async (caller) => {
    const file = await openPostFile(uri, { workspace, caller, username, allowedFiles });
    return blog.saveFile({ file, workspace, unsaved: unsavedTexts(), caller });
  });
  announce(context, saved);
}

function announce({ views }: Context, { action, post, before, overwrote, notes }: SavedFile): void {
  const visibility = visibilityOf(post);
  const title = brief(post.title);
  const headline =
    action === 'unchanged'
      ? l10n.t('"{0}" is already up to date on Velog.', title)
      : {
          draft: l10n.t('Saved the draft "{0}".', title),
          private: l10n.t('Updated the private post "{0}".', title),
          public: l10n.t('Updated the public post "{0}".', title),
        }[visibility];
  const address = visibility === 'draft' ? editorAddress(post.id) : postAddress(post.user.username, post.url_slug);
  const label = visibility === 'draft' ? l10n.t('Open Draft') : l10n.t('Open Post');
  const actions: Action[] = [
    { title: label, run: () => vscode.env.openExternal(vscode.Uri.parse(address)) },
    { title: l10n.t('Copy Link'), run: () => vscode.env.clipboard.writeText(address) },
  ];
  if (overwrote && before) {
    const text = asText(inputOf(before), before.series?.name);
    actions.push({ title: l10n.t('Show Replaced Version'), run: () => views.show(l10n.t('Replaced version'), text) });
  }
  const level = notes.some(({ isWarning }) => isWarning) ? 'warning' : 'info';
  notify(level, [headline, ...notes.map(({ text }) => text)].join(' '), actions);
}

import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { nameOfOrigin, restoreHeadline, VERSIONS_KEPT, type Blog, type Earlier } from '../../blog';
import { debounced } from '../debounce';
import { uriOf } from '../documents';
import { plainLabel } from '../posts/items';
import { notify, notifyWith } from '../ui/notify';
import { logFailure } from '../ui/report-failure';
import { quietly } from '../ui/with-caller';
import type { Context } from './context';
import { announcePull } from './pull';
import { postOrFile, showingFlaws } from './subject';

const timeOf = ({ replacedAt }: Earlier) =>
  new Date(replacedAt).toLocaleString(vscode.env.language, { dateStyle: 'medium', timeStyle: 'medium' });

export async function restore(context: Context, target?: unknown): Promise<void> {
  await context.blog.loadSignIn();
  const subject = await postOrFile(context, target);
  const history = await quietly(context, (caller) => context.blog.openHistory({ ...subject, caller }));
  if (!history) {
    tellNone();
    return;
  }
  const uri = uriOf(history.file);
  if (history.pulled) await announcePull(context, uri, history.pulled);
  const chosen = await pickVersion(context, uri, history);
  await context.views.closeComparisons(uri);
  await vscode.window.showTextDocument(uri);
  const restored = chosen && (await showingFlaws(context, uri, history.restore(chosen)));
  if (!restored) return;
  const headline = restoreHeadline(restored.isChanged, timeOf(chosen));
  const run = () => vscode.commands.executeCommand('velog.saveDraft', uri);
  notifyWith(headline, restored.notes, [{ title: l10n.t('Save to Velog'), run }]);
}

const tellNone = () =>
  notify(
    'info',
    l10n.t('There is no earlier version of this post on this computer. One is kept whenever a save replaces it.'),
  );

/** Shows each version beside the file as it is highlighted. */
function pickVersion(
  context: Context,
  uri: vscode.Uri,
  history: NonNullable<Awaited<ReturnType<Blog['openHistory']>>>,
) {
  const items = history.versions.map((version) => ({
    version,
    label: timeOf(version),
    description: nameOfOrigin(version),
    detail: l10n.t(
      '{0} · {1} characters',
      plainLabel(version.title),
      version.length.toLocaleString(vscode.env.language),
    ),
  }));
  const pick = Object.assign(vscode.window.createQuickPick<(typeof items)[number]>(), {
    items,
    title: l10n.t('Earlier versions, by when they were replaced (the last {0} of each kind are kept)', VERSIONS_KEPT),
    placeholder: l10n.t('Use the arrow keys to compare, and Enter to put a version into the file'),
    ignoreFocusOut: true,
    matchOnDescription: true,
    matchOnDetail: true,
  });
  let shown = Promise.resolve();
  let isOpen = true;
  const show = async () => {
    const version = pick.activeItems[0]?.version;
    if (!version || !isOpen) return;
    const text = await history.preview(version);
    await context.views.beside(uri, text, l10n.t('{0} ↔ this file', timeOf(version)), { preserveFocus: true });
  };
  const preview = debounced(
    50,
    () => (shown = show()),
    (error) => logFailure(context, error),
  );
  pick.onDidChangeActive(preview.trigger);
  pick.show();
  return new Promise<Earlier | undefined>((resolve) => {
    pick.onDidAccept(() => pick.activeItems[0] && resolve(pick.activeItems[0].version));
    pick.onDidHide(() => resolve(undefined));
  }).finally(async () => {
    isOpen = false;
    pick.dispose();
    await shown.catch(() => undefined);
  });
}

import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { brief, linkTo, postAsText, visibilityOf, type Saved } from '../../blog';
import { notifyWith, type Action } from './notify';
import type { TextViews } from './text-views';

export const openOnVelog = (address: string) => vscode.env.openExternal(vscode.Uri.parse(address));

/** Drafts are stored as private, and Velog's publish screen starts from what is stored. */
export const publishScreenAdvice = () =>
  l10n.t('On velog.io, the publish screen starts on "private" for a draft saved from here.');

function headlineOf({ action, post, before, askedVisibility }: Saved): string {
  const [title, now, was] = [brief(post.title), visibilityOf(post), before && visibilityOf(before)];
  if (action === 'unchanged') return l10n.t('"{0}" is already up to date on Velog.', title);
  if (now === 'draft') {
    return was && was !== now ? l10n.t('"{0}" is a draft again.', title) : l10n.t('Saved the draft "{0}".', title);
  }
  if (now === 'public') {
    return was === now
      ? l10n.t('Updated the public post "{0}".', title)
      : l10n.t('Published "{0}" ({1}).', title, linkTo(post));
  }
  if (askedVisibility === 'public') return l10n.t('"{0}" was saved, but is not public.', title);
  if (was === now) return l10n.t('Updated the private post "{0}".', title);
  return was === 'public' ? l10n.t('"{0}" is private now.', title) : l10n.t('Published "{0}" privately.', title);
}

/** Reports what Velog stored. */
export function announceSave(views: TextViews, saved: Saved, uri?: vscode.Uri): void {
  const { post, before, overwrote } = saved;
  const notes = [...saved.notes];
  const address = linkTo(post);
  const actions: Action[] = [
    { title: post.is_temp ? l10n.t('Open Draft') : l10n.t('Open Post'), run: () => openOnVelog(address) },
    { title: l10n.t('Copy Link'), run: () => vscode.env.clipboard.writeText(address) },
  ];
  if (overwrote && before) {
    const text = postAsText(before);
    actions.push({ title: l10n.t('Show Replaced Version'), run: () => views.show(l10n.t('Replaced version'), text) });
  }
  const document = vscode.workspace.textDocuments.find((open) => open.uri.toString() === uri?.toString());
  if (document?.isDirty) {
    // Closing it unsaved would lose the keys that tie it to the post.
    notes.push({ text: l10n.t('The file is not saved on this computer yet.'), isWarning: false });
    actions.unshift({ title: l10n.t('Save File'), run: () => vscode.workspace.save(document.uri) });
  }
  if (post.is_temp && post.is_private) notes.push({ text: publishScreenAdvice(), isWarning: false });
  notifyWith(headlineOf(saved), notes, actions);
}

import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { headlineOf, linkTo, postAsText, type Saved } from '../../blog';
import { notifyWith, type Action } from './notify';
import type { TextViews } from './text-views';

export const openOnVelog = (address: string) => vscode.env.openExternal(vscode.Uri.parse(address));

/** Drafts are stored as private, and Velog's publish screen starts from what is stored. */
export const publishScreenAdvice = () =>
  l10n.t('On velog.io, the publish screen starts on "private" for a draft saved from here.');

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

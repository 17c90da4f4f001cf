import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Caller } from '../../blog';
import { plainLabel } from '../posts/items';
import type { TextViews } from './text-views';

/** A dialog covers the diff. The list that Review… opens does not, and stays while the person scrolls. */
export const reviewInEditor = (views: TextViews): Caller['review'] => ({
  show: (review) => views.review(review),
  async choose({ posts }) {
    const items = posts.map(({ key, title, description, isChosen }) => ({
      ...{ key, picked: isChosen },
      ...{ label: plainLabel(title), description: plainLabel(description) },
    }));
    const picked = await vscode.window.showQuickPick(items, {
      title: l10n.t('Posts to change'),
      placeHolder: l10n.t('Scroll through the changes below. Clear a post to leave it out, then press OK.'),
      ...{ canPickMany: true, ignoreFocusOut: true, matchOnDescription: true },
    });
    return picked?.map(({ key }) => key);
  },
});

import { randomUUID } from 'node:crypto';
import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Caller, Review } from '../../blog';
import { plainLabel } from '../posts/items';
import type { TextViews } from './text-views';

type Progress = vscode.Progress<{ message: string }>;

/** A dialog or a list would cover the diff, so while the person reads, the way on is in the work's progress. */
export const reviewInEditor = (views: TextViews, progress?: Progress): Caller['review'] => ({
  async show(review) {
    await views.closeReview();
    await views.review(review);
  },
  async choose(review) {
    // Another plan's review may have taken its place.
    const closed = await views.review(review);
    const options = { location: vscode.ProgressLocation.Notification, title: l10n.t('Velog'), cancellable: true };
    const keys = await (progress
      ? whileReading(review, progress, closed)
      : vscode.window.withProgress(options, (own, cancelled) => {
          cancelled.onCancellationRequested(() => views.closeReview());
          return whileReading(review, own, closed);
        }));
    if (!keys?.length && !closed.isCancellationRequested) await views.closeReview();
    return keys;
  },
});

function whileReading(review: Review, progress: Progress, closed: vscode.CancellationToken) {
  const subscriptions: vscode.Disposable[] = [];
  const link = (label: string, run: () => unknown) => {
    const command = `velog.review.${randomUUID()}`;
    subscriptions.push(vscode.commands.registerCommand(command, run));
    return `[${label}](command:${command})`;
  };
  return new Promise<string[] | undefined>((resolve) => {
    const goOn = () => resolve(review.posts.flatMap(({ key, isChosen }) => (isChosen ? key : [])));
    const leaveOut = async () => {
      // Going on from here would pass over what has been unchecked.
      progress.report({ message: l10n.t('Uncheck a post to leave it out.') });
      const keys = await pickKept(review, closed);
      if (keys) resolve(keys);
      else progress.report({ message });
    };
    const links = [link(l10n.t('Continue…'), goOn), link(l10n.t('Leave Posts Out…'), leaveOut)];
    const message = `${l10n.t('Read the changes. They have not been sent yet.')} ${links.join(' · ')}`;
    subscriptions.push(closed.onCancellationRequested(() => resolve(undefined)));
    progress.report({ message });
  }).finally(() => void vscode.Disposable.from(...subscriptions).dispose());
}

async function pickKept({ posts }: Review, closed: vscode.CancellationToken) {
  const items = posts.map(({ key, title, description, isChosen }) => ({
    ...{ key, picked: isChosen },
    ...{ label: plainLabel(title), description: plainLabel(description) },
  }));
  const options = {
    title: l10n.t('Posts to change'),
    placeHolder: l10n.t('Uncheck a post to leave it out.'),
    canPickMany: true,
    ...{ ignoreFocusOut: true, matchOnDescription: true },
  } as const;
  return (await vscode.window.showQuickPick(items, options, closed))?.map(({ key }) => key);
}

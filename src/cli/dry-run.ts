import * as l10n from '@vscode/l10n';
import { brief, nameOfVisibility, visibilityOf, type DryRun, type QuestionId } from '../blog';
import type { Invocation, Outcome } from './command';
import { postJson, type Entry } from './each-file';
import { shownPath } from './paths';
import { styled, type Terminal } from './terminal/terminal';

/** Ends a command that writes. */
export function finish({ terminal, options }: Invocation, outcome: Outcome): Outcome {
  if (options.dryRun) terminal.say(styled('dim', l10n.t('This was a dry run. Nothing was changed.')));
  return { ...outcome, json: { dry_run: options.dryRun === true, ...outcome.json } };
}

export function showWouldDo(terminal: Terminal, file: string | undefined, headline: string): void {
  terminal.print(styled('cyan', '→ '), file === undefined ? '' : styled('bold', `${shownPath(file)}: `), headline);
}

export function showPlan(terminal: Terminal, file: string | undefined, plan: DryRun): Entry {
  const { action, post, input, uploads, changes, newSeries, questions } = plan;
  const [before, after] = [post && visibilityOf(post), input && visibilityOf(input)];
  const title = brief(input?.title ?? post?.title ?? '');
  const headline = {
    created: l10n.t('Would create "{0}" ({1}).', title, nameOfVisibility(after ?? 'draft')),
    updated: l10n.t(
      'Would update "{0}" ({1}).',
      title,
      [...new Set([before, after])].map((each) => nameOfVisibility(each ?? 'draft')).join(' → '),
    ),
    unchanged: l10n.t('"{0}" is already up to date on Velog.', title),
    undecided: undecided(),
  }[action];
  showWouldDo(terminal, file, headline);
  const facts = [
    changes.length > 0 && l10n.t('Changes: {0}', changes.map(nameOfPart).join(', ')),
    uploads.length > 0 && l10n.t('Uploads: {0}', uploads.map((label) => brief(label)).join(', ')),
    newSeries && l10n.t('New series: {0}', brief(newSeries)),
    questions.length > 0 && l10n.t('It would ask about: {0}', questions.map(topicOf).join(', ')),
  ];
  for (const fact of facts) if (fact) terminal.print(`  ${fact}`);
  return {
    ...{ action, post: post ? postJson(post) : null, notes: [] },
    plan: { visibility: after ?? before ?? null, changes, uploads, new_series: newSeries ?? null, questions },
  };
}

export const undecided = () => l10n.t('What would happen depends on your answer to a question.');

/** The others are named by their keys in the front matter. */
const nameOfPart = (part: string) => (part === 'body' ? l10n.t('the text') : part);

function topicOf(id: QuestionId): string {
  const topics: Partial<Record<QuestionId, string>> = {
    publish: l10n.t('publishing'),
    update: l10n.t('changing a public post'),
    unpublish: l10n.t('unpublishing'),
    overwrite: l10n.t('a change on Velog'),
    empty: l10n.t('emptying the post'),
    credential: l10n.t('a credential'),
    'exposed-comment': l10n.t('a private comment'),
    'create-series': l10n.t('a new series'),
    'small-text': l10n.t('a diagram that is hard to read'),
    'outside-image': l10n.t('an image outside the workspace'),
    'outside-file': l10n.t('a file in a hidden folder'),
  };
  return topics[id] ?? l10n.t('which post the file is');
}

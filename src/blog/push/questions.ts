import * as l10n from '@vscode/l10n';
import type { Overview } from '../../velog/client';
import type { Post } from '../../velog/operations';
import type { Upload } from '../model/picture';
import { PullWanted } from '../model/problem';
import { choose, compareInstead, type Caller, type Choice } from '../model/question';
import { accountLine, brief, inDialogs, paragraphs, uploadsArePublic } from '../model/wording';
import type { Conflict } from './plan';
import { emptyingText } from './refusals';

export async function confirmOverwrite(
  caller: Caller,
  { post, conflict, show }: { post: Post; conflict: Conflict; show: () => Promise<unknown> },
): Promise<void> {
  const title = brief(post.title);
  const message = {
    changed: l10n.t('"{0}" has changed on Velog since this file was last saved there.', title),
    'no-rev': l10n.t('"{0}" may have changed on Velog: this file has no usable velog_rev to tell by.', title),
    'file-is-older': l10n.t(
      '"{0}" has changed on Velog: this file is older than the last save from this computer. An undo can cause that.',
      title,
    ),
  }[conflict];
  const detail = paragraphs(
    l10n.t("Pull merges Velog's changes into the file, and sends nothing."),
    l10n.t("Overwrite sends this file anyway. Velog's version is first copied to this computer."),
    accountLine(post.user.username),
  );
  const answer = await choose(caller, { id: 'overwrite', message, detail, choices: ['compare', 'pull', 'overwrite'] });
  if (answer === 'pull') throw new PullWanted();
  if (answer === 'compare') await compareInstead(show);
}

interface NewSeries {
  name: string;
  title?: string;
  /** The series that the file's post is in. It may be the same one, renamed on Velog. */
  present?: string;
}

/** Resolves with false if the post is to stay in its present series. */
export async function confirmNewSeries(
  caller: Caller,
  { account: { username }, series }: Overview,
  { name, title, present }: NewSeries,
): Promise<boolean> {
  const detail = paragraphs(
    title !== undefined && l10n.t('"{0}" will be added to it.', brief(title)),
    present && l10n.t('It is in "{0}" now. If that is this series under a new name, keep it there.', brief(present)),
    l10n.t('Anyone can see the name of a series on your blog.'),
    series.length > 0 &&
      l10n.t(
        'Your series: {0}',
        series
          .slice(0, 15)
          .map((known) => brief(known.name))
          .join(', '),
      ),
    accountLine(username),
  );
  const message = l10n.t('You have no series called "{0}". Create it?', brief(name));
  const choices: Choice[] = present ? ['keep-series', 'create-series'] : ['create-series'];
  return (
    (await choose(caller, { id: 'create-series', message, detail, choices, yes: 'create-series' })) === 'create-series'
  );
}

export async function confirmEmptying(caller: Caller, post: Post): Promise<void> {
  const message = l10n.t('Empty "{0}" on Velog?', brief(post.title));
  const detail = paragraphs(
    emptyingText(post),
    l10n.t("Velog's version is first copied to this computer."),
    accountLine(post.user.username),
  );
  await choose(caller, { id: 'empty', message, detail, choices: ['overwrite'], isGrave: true });
}

export async function confirmExposure(caller: Caller, comment: string, username: string): Promise<void> {
  const message = l10n.t('A comment that was private is about to be sent as text.');
  const why = l10n.t('Inside code, a comment is text. To keep it private, move it out of the code and save again.');
  const detail = paragraphs(brief(comment, 200), why, accountLine(username));
  await choose(caller, { id: 'exposed-comment', message, detail, choices: ['send'], isGrave: true });
}

export async function confirmSmallText(caller: Caller, uploads: readonly Upload[], username: string): Promise<void> {
  const flaws = uploads.flatMap(({ smallText }) => smallText ?? []);
  const message = l10n.t('Upload a diagram that will be hard to read?');
  const lines = flaws.slice(0, 5).map((flaw) => l10n.t('Line {0}: {1}', flaw.line, flaw.message));
  const detail = paragraphs(lines.join('\n'), uploadsArePublic(), accountLine(username));
  const yes = flaws.every(({ isMinor }) => isMinor) ? 'upload' : undefined;
  await choose(caller, { id: 'small-text', message, detail, choices: ['upload'], yes, flaws });
}

export async function confirmOutsiders(caller: Caller, pictures: readonly Upload[], username: string): Promise<void> {
  const message = l10n.t('Upload from outside the workspace?');
  for (const paths of inDialogs(pictures.flatMap(({ outside }) => outside ?? []))) {
    const detail = paragraphs(paths.join('\n'), uploadsArePublic(), accountLine(username));
    await choose(caller, { id: 'outside-image', message, detail, choices: ['upload'] });
  }
}

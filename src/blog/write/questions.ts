import * as l10n from '@vscode/l10n';
import type { Post } from '../../velog/operations';
import { choose, type Caller } from '../caller';
import { Compared, Problem, PullWanted } from '../problem';
import { accountLine, brief, paragraphs } from '../wording';

export type Conflict = 'changed' | 'no-rev' | 'file-is-older';

export async function confirmOverwrite(
  caller: Caller,
  { post, conflict, show }: { post: Post; conflict: Conflict; show: () => Promise<unknown> },
): Promise<void> {
  const title = brief(post.title);
  const [overwrite, compare, pull] = [l10n.t('Overwrite'), l10n.t('Compare'), l10n.t('Pull')];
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
  const answer = await choose(caller, { message, detail, buttons: [compare, pull, overwrite] });
  if (answer === pull) throw new PullWanted();
  if (answer === compare) await compareInstead(show);
}

/** A dialog would cover the comparison, so showing one ends the save. */
export async function compareInstead(show: () => Promise<unknown>): Promise<never> {
  await show();
  throw new Compared();
}

export interface NewSeries {
  name: string;
  title?: string;
  /** The series that the file's post is in. It may be the same one, renamed on Velog. */
  present?: string;
}

/** Resolves with false if the post is to stay in its present series. */
export async function confirmNewSeries(
  caller: Caller,
  { name, title, present, username, existing }: NewSeries & { username: string; existing: string[] },
): Promise<boolean> {
  const detail = paragraphs(
    title !== undefined && l10n.t('"{0}" will be added to it.', brief(title)),
    present && l10n.t('It is in "{0}" now. If that is this series under a new name, keep it there.', brief(present)),
    l10n.t('Anyone can see the name of a series on your blog.'),
    existing.length > 0 &&
      l10n.t(
        'Your series: {0}',
        existing
          .slice(0, 15)
          .map((known) => brief(known))
          .join(', '),
      ),
    accountLine(username),
  );
  const message = l10n.t('You have no series called "{0}". Create it?', brief(name));
  const create = l10n.t('Create Series');
  const buttons = present ? [l10n.t('Keep Its Series'), create] : [create];
  return (await choose(caller, { message, detail, buttons })) === create;
}

/** An agent is refused, and a person is asked. */
export async function confirmEmptying(caller: Caller, post: Post): Promise<void> {
  const title = brief(post.title);
  const what = l10n.t('This would replace the {0} characters of "{1}" with no text at all.', post.body.length, title);
  if (caller.agent) {
    const next = l10n.t('Only the person can empty a post.');
    throw new Problem('post.emptied', { what, state: l10n.t('The post is untouched.'), next });
  }
  await choose(caller, {
    message: l10n.t('Empty "{0}" on Velog?', title),
    detail: paragraphs(
      what,
      l10n.t("Velog's version is first copied to this computer."),
      accountLine(post.user.username),
    ),
    buttons: [l10n.t('Overwrite')],
    isGrave: true,
  });
}

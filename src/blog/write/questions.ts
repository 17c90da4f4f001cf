import * as l10n from '@vscode/l10n';
import { postAddress } from '../../velog/addresses';
import type { Post, PostInput } from '../../velog/operations';
import { choose, type Caller } from '../caller';
import { Declined } from '../problem';
import { asText, inputOf } from './content';

export const accountLine = (username: string) => l10n.t('Account: @{0}', username);

/** A title or name on one line, so that it cannot pass for the dialog's own words or push them out of view. */
export function brief(text: string): string {
  const characters = Array.from(text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim());
  return characters.length > 80 ? `${characters.slice(0, 79).join('')}…` : characters.join('');
}

export const paragraphs = (...texts: (string | false | undefined)[]) => texts.filter(Boolean).join('\n\n');

export type Conflict = 'changed' | 'no-rev' | 'file-is-older';

export async function confirmOverwrite(
  caller: Caller,
  { post, conflict, toSend }: { post: Post; conflict: Conflict; toSend: () => string },
): Promise<void> {
  const title = brief(post.title);
  const [overwrite, compare] = [l10n.t('Overwrite'), l10n.t('Compare')];
  const message = {
    changed: l10n.t('"{0}" has changed on Velog since this file was last saved there.', title),
    'no-rev': l10n.t('"{0}" may have changed on Velog: this file has no usable velog_rev to tell by.', title),
    'file-is-older': l10n.t(
      '"{0}" has changed on Velog: this computer saved it again later than this file\'s velog_rev. An undo can cause that.',
      title,
    ),
  }[conflict];
  const detail = paragraphs(
    l10n.t("Overwrite sends this file anyway. Velog's version is first copied to this computer."),
    accountLine(post.user.username),
  );
  if ((await choose(caller, { message, detail, buttons: [compare, overwrite] })) === overwrite) return;
  await caller.compare(title, asText(inputOf(post), post.series?.name), toSend());
  throw new Declined();
}

export async function confirmPublicUpdate(caller: Caller, post: Post, input: PostInput, isTrusted: boolean) {
  const address = decodeURI(postAddress(post.user.username, post.url_slug));
  const detail = paragraphs(
    l10n.t('It stays published, and readers see the change at once.'),
    input.title !== post.title && l10n.t('Its title becomes "{0}".', brief(input.title)),
    input.url_slug !== post.url_slug &&
      l10n.t('Its slug becomes "{0}". Links to {1} will stop working.', input.url_slug, address),
    !isTrusted && l10n.t("This account is new, so Velog's spam filter may make the post private a few minutes later."),
    accountLine(post.user.username),
  );
  const message = l10n.t('Update the public post "{0}"?', brief(post.title));
  await choose(caller, { message, detail, buttons: [l10n.t('Update')] });
}

export async function confirmNewSeries(
  caller: Caller,
  { name, title, username, existing }: { name: string; title: string; username: string; existing: string[] },
): Promise<void> {
  const detail = paragraphs(
    l10n.t('"{0}" will be added to it. Anyone can see the name of a series on your blog.', brief(title)),
    existing.length > 0 && l10n.t('Your series: {0}', existing.slice(0, 15).map(brief).join(', ')),
    accountLine(username),
  );
  const message = l10n.t('You have no series called "{0}". Create it?', brief(name));
  await choose(caller, { message, detail, buttons: [l10n.t('Create Series')] });
}

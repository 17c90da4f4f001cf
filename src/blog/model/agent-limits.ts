import * as l10n from '@vscode/l10n';
import { hostNames } from './host-names';
import { Problem } from './problem';

export const MAX_AGENT_UPLOAD_BYTES = 10_000_000;
export const AGENT_CREATIONS = { count: 30, withinMs: 3_600_000 } as const;

/** Longer than the wait for Velog's limit per minute, and shorter than a client waits for a tool. */
export const MAX_AGENT_WAIT_MS = 120_000;

export const uploadsMustWait = (waitMs: number, done: number, total: number) =>
  new Problem('upload.wait', {
    what: l10n.t("Velog's upload limit allows the next image in {0} minutes.", Math.ceil(waitMs / 60_000)),
    state: l10n.t('Images uploaded just now: {0}. Still to upload: {1}. No post was changed.', done, total - done),
    next: l10n.t('Do the same again then. Images that are already uploaded are not sent twice.'),
  });

export const tooLargeForAgent = (label: string) =>
  new Problem('agent.upload-size', {
    what: l10n.t('"{0}" is over the 10 MB that an agent may upload.', label),
    next: l10n.t('Scale it down, or ask the person to upload it.'),
  });

export const publicNotAllowed = (state = l10n.t('The post is untouched.')) =>
  new Problem('agent.public', {
    what: l10n.t(
      'An agent may not make a post public, or change a public post, while {0} is off.',
      hostNames.setting('allowPublic'),
    ),
    state,
    next: l10n.t('Ask the person to do it, or to turn that setting on.'),
  });

export const tooManyPosts = (waitMs: number) =>
  new Problem('agent.rate', {
    what: l10n.t('An agent may create {0} posts an hour.', AGENT_CREATIONS.count),
    state: l10n.t('The post was not saved.'),
    next: l10n.t('The next is possible in {0} minutes.', Math.ceil(waitMs / 60_000)),
  });

/** Only a person may overwrite what they have not seen. */
export const staleForAgent = (isFile: boolean) =>
  new Problem('post.changed', {
    what: isFile
      ? l10n.t("The post has changed on Velog since the file's velog_rev, or no save wrote that velog_rev.")
      : l10n.t('The post has changed on Velog since that rev.'),
    state: l10n.t('The post is untouched.'),
    next: isFile
      ? l10n.t(
          'Merge the change into the file with pull_post, and save again. Only the person can overwrite it, with {0}.',
          hostNames.save(),
        )
      : l10n.t('Read the post again, and make your change to what it says now.'),
  });

import * as l10n from '@vscode/l10n';
import type { UploadPurpose } from '../../velog/client';
import type { VelogError } from '../../velog/error';
import { describe, Problem } from '../model/problem';

/** What became of an upload that failed, and what can help. */
export function uploadFailure(label: string, error: VelogError, purpose: UploadPurpose | undefined): Problem {
  const { status = 0 } = error;
  // A gateway that turns a request down has not passed it on.
  const isTurnedAway = error.kind === 'strange-reply' && status >= 400 && status < 500;
  const isUnknown = !isTurnedAway && (error.unanswered || error.kind === 'empty-reply');
  return new Problem(isUnknown ? 'upload.unknown' : `velog.${isTurnedAway ? 'refused' : error.kind}`, {
    what: isTurnedAway ? l10n.t('The upload was turned down (HTTP {0}).', status) : describe(error).what,
    state: isUnknown
      ? l10n.t('The outcome of uploading "{0}" is unknown: Velog may hold a copy that no post uses.', label)
      : l10n.t('"{0}" was not uploaded.', label),
    next: error.kind === 'changed' ? describe(error).next : adviceFor(error, purpose),
  });
}

function adviceFor({ kind, status }: VelogError, purpose: UploadPurpose | undefined): string {
  if (kind === 'expired' || kind === 'signed-out')
    return l10n.t('Sign in again. Images that are already uploaded are not sent twice.');
  if (status === 403 && kind === 'refused' && purpose?.postId)
    return l10n.t("The post that it was meant for is gone, or is another account's. Name one of your own, or none.");
  switch (status) {
    case 400:
    case 415:
      return l10n.t('Export it again as PNG or JPEG, and use that file.');
    case 403:
    case 407:
      return l10n.t("Check whether a proxy or firewall blocks it, and whether Velog's own editor can upload.");
    case 413:
      return l10n.t('Scale it down or compress it.');
    case 429:
      return l10n.t('Try again later. Images that are already uploaded are not sent twice.');
    default:
      return l10n.t('Try again. Images that are already uploaded are not sent twice.');
  }
}

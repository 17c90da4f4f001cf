import * as l10n from '@vscode/l10n';
import { errorCode } from '../../disk/files';
import type { Flaw } from '../../markdown/text';
import { VelogError } from '../../velog/error';
import { NEWER_SIGN_IN } from '../../velog/session';
import { hostNames } from './host-names';

interface Wording {
  what: string;
  /** The part of `what` that a stranger wrote, which a model is not shown. */
  untrusted?: string;
  /** What state the blog and the file are in now. */
  state?: string;
  next?: string;
}

/** A failure in words for the writer, with a stable code for programs. */
export class Problem extends Error {
  constructor(
    readonly code: string,
    readonly wording: Wording,
    readonly flaws: readonly Flaw[] = [],
    /** Velog's HTTP status, where it refused a request. */
    readonly status?: number,
  ) {
    super([wording.what, wording.state, wording.next].filter(Boolean).join(' '));
  }
}

/** One of Velog's limits, which the same work is within after a wait. */
export class TooSoon extends Problem {
  constructor(
    code: string,
    wording: Wording,
    readonly waitMs: number,
  ) {
    super(code, wording);
  }
}

/** The person said no, or cancelled. They need no message about it. */
export class Declined extends Error {
  constructor(
    message?: string,
    /** The lines that they were asked about. */
    readonly flaws: readonly Flaw[] = [],
  ) {
    super(message);
  }
}

/** The person looked at a comparison instead of going on. */
export class Compared extends Declined {
  constructor(message = l10n.t('Nothing was sent. Go on when you have compared.')) {
    super(message);
  }
}

/** The person wants Velog's changes in the file first. */
export class PullWanted extends Declined {}

/** Words a failed request, or a disk that cannot be written. Any other error is returned as it is. */
export function explain(error: unknown, state?: string): unknown {
  const code = error instanceof Problem ? undefined : errorCode(error);
  if (code === 'ENOSPC' || code === 'EDQUOT') {
    const what = l10n.t("This computer's disk is full.");
    return new Problem('disk.full', { what, state, next: l10n.t('Free some space, then do the same again.') });
  }
  if (code !== undefined && /^E(ACCES|PERM|ROFS|IO|NOTDIR|EXIST|ISDIR)$/.test(code)) {
    const what = l10n.t('A file on this computer could not be used ({0}).', (error as Error).message);
    return new Problem('disk.failed', { what, state, next: l10n.t('Check its permissions, then do the same again.') });
  }
  if (code === NEWER_SIGN_IN) return fromLaterRelease(l10n.t('The stored sign-in'));
  if (!(error instanceof VelogError)) return error;
  return new Problem(
    `velog.${error.kind}`,
    { ...describe(error), state },
    [],
    error.kind === 'refused' ? error.status : undefined,
  );
}

export async function explained<Result>(state: string | undefined, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw explain(error, state);
  }
}

export function describe({ kind, message, status }: VelogError): Wording {
  const later = l10n.t('Try again in a moment. If it goes on, run {0}.', hostNames.check());
  if (kind === 'strange-reply' && [401, 403, 407, 451].includes(status ?? 0)) {
    return {
      what: l10n.t('The request was blocked on its way to Velog ({0}).', message),
      next: l10n.t('A proxy, a VPN or a firewall can do that. Try another network, or run {0}.', hostNames.check()),
    };
  }
  switch (kind) {
    case 'signed-out':
      return { what: l10n.t('You are not signed in to Velog.') };
    case 'expired':
      return { what: l10n.t('Your Velog sign-in has expired.'), next: l10n.t('Sign in again.') };
    case 'refused':
      return { what: l10n.t('Velog answered with an error: "{0}".', message) };
    case 'rate-limited':
      return { what: l10n.t('Velog says there have been too many requests.'), next: l10n.t('Try again later.') };
    case 'too-large':
      return { what: l10n.t('The post is over the 1 MiB that Velog takes.'), next: l10n.t('Split it in two.') };
    case 'empty-reply':
      return { what: l10n.t('Velog turned the request down with an empty reply.'), next: later };
    case 'strange-reply':
      return { what: l10n.t('The reply from Velog could not be understood ({0}).', message), next: later };
    case 'changed':
      return {
        what: l10n.t("Velog's API has changed, and no longer has what this needs ({0}).", message),
        next: l10n.t(
          'Trying again will not help. Update Velog Writer, or run {0} and report the result.',
          hostNames.check(),
        ),
      };
    case 'unreachable':
      return {
        what: l10n.t('The connection to Velog failed ({0}).', message),
        next: l10n.t('Check your network and try again.'),
      };
    case 'timeout':
      return { what: l10n.t('Velog did not answer in time.'), next: later };
  }
}

export const fileProblem = (flaws: readonly Flaw[], state = l10n.t('Nothing was sent.')) =>
  new Problem(
    'file.flawed',
    {
      what: flaws.length === 1 ? l10n.t('The post has a problem.') : l10n.t('The post has {0} problems.', flaws.length),
      state,
    },
    flaws,
  );

export const wasAborted = (error: unknown) => error instanceof Error && error.name === 'AbortError';

export const isCancellation = (error: unknown) => error instanceof Declined || wasAborted(error);

export const needsSignIn = (error: unknown) =>
  error instanceof Problem && (error.code === 'velog.signed-out' || error.code === 'velog.expired');

export const fromLaterRelease = (name: string) =>
  new Problem('format.newer', {
    what: l10n.t('{0} was written by a later release of Velog Writer, and was left as it is.', name),
    next: l10n.t('Update Velog Writer.'),
  });

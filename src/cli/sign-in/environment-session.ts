import * as l10n from '@vscode/l10n';
import { Problem } from '../../blog';
import { Session, WARN_DAYS } from '../../velog/session';
import { expiryOf, rememberSecret, tokenFromPaste } from '../../velog/token';

/** The token in VELOG_REFRESH_TOKEN. Velog is asked whose it is when that is first needed, and nothing is stored. */
export class EnvironmentSession extends Session {
  #signingIn: Promise<unknown> | undefined;

  constructor(
    private readonly token: string,
    private readonly signInWith: (token: string) => Promise<unknown>,
  ) {
    let kept: string | undefined;
    super({
      read: () => Promise.resolve(kept),
      write: (value) => Promise.resolve(void (kept = value)),
      clear: () => Promise.resolve((kept = undefined)),
    });
    rememberSecret(tokenFromPaste(token) ?? token);
  }

  /** Velog renews the token in memory, but the next run starts from the variable again. */
  override get expiresAt(): number | undefined {
    return expiryOf(tokenFromPaste(this.token) ?? '') || undefined;
  }

  override async load(): Promise<void> {
    await (this.#signingIn ??= this.signInWith(this.token).catch((error: unknown) => {
      this.#signingIn = undefined;
      if (!(error instanceof Problem && error.code.startsWith('token.'))) throw error;
      const what = l10n.t(
        'VELOG_REFRESH_TOKEN holds no token that Velog accepts. It may have expired, or be incomplete.',
      );
      throw new Problem(error.code, { what, next: error.wording.next });
    }));
  }
}

/** Nothing renews the variable's token. */
export function expiryWarning(session: Session): string | undefined {
  if (!session.isLapsing()) return undefined;
  const date = new Date(session.expiresAt ?? 0).toISOString().slice(0, 10);
  return session instanceof EnvironmentSession
    ? l10n.t(
        'The token in VELOG_REFRESH_TOKEN has under {0} days left, and expires on {1}. Replace it.',
        WARN_DAYS,
        date,
      )
    : l10n.t('The sign-in could not be renewed, and expires on {0}. Run "velog-writer login".', date);
}

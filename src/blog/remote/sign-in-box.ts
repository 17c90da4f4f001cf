import * as l10n from '@vscode/l10n';
import type { VelogClient } from '../../velog/client';
import { VelogError } from '../../velog/error';
import type { Account } from '../../velog/session';
import { readSignInText } from '../../velog/sign-in-text';
import { describe, explained, Problem } from '../model/problem';
import { signIn } from './sign-in';

const faults = () => ({
  'email.malformed': l10n.t('That is not a whole e-mail address.'),
  'email.no-account': l10n.t(
    'Velog has no account with that address, and has mailed it a link to sign up, which you can ignore. If you sign in with GitHub or Google, use the address of that account.',
  ),
  'email.not-sent': l10n.t('Velog could not send the mail. Try again in a moment, or paste the cookie instead.'),
  'link.used': l10n.t('That link has been used. Clicking a link uses it up, so copy it instead.'),
  'link.expired': l10n.t('That link is over 24 hours old, and has expired.'),
  'link.unknown': l10n.t('Velog does not know that link. It may have been cut short, so copy all of it.'),
  'link.cut': l10n.t('That link is cut short. Copy all of it, to the end of the code.'),
  'link.other': l10n.t(
    'That is not a Velog sign-in link, or your mail program has wrapped it in its own. Copy the text in the mail that starts with https://velog.io/email-login.',
  ),
  'link.sign-up': l10n.t(
    'That is a link to sign up: Velog has no account with that address. Type the address of your account.',
  ),
  'token.malformed': l10n.t('That is not an e-mail address, a sign-in link or a cookie.'),
});

const problem = (code: keyof ReturnType<typeof faults>) => new Problem(code, { what: faults()[code] });

/** Whether a new link would help after this. */
export const wantsNewLink = ({ code }: Problem) => /^link\.(used|expired|unknown|cut|other|unanswered)$/.test(code);

/** One sitting at the sign-in box, which takes an e-mail address, a mailed link or a cookie. */
export class SignInBox {
  /** Where the last link went. */
  mailedTo: string | undefined;
  /** The codes whose reply was lost, each with what was said then. */
  readonly #unanswered = new Map<string, Problem>();

  /** Without `isTyped` the text comes from a program, and no address is mailed. */
  constructor(
    private readonly client: VelogClient,
    private readonly isTyped: boolean,
    private readonly signal?: AbortSignal,
  ) {}

  get prompt(): string {
    return this.mailedTo === undefined
      ? l10n.t(
          'Type the e-mail address of your Velog account. Velog mails you a link: copy it, do not click it, and paste it here.',
        )
      : l10n.t(
          'Velog has mailed a link to {0}. Right-click it and copy its address, then paste it here. Do not click it, which would use it up.',
          this.mailedTo,
        );
  }

  /** Resolves with nothing when a link has been mailed, and the box waits for it. */
  take(text: string): Promise<Account | undefined> {
    return explained(undefined, async () => {
      const given = readSignInText(text, this.mailedTo !== undefined);
      if (given.kind === 'token') return signIn(this.client, given.token, this.signal);
      if (given.kind === 'code') return this.#redeem(given.code);
      if (given.kind === 'address') return this.#mail(given.address);
      const codes = {
        'sign-up-link': 'link.sign-up',
        'cut-link': 'link.cut',
        'other-link': 'link.other',
        'bad-address': 'email.malformed',
        unknown: 'token.malformed',
      } as const;
      throw problem(codes[given.kind]);
    });
  }

  async sendAnother(): Promise<undefined> {
    if (this.mailedTo !== undefined) await this.take(this.mailedTo);
  }

  async #mail(address: string): Promise<undefined> {
    if (!this.isTyped)
      throw new Problem('email.not-typed', {
        what: l10n.t('A link is mailed only to an address that a person types.'),
      });
    const outcome = await this.client.mailLink(address, this.signal);
    if (outcome !== 'sent') throw problem(outcome === 'bad-address' ? 'email.malformed' : `email.${outcome}`);
    this.mailedTo = address;
  }

  async #redeem(code: string): Promise<Account> {
    const earlier = this.#unanswered.get(code);
    if (earlier) throw earlier;
    const outcome = await this.client.signInWithCode(code).catch((error: unknown) => {
      if (!(error instanceof VelogError)) throw error;
      const { what } = describe(error);
      if (error.kind === 'rate-limited')
        throw new Problem('link.busy', { what, next: l10n.t('Paste the same link again in a few minutes.') });
      if (!error.unanswered) throw error;
      const lost = new Problem('link.unanswered', { what, state: l10n.t('The link may have been used up.') });
      this.#unanswered.set(code, lost);
      throw lost;
    });
    if ('account' in outcome) return outcome.account;
    throw problem(outcome.refusal === 'no-account' ? 'link.sign-up' : `link.${outcome.refusal}`);
  }
}

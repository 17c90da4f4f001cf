import { expiryOf, isToken } from './token';

export interface Account {
  id: string;
  username: string;
}

export interface Tokens {
  refresh: string;
  /** Kept in memory only: the refresh token gets a new one. */
  access?: string;
}

/** The one secret in which the sign-in is stored. Other windows write to it too. */
export interface SecretSlot {
  read(): PromiseLike<string | undefined>;
  write(value: string): PromiseLike<void>;
  clear(): PromiseLike<void>;
}

interface SignIn {
  account: Account;
  tokens: Tokens;
  expired: boolean;
}

const FORMAT = 1;
const DAY_MS = 86_400_000;
export const WARN_DAYS = 7;

/** The code of the error for a sign-in that a later release has stored. Only signing out removes that. */
export const NEWER_SIGN_IN = 'NEWER_SIGN_IN';

/** Who is signed in. It is loaded at activation, so it imports no library. */
export class Session {
  readonly listeners = new Set<() => void>();
  #current: SignIn | undefined;
  #changes: Promise<unknown> = Promise.resolve();

  constructor(private readonly slot: SecretSlot) {}

  get account(): Account | undefined {
    return this.#current?.account;
  }

  get expired(): boolean {
    return this.#current?.expired ?? false;
  }

  /** When the sign-in lapses unless Velog renews it. */
  get expiresAt(): number | undefined {
    return (this.#current && expiryOf(this.#current.tokens.refresh)) || undefined;
  }

  /** Rounded up, so that a sign-in which still works has at least one. */
  daysLeft(now = Date.now()): number | undefined {
    const { expiresAt } = this;
    return expiresAt === undefined ? undefined : Math.max(0, Math.ceil((expiresAt - now) / DAY_MS));
  }

  /** Whether it is time to warn that the sign-in will lapse. */
  isLapsing(now = Date.now()): boolean {
    const days = this.daysLeft(now) ?? 0;
    return !this.expired && days > 0 && days <= WARN_DAYS;
  }

  /** For `src/velog/` alone. */
  get tokens(): Tokens | undefined {
    return this.#current?.tokens;
  }

  /** Follows the stored sign-in: at start, and whenever any window changes it. */
  load(): Promise<void> {
    return this.#change(() => this.#follow());
  }

  signIn(account: Account, tokens: Tokens): Promise<void> {
    return this.#change(async () => {
      const version = Number(/"version":\s*(\d+)/.exec((await this.slot.read()) ?? '')?.[1]);
      if (version > FORMAT) throw Object.assign(new Error(`Sign-in format ${version}`), { code: NEWER_SIGN_IN });
      await this.#store({ account, tokens, expired: false });
    });
  }

  signOut(): Promise<void> {
    return this.#change(async () => {
      await this.slot.clear();
      this.#current = undefined;
    });
  }

  /** Applies what a reply said about the tokens it was sent, unless the sign-in has been replaced or removed since. */
  update(sent: Tokens, change: Partial<SignIn>): Promise<void> {
    return this.#change(async () => {
      await this.#follow();
      const current = this.#current;
      if (current?.tokens.refresh !== sent.refresh) return;
      const next = { ...current, ...change };
      if (serialise(next) === serialise(current)) this.#current = next;
      else await this.#store(next);
    });
  }

  async #follow(): Promise<void> {
    const text = await this.slot.read();
    if (!this.#current || text !== serialise(this.#current)) this.#current = deserialise(text);
  }

  async #store(signIn: SignIn): Promise<void> {
    await this.slot.write(serialise(signIn));
    this.#current = signIn;
  }

  #change(work: () => Promise<void>): Promise<void> {
    const done = this.#changes.then(work).then(() => this.listeners.forEach((listener) => listener()));
    this.#changes = done.catch(() => undefined);
    return done;
  }
}

function serialise({ account, tokens }: SignIn): string {
  return JSON.stringify({ version: FORMAT, id: account.id, username: account.username, refreshToken: tokens.refresh });
}

function deserialise(text: string | undefined): SignIn | undefined {
  try {
    const { version, id, username, refreshToken } = JSON.parse(text ?? '{}') as Record<string, unknown>;
    if (version !== FORMAT || typeof id !== 'string' || typeof username !== 'string') return undefined;
    if (typeof refreshToken !== 'string' || !isToken(refreshToken)) return undefined;
    return {
      account: { id, username },
      tokens: { refresh: refreshToken },
      expired: expiryOf(refreshToken) < Date.now(),
    };
  } catch {
    return undefined;
  }
}

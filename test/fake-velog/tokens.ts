import { createHmac, randomBytes } from 'node:crypto';
import { DAY } from './clock';
import type { Store, User } from './store';

export type TokenKind = 'access' | 'refresh';

export const TOKEN_LIFE: Record<TokenKind, number> = { access: DAY, refresh: 30 * DAY };

interface Claims {
  user_id: string;
  /** Counts up, so that no two tokens are alike and a revocation can name all earlier ones. */
  serial: number;
  sub: string;
  iss: string;
  iat: number;
  exp: number;
}

const encode = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');

/** Issues and checks JWTs, by the fake's clock. */
export class Tokens {
  readonly #secret = randomBytes(32);
  readonly #revokedUpTo = new Map<string, number>();
  #serial = 0;

  constructor(private readonly store: Store) {}

  issue(user: User, kind: TokenKind, lifeMs = TOKEN_LIFE[kind]): string {
    const now = this.store.clock.now();
    const claims: Claims = {
      user_id: user.id,
      serial: ++this.#serial,
      sub: `${kind}_token`,
      iss: 'velog.io',
      iat: Math.floor(now / 1000),
      exp: Math.floor((now + lifeMs) / 1000),
    };
    return this.#signed(`${encode({ alg: 'HS256', typ: 'JWT' })}.${encode(claims)}`);
  }

  /** Like Velog, this does not look at the kind of token. */
  verify(token: string | undefined): { user: User; msLeft: number } | undefined {
    const [header, payload] = token?.split('.') ?? [];
    if (!payload || token !== this.#signed(`${header}.${payload}`)) return undefined;
    const claims: Claims = JSON.parse(Buffer.from(payload, 'base64url').toString());
    const user = this.store.userWithId(claims.user_id);
    const msLeft = claims.exp * 1000 - this.store.clock.now();
    const isRevoked = claims.serial <= (this.#revokedUpTo.get(claims.user_id) ?? 0);
    return user && msLeft > 0 && !isRevoked ? { user, msLeft } : undefined;
  }

  revoke(user: User): void {
    this.#revokedUpTo.set(user.id, this.#serial);
  }

  #signed(content: string): string {
    return `${content}.${createHmac('sha256', this.#secret).update(content).digest('base64url')}`;
  }
}

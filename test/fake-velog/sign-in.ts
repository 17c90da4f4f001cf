import type { IncomingHttpHeaders } from 'node:http';
import { DAY, MINUTE } from './clock';
import type { User } from './store';
import { TOKEN_LIFE, type TokenKind, type Tokens } from './tokens';

const RENEW_ACCESS_BELOW = 30 * MINUTE;
const ROTATE_REFRESH_BELOW = 23 * DAY;

export interface Caller {
  user?: User;
  /** The Set-Cookie headers of the reply. */
  cookies: string[];
}

export const CLEARED_COOKIES = ['access', 'refresh'].map(
  (kind) => `${kind}_token=; Domain=.velog.io; Path=/; Expires=Thu, 01 Jan 1970 00:00:00 GMT; HttpOnly`,
);

const cookie = (kind: TokenKind, token: string, lifeMs: number) =>
  `${kind}_token=${token}; Max-Age=${lifeMs / 1000}; Domain=.velog.io; Path=/; HttpOnly`;

/** A dead token is no error here: it only makes the caller anonymous. */
export function signIn(tokens: Tokens, headers: IncomingHttpHeaders, accessLifeMs = TOKEN_LIFE.access): Caller {
  const sent = (kind: TokenKind) => new RegExp(`(?:^|;) *${kind}_token=([^;]+)`).exec(headers.cookie ?? '')?.[1];
  const access = tokens.verify(sent('access') ?? /^Bearer (.+)/.exec(headers.authorization ?? '')?.[1]);
  const refreshToken = sent('refresh');
  if (!refreshToken || (access && access.msLeft >= RENEW_ACCESS_BELOW)) return { user: access?.user, cookies: [] };

  const refresh = tokens.verify(refreshToken);
  if (!refresh) return { cookies: CLEARED_COOKIES };
  const { user, msLeft } = refresh;
  const nextRefreshToken = msLeft < ROTATE_REFRESH_BELOW ? tokens.issue(user, 'refresh') : refreshToken;
  return {
    user,
    cookies: [
      cookie('access', tokens.issue(user, 'access', accessLifeMs), accessLifeMs),
      cookie('refresh', nextRefreshToken, TOKEN_LIFE.refresh),
    ],
  };
}

import * as z from 'zod/mini';
import { REDEEM_CODE, SEND_MAIL } from './addresses';
import { VelogError } from './error';
import { User } from './operations';
import type { Account, Tokens } from './session';
import { isToken, rememberSecret } from './token';
import { failureOf, GONE, type Wire } from './transport';

const Token = z.string().check(z.refine(isToken));
const Redeemed = z.object({ ...User.shape, tokens: z.object({ access_token: Token, refresh_token: Token }) });

export type Redemption =
  { account: Account; tokens: Tokens } | { refusal: 'unknown' | 'used' | 'expired' | 'no-account' };

/**
 * Sent once, and with no cookie, since the renewal of an old sign-in could come back with the reply. The log has the
 * route alone, without the address or the code.
 */
async function ask(
  wire: Wire,
  route: string,
  secret: string,
  init: RequestInit,
  timeoutMs: number,
  signal?: AbortSignal,
) {
  const timeout = AbortSignal.timeout(timeoutMs);
  try {
    const request: RequestInit = {
      ...init,
      redirect: 'manual',
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    };
    const response = await (wire.fetch ?? fetch)(route + encodeURIComponent(secret), request);
    const json = (await response.json().catch(() => undefined)) as Record<string, unknown> | undefined;
    wire.log(`SignIn ${init.method ?? 'GET'} ${route}: ${response.status}`);
    if (response.status === 429) throw new VelogError('rate-limited', '', 429);
    return { status: response.status, json };
  } catch (error) {
    throw failureOf(error, timeout, signal);
  }
}

const unexpected = (status: number, json: unknown) =>
  new VelogError(GONE.has(status) || (status === 200 && json) ? 'changed' : 'strange-reply', `HTTP ${status}`, status);

/** Velog mails an address that has no account too, with a link to sign up. */
export async function mailLink(wire: Wire, email: string, timeoutMs: number, signal?: AbortSignal) {
  const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ email }) };
  const { status, json } = await ask(wire, SEND_MAIL, '', init, timeoutMs, signal);
  if (status === 200 && typeof json?.registered === 'boolean') return json.registered ? 'sent' : 'no-account';
  if (status === 400 && json?.name === 'WRONG_SCHEMA') return 'bad-address';
  if (status === 500) return 'not-sent';
  throw unexpected(status, json);
}

/** This spends the code, so it cannot be cancelled on its way. */
export async function redeemCode(wire: Wire, code: string, timeoutMs: number): Promise<Redemption> {
  const { status, json } = await ask(wire, REDEEM_CODE, code, {}, timeoutMs);
  const { data } = Redeemed.safeParse(json);
  if (status === 200 && data) {
    const tokens = { refresh: data.tokens.refresh_token, access: data.tokens.access_token };
    for (const token of Object.values(tokens)) rememberSecret(token);
    return { account: { id: data.id, username: data.username }, tokens };
  }
  if (status === 200 && json?.register_token) return { refusal: 'no-account' };
  if (json?.name === 'TOKEN_ALREADY_USED') return { refusal: 'used' };
  if (json?.name === 'EXPIRED_CODE') return { refusal: 'expired' };
  if (status === 404) return { refusal: 'unknown' };
  throw unexpected(status, json);
}

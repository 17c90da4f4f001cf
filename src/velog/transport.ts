import * as z from 'zod/mini';
import { ENDPOINTS, type Endpoint } from './addresses';
import { VelogError } from './error';
import type { Tokens } from './session';
import { isToken, maskTokens, rememberSecret } from './token';

export interface Wire {
  fetch?: typeof fetch;
  log: (line: string) => void;
}

export interface Request {
  /** Names the request in the log. */
  label: string;
  endpoint: Endpoint;
  body: string | FormData;
  /** Absent for an anonymous read. */
  tokens?: Tokens;
  timeoutMs: number;
  signal?: AbortSignal;
  /** Renewed tokens arrive on error replies too. */
  onRenewal?: (tokens: Tokens) => Promise<void> | void;
}

export interface Reply {
  json: unknown;
  /** By Velog's clock, which is the one that the sweep uses. */
  time: number;
}

const ErrorBody = z.object({
  message: z.optional(z.string()),
  errors: z.optional(
    z.array(z.object({ message: z.string(), extensions: z.nullish(z.object({ code: z.optional(z.string()) })) })),
  ),
});

/** Sends one request, once. Every failure is a VelogError, except the caller's own cancellation. */
export async function send(wire: Wire, request: Request): Promise<Reply> {
  const started = performance.now();
  const log = (outcome: string) => {
    const elapsed = Math.round(performance.now() - started);
    wire.log(maskTokens(`${request.label} POST ${request.endpoint}: ${outcome} (${elapsed} ms)`));
  };
  try {
    const { response, text } = await exchange(wire, request);
    const renewed = request.tokens && renewedTokens(request.tokens, response.headers);
    if (renewed) await request.onRenewal?.(renewed);
    const json = interpret(response.status, text);
    log(String(response.status));
    return { json, time: Date.parse(response.headers.get('date') ?? '') || Date.now() };
  } catch (error) {
    log(error instanceof VelogError ? [error.kind, error.status, error.message].filter(Boolean).join(' ') : 'stopped');
    throw error;
  }
}

async function exchange(wire: Wire, { endpoint, body, tokens, timeoutMs, signal }: Request) {
  if (!ENDPOINTS.has(endpoint)) throw new TypeError(`Not a Velog endpoint: ${endpoint}`);
  if (tokens) rememberSecret(tokens.refresh);
  const cookie = tokens && `refresh_token=${tokens.refresh}${tokens.access ? `; access_token=${tokens.access}` : ''}`;
  const timeout = AbortSignal.timeout(timeoutMs);
  try {
    const response = await (wire.fetch ?? fetch)(endpoint, {
      method: 'POST',
      headers: { ...(cookie && { cookie }), ...(typeof body === 'string' && { 'content-type': 'application/json' }) },
      body,
      redirect: 'manual',
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    return { response, text: await response.text() };
  } catch (error) {
    throw failureOf(error, timeout, signal);
  }
}

/** What an error of `fetch` means. */
export function failureOf(error: unknown, timeout: AbortSignal, signal: AbortSignal | undefined): unknown {
  if (signal?.aborted) return signal.reason;
  if (error instanceof VelogError) return error;
  if (timeout.aborted) return new VelogError('timeout');
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  return new VelogError('unreachable', detail(cause instanceof Error ? cause.message : ''));
}

/** Velog clears the cookies of a dead sign-in with empty values, which must never replace a token. */
function renewedTokens(sent: Tokens, headers: Headers): Tokens | undefined {
  const renewed = { ...sent };
  for (const cookie of headers.getSetCookie()) {
    const [, kind, value = ''] = /^(access|refresh)_token=([^;]*)/.exec(cookie) ?? [];
    if (!isToken(value)) continue;
    rememberSecret(value);
    renewed[kind === 'access' ? 'access' : 'refresh'] = value;
  }
  return renewed.access === sent.access && renewed.refresh === sent.refresh ? undefined : renewed;
}

/** Velog's own API answers these with `errors`. Without them, the address itself is gone. */
export const GONE = new Set([301, 308, 404, 405, 410]);

function interpret(status: number, text: string): unknown {
  if (GONE.has(status) && !text.includes('"errors"')) throw new VelogError('changed', `HTTP ${status}`, status);
  if (status === 429) throw new VelogError('rate-limited', '', status);
  if (status === 200 && text === '') throw new VelogError('empty-reply', '', status);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new VelogError('strange-reply', `HTTP ${status}`, status);
  }
  const failure = ErrorBody.safeParse(json).data;
  const first = failure?.errors?.[0];
  if (status === 200 && !first) return json;
  if (first?.extensions?.code === 'GRAPHQL_VALIDATION_FAILED')
    throw new VelogError('changed', `v2: ${detail(first.message)}`, status);
  const message = first?.message ?? failure?.message;
  // Velog's own errors stop at 500. Anything higher is a gateway's, which cannot know what Velog did.
  if (message === undefined || status > 500) throw new VelogError('strange-reply', `HTTP ${status}`, status);
  throw new VelogError('refused', detail(message), first?.extensions?.code === 'UNAUTHENTICATED' ? 401 : status);
}

const detail = (message: string) => maskTokens(message).replace(/\s+/g, ' ').trim().slice(0, 200);

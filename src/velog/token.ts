const TOKEN = String.raw`[\w.~+/%-]+=*`;
const NAMED = new RegExp(String.raw`refresh_token["'”’]?\s*[=:\s]\s*["'“‘]?(${TOKEN})`, 'i');
const BARE = new RegExp(`^${TOKEN}$`);

export const isToken = (text: string) => text.length <= 4096 && BARE.test(text);

/** Takes the token out of what was pasted: its value, a cookie, a Cookie header, or a row of the browser's table. */
export function tokenFromPaste(pasted: string): string | undefined {
  const text = pasted.replace(/\p{Cf}/gu, '');
  const token = NAMED.exec(text)?.[1] ?? text.replace(/^\s*bearer\s/i, '').replace(/[\s"'`“”‘’;,]/g, '');
  return isToken(token) && !/^(refresh|access)_token/i.test(token) ? token : undefined;
}

/** When the token itself says that it runs out, or NaN. Only Velog can say that it works until then. */
export function expiryOf(token: string): number {
  const claims = Buffer.from(token.split('.')[1] ?? '', 'base64url').toString();
  return Number(/"exp":\s*(\d+)/.exec(claims)?.[1]) * 1000;
}

const seen = new Set<string>();

/** Notes a token for masking. Rotation revokes nothing, so an old token stays as secret as the current one. */
export function rememberSecret(token: string, shortest = 12): void {
  // Masking a mistyped word would mask that word in every message.
  if (token.length >= shortest) seen.add(token);
}

export const knownSecretsIn = (text: string) => [...seen].filter((token) => text.includes(token));

/** For a writer's own text, where a sample token in a post must come back as it is. */
export function maskKnownSecrets(text: string): string {
  let masked = text;
  for (const token of seen) masked = masked.replaceAll(token, '***');
  return masked;
}

export const maskTokens = (text: string) =>
  maskKnownSecrets(text).replace(
    /\beyJ[\w-]+\.[\w-]+\.[\w-]*|(?<=velog\.io\/(?:email-login|register)\?code=)[\w-]+/g,
    '***',
  );

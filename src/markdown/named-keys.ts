import type { Span } from './text';

/** A name that says "secret", what assigns to it in code, settings or a sentence, and then its value. */
const NAMED =
  /(?<![a-z])((?:[\w.-]{0,60}?(?:key|secret|token|passw(?:or)?d|pwd|credential)s?(?:[_.-]?(?:base|value|dev|prod|v?\d))?)|authorization|(?:api|앱|시크릿|비밀|어드민|인증|액세스|서비스|javascript) ?(?:키|토큰)|시크릿|비밀번호)(?:[*`"'\]]{0,3}(?:: ?(?:string|str))?[ \t]{0,20}(?::=|=>|[=:(|]|(?<=["'])(?:,|>))|(?<=키|토큰|시크릿|비밀번호)[은는])[ \t]{0,20}[*`"']{0,3}(?:(?:bearer|token)[ \t])?([\w+/=%.~-]{16,512})(?![\w+/=%.~$({[-])/gi;

/** Most things that are called a key or a token open nothing. */
const SECRET_NAME =
  /(?:api|app|rest|admin|access|secret|private|client|service|auth|master|signing|sign|encryption|enc|aes|jwt|license|subscription|account|server|consumer|native|session)[\w.-]{0,20}?key|secret|passw|pwd|credential|token|^authorization$|[가-힣]/i;
const CONSTANT_NAME = /^[A-Z][A-Z\d_]*_KEY$/;
const HARMLESS_NAME =
  /pub(?:lic|lishable)?[_.-]?key|(?:cache|primary|foreign|partition|sort|idempotency|object|s3|file|hash|lock|row|redis|site|websocket|routing)[_.-]?key|x-amz-|hash|digest|checksum|csrf|xsrf|(?:page|next|continuation|sync)[_.-]?token/i;

const SEQUENCE = /0123|1234|2345|3456|4567|5678|6789|abcd|bcde|cdef|a1b2|qwer|asdf|(.)\1{4}/gi;

function bitsPerSign(text: string): number {
  const counts = new Map<string, number>();
  for (const sign of text) counts.set(sign, (counts.get(sign) ?? 0) + 1);
  return [...counts.values()].reduce((sum, count) => sum - (count / text.length) * Math.log2(count / text.length), 0);
}

const isPronounceable = (word: string) =>
  (word.match(/[aeiouy]/gi)?.length ?? 0) >= word.length / 4 && !/[^aeiouy]{5}/i.test(word);

/** Whether a machine made it up, and not a person. */
function looksRandom(value: string): boolean {
  const signs = value.replace(/^(?:[a-z]{2,8}[-_]){1,3}(?=.{16})/i, '').replace(/[^a-z\d]/gi, '');
  const sequences = signs.match(SEQUENCE)?.length ?? 0;
  if (signs.length < 16 || sequences > 1 + signs.length / 64 || !/[a-z]/i.test(signs)) return false;
  if (/^[\da-f]+$/i.test(signs)) return signs.length >= 20 && /\d/.test(signs) && bitsPerSign(signs) > 2.8;
  const words = (value.match(/[A-Z]?[a-z]{3,}|[A-Z]{4,}(?![a-z])/g) ?? []).filter(isPronounceable);
  const changes = signs.match(/\d+|[A-Z]?[a-z]+|[A-Z]/g)?.length ?? 0;
  return words.join('').length < signs.length * 0.6 && changes >= signs.length / 6 && bitsPerSign(signs) > 3.3;
}

/** Values that no rule knows by their shape, but that are random and are called a key. */
export function findNamedKeys(text: string): (Span & { name: string })[] {
  return [...text.matchAll(NAMED)].flatMap(({ index, 0: whole, 1: name = '', 2: typed = '' }) => {
    const value = typed.replace(/\.+$/, '');
    const isSecret = (SECRET_NAME.test(name) || CONSTANT_NAME.test(name)) && !HARMLESS_NAME.test(name);
    // A JWT is judged by its issuer. Hex of a digest's length under "password" is its hash, and a path is no key.
    const isOther =
      /^eyJ|^(?:sha\d+|md5)[-=]|^\.{0,2}\/(?:\w+\/){2}|\.[a-z]{2,5}$|^pk_/.test(value) ||
      (/passw|pwd|비밀번호/i.test(name) && /^(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{128})$/i.test(value));
    const from = index + whole.length - typed.length;
    return isSecret && !isOther && looksRandom(value) ? { name, from, to: from + value.length } : [];
  });
}

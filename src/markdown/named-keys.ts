import type { Span } from './text';

const NAME = String.raw`[\w.-]{0,60}?(?:(?:(?<=api|secret|access|client|private|app) )?key|secret|token|passw(?:or)?d|pwd|credential)s?(?:base|value|v?\d)?(?:[_.-][a-z\d]{1,20}){0,3}|authorization|(?:api|앱|시크릿|비밀|어드민|인증|액세스|서비스|javascript) ?(?:키|토큰)|시크릿|비밀번호`;
/** What gives a name its value in code, settings, a shell or a sentence. */
const ASSIGNS = [
  String.raw`[*\x60"'\]]{0,3}(?:: ?(?:string|str))?[ \t]{0,20}(?::=|=>|\|\||\?\?|[=:](?:[ \t]{0,9}\n)?|[(|]|(?<=["'])[,>])`,
  String.raw`["']?\s{1,40}(?:android:)?value[ \t]?[=:]`,
  String.raw`(?<=키|토큰|시크릿|비밀번호)[은는]`,
  String.raw`(?<=(?:env|setx|setenv|define) \w{1,60}) `,
].join('|');
const VALUE = String.raw`(?<=["'])[^\s"'\\]{16,512}(?=["'])|(?<=(?<![?&]\w{1,40})[=:] ?)(?=\S{0,99}[!@#^&*])[\w+/=%.~!@#^&*-]{16,128}(?=\s|$)|(?:\d{8,12}:)?[\w+/=%.~-]{16,512}(?![\w+/=%.~$({[-])`;
const NAMED = new RegExp(
  String.raw`(?<![a-z])(${NAME})(?:${ASSIGNS})[ \t]{0,20}[*\x60"']{0,3}(?:(?:bearer|token)[ \t])?(${VALUE})`,
  'gi',
);

/** Most things that are called a key or a token open nothing. */
const SECRET_NAME =
  /(?:api|app|rest|admin|access|secret|private|client|service|auth|master|signing|sign|encryption|enc|aes|jwt|license|subscription|account|server|consumer|native|session)[\w. -]{0,20}?key|secret|passw|pwd|credential|token|^authorization$|[가-힣]/i;
const CONSTANT_NAME = /^[A-Z][A-Z\d_]*_KEY(?:_[A-Z\d]+)*$/;
const HARMLESS_NAME =
  /pub(?:lic|lishable)?[_.-]?key|(?:cache|primary|foreign|partition|sort|idempotency|object|s3|file|hash|lock|row|redis|site|websocket|routing)[_.-]?key|[_.-](?:id|ur[il]|path|file|name|arn|version|hint|type)$|x-amz-|hash|digest|checksum|csrf|xsrf|(?:page|next|continuation|sync)[_.-]?token/i;

export const SEQUENCE = /0123|1234|2345|3456|4567|5678|6789|abcd|bcde|cdef|a1b2|qwer|asdf|(.)\1{4}/gi;

function bitsPerSign(text: string): number {
  const counts = new Map<string, number>();
  for (const sign of text) counts.set(sign, (counts.get(sign) ?? 0) + 1);
  return [...counts.values()].reduce((sum, count) => sum - (count / text.length) * Math.log2(count / text.length), 0);
}

export const isPronounceable = (word: string) =>
  (word.match(/[aeiouy]/gi)?.length ?? 0) >= word.length / 4 && !/[^aeiouy]{5}/i.test(word);

/** Whether a machine made it up, and not a person. */
function looksRandom(value: string): boolean {
  const rest = value.replace(/^(?:[a-z]{2,8}[-_]){1,3}(?=.{16})/i, '');
  const signs = rest.replace(/[^a-z\d]/gi, '');
  const sequences = signs.match(SEQUENCE)?.length ?? 0;
  if (signs.length < 16 || sequences > 1 + signs.length / 64 || !/[a-z]/i.test(signs)) return false;
  if (/^[\da-f]+$/i.test(signs)) return signs.length >= 20 && /\d/.test(signs) && bitsPerSign(signs) > 2.8;
  const words = (rest.match(/[A-Z]?[a-z]{3,}|[A-Z]{4,}(?![a-z])/g) ?? []).filter(isPronounceable);
  const changes = signs.match(/\d+|[A-Z]?[a-z]+|[A-Z]/g)?.length ?? 0;
  return words.join('').length < signs.length * 0.6 && changes >= signs.length / 6 && bitsPerSign(signs) > 3.3;
}

/** Values that no rule knows by their shape, but that are random and are called a key. */
export function findNamedKeys(text: string): (Span & { name: string })[] {
  return [...text.matchAll(NAMED)].flatMap(({ index, 0: whole, 1: name = '', 2: typed = '' }) => {
    const value = typed.replace(/\.+$/, '');
    const isSecret = (SECRET_NAME.test(name) || CONSTANT_NAME.test(name)) && !HARMLESS_NAME.test(name);
    // A JWT is judged by its issuer. Hex of a digest's length under "password" is its hash, and a path or a variable is no key.
    const isOther =
      /^eyJ|^[a-z][a-zA-Z]{2,20}(?:\.[a-zA-Z_]\w*)+$|^[$<{#]|\$\{|:\/\/|^(?:sha\d+|md5)[-=]|^\.{0,2}\/(?:\w+\/){2}|\.[a-z]{2,5}$|^pk_/.test(
        value,
      ) ||
      text.endsWith('generated security ', index) ||
      (/passw|pwd|비밀번호/i.test(name) && /^(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{128})$/i.test(value));
    const from = index + whole.length - typed.length;
    return isSecret && !isOther && looksRandom(value) ? { name, from, to: from + value.length } : [];
  });
}

import { rememberSecret, tokenFromPaste } from './token';

/** What a person put into the sign-in box. */
export type SignInText =
  | { kind: 'address'; address: string }
  | { kind: 'code'; code: string }
  | { kind: 'token'; token: string }
  | { kind: 'sign-up-link' | 'cut-link' | 'other-link' | 'bad-address' | 'unknown' };

/** Velog's codes are longer. Masking a shorter text would mask it in every message. */
const SHORTEST_CODE = 6;
const LONGEST_TEXT = 20_000;
const ADDRESS = /^(?:mailto:|[^<>@]*<)?([^\s<>@,;:"()]{1,64}@(?:[\p{L}\p{N}-]{1,63}\.){1,9}\p{L}{2,63})>?$/iu;
const LINK =
  /(?<![\w.-])(?:www\.)?velog\.io\/(email-login|register)\/?(?:\?(?:[^\s&]*&(?:amp;)?)*?code=([\w-]{0,200}))?/i;

/** Undoes what mail programs do to a link: they break its line, quote it, and encode it into a link of their own. */
function unwrapped(text: string): string {
  const joined = text.replace(/(?<=\S)\s+(?:>\s*)*(?=[^\s>])/g, (gap, at: number) =>
    // Only a last piece that could be the rest of the code is joined to it.
    /code=[\w-]+$/.test(text.slice(0, at)) && !/^[\w-]+>?$/.test(text.slice(at + gap.length)) ? ' ' : '',
  );
  const decoded = (encoded: string) =>
    encoded.replace(/%(25|3A|2F|3F|3D|26)/gi, (escape) => decodeURIComponent(escape));
  return decoded(decoded(joined));
}

/** Tells an address, a mailed link and a cookie apart. A link is only ever read for its code. */
export function readSignInText(typed: string): SignInText {
  const text = typed
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .trim();
  if (text.length > LONGEST_TEXT) return { kind: 'unknown' };
  const isCookie = /refresh_token/i.test(text);
  const [link, page, code = ''] = (!isCookie && LINK.exec(unwrapped(text))) || [];
  if (link) {
    rememberSecret(code, SHORTEST_CODE);
    if (page?.toLowerCase() === 'register') return { kind: 'sign-up-link' };
    return code.length < SHORTEST_CODE ? { kind: 'cut-link' } : { kind: 'code', code };
  }
  const address = isCookie ? undefined : ADDRESS.exec(text)?.[1];
  if (address) return { kind: 'address', address };
  if (!isCookie && /^\W*(?:https?:|(?:www\.)?velog\.io)|[?&]code=/i.test(text))
    return {
      kind: /^\W*(?:https?:\/\/)?velog\.io\/e[\w-]*$/i.test(text) || !text.includes('//') ? 'cut-link' : 'other-link',
    };
  const token = tokenFromPaste(text);
  return token ? { kind: 'token', token } : { kind: text.includes('@') ? 'bad-address' : 'unknown' };
}

/** Whether a text can be shown as it is typed: it could be the start of an address, and of no secret. */
export const mayBeShown = (text: string) =>
  /^[^\s/:=?;]{1,32}$|^[^\s/:=?;]{1,64}@[^\s/:=?;]{0,100}\s?$/.test(text) && !/^eyJ|_token/.test(text);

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
const ADDRESS =
  /^(?:mailto:|[^<>@]*<|["'])?([^\s<>@,;:"()]{1,64}@(?:[\p{L}\p{N}-]{1,63}\.){1,9}\p{L}{2,63})[>"']?[.,;]?$/iu;
const LINK =
  /(?<![\w.-])(?:www\.)?velog\.io\/(email-login|register)\/?(?:\?(?:[^\s&]*&(?:amp;)?)*?code=([\w-]{0,200}))?/i;

/** Undoes what mail programs do to a link: they break its line, quote it, and encode it into a link of their own. */
function unwrapped(text: string): string {
  const joined = text.replace(/(?<=\S)\s+(?:>\s*)*(?=[^\s>])/g, (gap, at: number) => {
    const [before, next] = [
      /\S*$/.exec(text.slice(Math.max(0, at - 300), at))?.[0] ?? '',
      /^\S*/.exec(text.slice(at + gap.length))?.[0] ?? '',
    ];
    const code = /code=([\w-]+)$/.exec(before)?.[1];
    // A word of the mail, such as "Thanks", is no rest of a code.
    const isRest =
      /^[\w-]+>?$/.test(next) && ((code?.length ?? 0) < SHORTEST_CODE || !/^[A-Za-z][a-z]{3,}$/.test(next));
    return (code === undefined ? /\/|velog\.?$/.test(before) : isRest) ? '' : ' ';
  });
  const decoded = (encoded: string) =>
    encoded.replace(/%(25|3A|2F|3F|3D|26)/gi, (escape) => decodeURIComponent(escape));
  // A link that is pasted twice, and Proofpoint's ending.
  return decoded(decoded(joined)).replace(/https:\/\/|__;/g, ' $&');
}

/** Tells an address, a mailed link and a cookie apart. A link is only ever read for its code. */
export function readSignInText(typed: string, awaitsLink = false): SignInText {
  const text = typed
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .trim();
  if (text.length > LONGEST_TEXT) return { kind: 'unknown' };
  const isCookie = /refresh_token/i.test(text);
  // A token has dots, so this can only be the end of the link.
  const asLink = awaitsLink && /^[\w-]+$/.test(text) ? `velog.io/email-login?code=${text}` : unwrapped(text);
  const [link, page, code = ''] = (!isCookie && LINK.exec(asLink)) || [];
  if (link) {
    rememberSecret(code, SHORTEST_CODE);
    if (page?.toLowerCase() === 'register') return { kind: 'sign-up-link' };
    return code.length < SHORTEST_CODE ? { kind: 'cut-link' } : { kind: 'code', code };
  }
  const address = isCookie ? undefined : ADDRESS.exec(text)?.[1];
  if (address) return { kind: 'address', address };
  if (!isCookie && /^\W*(?:https?:|(?:www\.)?velog\.io)|[?&]code=/i.test(text))
    return {
      kind:
        /^\W*(?:https?:\/\/)?velog\.io\/e[\w-]*$/i.test(text) || !/\/\/|^velog\.io/.test(text)
          ? 'cut-link'
          : 'other-link',
    };
  const token = tokenFromPaste(text);
  return token ? { kind: 'token', token } : { kind: text.includes('@') ? 'bad-address' : 'unknown' };
}

/** Whether a text can be shown as it is typed: it could be the start of an address, and of no secret. */
export const mayBeShown = (text: string, awaitsLink = false) =>
  (/^[\w.+-]{1,64}@[^\s/:=?;]{0,100}\s?$/.test(text) || (!awaitsLink && /^[\w.+-]{1,32}$/.test(text))) &&
  !/^eyJ|_token/.test(text);

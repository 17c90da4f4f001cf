export const GRAPHQL_V3 = 'https://v3.velog.io/graphql';
/** Only v2 has comments and the order of a series, and can create or edit one. */
export const GRAPHQL_V2 = 'https://v2.velog.io/graphql';
export const UPLOAD = 'https://v3.velog.io/api/files/v3/upload';

export const SEND_MAIL = 'https://v2.velog.io/api/v2/auth/sendmail';
/** A mailed code follows it. */
export const REDEEM_CODE = 'https://v2.velog.io/api/v2/auth/code/';

export type Endpoint = typeof GRAPHQL_V3 | typeof GRAPHQL_V2 | typeof UPLOAD;

/** The only addresses that a sign-in is ever sent to. */
export const ENDPOINTS: ReadonlySet<string> = new Set([GRAPHQL_V3, GRAPHQL_V2, UPLOAD]);

// Old uploads kept their file's name, Korean, "(1)" and all.
const NAME = String.raw`(?:[\p{L}\p{N}\p{M}_%@~+,=-]|\([\w-]*\))`;
const CDN = String.raw`https://velog\.velcdn\.com(?:/${NAME}(?:${NAME}|\.)*)+(?:\?[\w=&.%-]*)?(?:#[\w-]*)?`;
const WHOLE_CDN_ADDRESS = new RegExp(`^${CDN}$`, 'u');

/** Strict enough that an address which passes can be written into Markdown or HTML as it is. */
export const isCdnAddress = (address: string) => address.length <= 2_000 && WHOLE_CDN_ADDRESS.test(address);

/** The CDN, and the hosts that served the same files before it. Only the CDN is ever contacted. */
const IMAGE_HOST = String.raw`(?:https?:)?//(?:velog\.velcdn\.com|images\.velog\.io|img\.velog\.io|media\.vlpt\.us)(?=/)`;
const AT_IMAGE_HOST = new RegExp(`^${IMAGE_HOST}`, 'i');

/** Whether an address names one of Velog's own pictures, however it is spelt. */
export const isVelogImage = (typed: string) => AT_IMAGE_HOST.test(typed);

/** Where on the CDN a picture of Velog's is, if its address names a file at all. */
export function cdnAddressOf(typed: string): string | undefined {
  if (typed.length > 2_000 || !isVelogImage(typed)) return undefined;
  const path = typed.replace(AT_IMAGE_HOST, '');
  const isMoved = !/^[^/]*\/\/velog\.velcdn\./i.test(typed);
  const secure = `https://velog.velcdn.com${isMoved ? movedPath(path) : path}`;
  const escape = (sign: string) => Buffer.from(sign).toString('hex').toUpperCase().replace(/../g, '%$&');
  const escaped = secure.replace(/(?<=^https:\/\/[^?#]{1,2000})[^\p{L}\p{N}\p{M}_%@~+,=./?#-]/gu, escape);
  return [secure, escaped, escaped.replace(/[?#].*/s, '')].find(isCdnAddress);
}

/** As Velog's page does, it encodes the name again: the CDN reads signs such as + in its own way. */
function movedPath(path: string): string {
  const file = path.replace(/\p{Cs}/gu, '\ufffd').replace(/(?<=\.\w{3,4})[?#].*/s, '');
  return file.replace(/[^/]*$/, (name) => {
    try {
      return encodeURIComponent(decodeURI(name));
    } catch {
      return encodeURIComponent(name);
    }
  });
}

// No sign that could end the address, or begin a tag, a link, an embed or another address, in Markdown or in HTML.
const SIGN = String.raw`(?:[\p{L}\p{N}\p{M}\p{So}_%@~+,=.&;?#\[-]|\](?![(\[])|!(?![\w\[])|(?<=\d):(?=\d))`;
const PART = String.raw`(?:${SIGN}|\((?:${SIGN}| ){0,100}\))`;
const SPACED_ENDING = String.raw` (?:${PART}| ){0,500}\.\w{3,4}(?:\?[\w=&]*)?`;
const AS_TYPED = `(${IMAGE_HOST}(?:/${PART}+)+)(?:${SPACED_ENDING})?`;
const WHOLE_AS_TYPED = new RegExp(`^${AS_TYPED}$`, 'iu');

/** Whether an address of one of Velog's pictures can be put back into a post as it is spelt, whoever supplies it. */
export const isSendableAsTyped = (address: string) =>
  cdnAddressOf(address) !== undefined && WHOLE_AS_TYPED.test(address);

/** Every such address in a text. Where a space may or may not end one, both readings are given. */
export const cdnAddressesIn = (text: string): string[] =>
  [...text.matchAll(new RegExp(AS_TYPED, 'giu'))].flatMap((readings) => [...new Set(readings)]);

// A slug can hold a full stop, but the last one ends a sentence.
const POST_LINK = String.raw`(?:(?:https?://)?velog\.io)?/(?:@|%40)([\w-]+)/([\p{L}\p{N}\p{M}%._-]*[\p{L}\p{N}\p{M}_-])`;

/** Where a text has the address of an upload, or of a post that `exists`. */
export function velogAddressesIn(text: string, exists: (username: string, slug: string) => boolean) {
  const posts = [...text.matchAll(new RegExp(POST_LINK, 'giu'))].filter(([, username = '', slug = '']) =>
    exists(username, decodedSlug(slug)),
  );
  const spanAt = (from: number, address: string) => ({ from, to: from + address.length });
  // A space ends an address whose file already has its ending.
  const uploads = Array.from(text.matchAll(new RegExp(AS_TYPED, 'giu')), ({ index, 0: long, 1: short = long }) =>
    spanAt(index, /\.\w{3,4}(?:[?#]\S*)?$/.test(short) ? short : long),
  );
  return [...uploads, ...posts.map(({ index, 0: address }) => spanAt(index, address))];
}

/** As long as any address that an upload by this account gets, for measuring a post before uploading. */
export const sampleUploadAddress = (username: string) =>
  `https://velog.velcdn.com/images/${username}/post/00000000-0000-0000-0000-000000000000/image.jpeg`;

export type PostName = { id: string } | { username: string; url_slug: string };

export const isUuid = (text: string) => /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);

/** Reads a post's id, its page's address or its editor's. The address is never fetched. */
export function postNamed(typed: string): PostName | undefined {
  const text = typed.trim();
  const [, path = '', query = ''] = /^(?:https?:\/\/)?(?:\w+\.)?velog\.io(\/[^?#]*)(\?[^#]*)?/i.exec(text) ?? [];
  const id = /^\/write\/?$/.test(path) ? (new URLSearchParams(query).get('id') ?? '') : text;
  if (isUuid(id)) return { id: id.toLowerCase() };
  const [, username, slug] = /^\/(?:@|%40)([^/]+)\/([^/]+)\/?$/.exec(path) ?? [];
  return username && slug ? { username: decodedSlug(username), url_slug: decodedSlug(slug) } : undefined;
}

/** Velog matches a slug as raw, composed text. A slug holds no % of its own. */
export function decodedSlug(slug: string): string {
  try {
    return decodeURIComponent(slug).normalize('NFC');
  } catch {
    return slug;
  }
}

export const blogAddress = (username: string) => `https://velog.io/@${encodeURIComponent(username)}`;

export const editorAddress = (postId: string) => `https://velog.io/write?id=${encodeURIComponent(postId)}`;

/** Korean stays readable, and takes a ninth of the characters. */
export const postAddress = (username: string, slug: string) =>
  `${blogAddress(username)}/${slug.replace(/[^\p{L}\d.-]+/gu, encodeURIComponent)}`;

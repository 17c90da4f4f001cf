export const GRAPHQL_V3 = 'https://v3.velog.io/graphql';
/** Only v2 can create a series. */
export const GRAPHQL_V2 = 'https://v2.velog.io/graphql';
export const UPLOAD = 'https://v3.velog.io/api/files/v3/upload';

export type Endpoint = typeof GRAPHQL_V3 | typeof GRAPHQL_V2 | typeof UPLOAD;

/** The only addresses that a sign-in is ever sent to. */
export const ENDPOINTS: ReadonlySet<string> = new Set([GRAPHQL_V3, GRAPHQL_V2, UPLOAD]);

/** Strict enough that an address which passes can be written into Markdown or HTML as it is. */
export const isCdnAddress = (address: string) =>
  address.length <= 500 && /^https:\/\/velog\.velcdn\.com(\/[\w%@~-][\w.%@~-]*)+$/.test(address);

/** As long as any address that an upload by this account gets, for measuring a post before uploading. */
export const sampleUploadAddress = (username: string) =>
  `https://velog.velcdn.com/images/${username}/post/00000000-0000-0000-0000-000000000000/image.jpeg`;

export const editorAddress = (postId: string) => `https://velog.io/write?id=${encodeURIComponent(postId)}`;

export const postAddress = (username: string, slug: string) =>
  `https://velog.io/@${encodeURIComponent(username)}/${encodeURIComponent(slug)}`;

import { afterEach, beforeEach } from 'vitest';
import { startFakeVelog, type FakeVelog } from '../../fake-velog';

const V3 = 'https://v3.velog.io/graphql';
export const MINUTE = 60_000;

/** A new fake for each test of the importing file, with the user alice. */
export let velog: FakeVelog;

beforeEach(async () => {
  velog = await startFakeVelog();
  velog.addUser({ username: 'alice' });
});
afterEach(() => velog.close());

export const cookieOf = (username: string) => `refresh_token=${velog.token(username)}`;

type Options = RequestInit & { cookie?: string; url?: string };

export function ask(query: string, variables = {}, { cookie = cookieOf('alice'), url = V3, ...init }: Options = {}) {
  const headers = { cookie, 'content-type': 'application/json' };
  return velog.fetch(url, { method: 'POST', headers, body: JSON.stringify({ query, variables }), ...init });
}

export const bodyOf = async (response: Promise<Response>) => (await response).json();

const DRAFT = {
  title: 'Draft',
  body: 'Text',
  tags: [],
  url_slug: 'draft',
  meta: {},
  is_markdown: true,
  is_temp: true,
  is_private: true,
};

export const write = (fields = {}, options?: Options) =>
  ask(
    'mutation($input: WritePostInput!) { writePost(input: $input) { id } }',
    { input: { ...DRAFT, ...fields } },
    options,
  );

export const edit = (fields: object) =>
  ask('mutation($input: EditPostInput!) { editPost(input: $input) { id } }', { input: { ...DRAFT, ...fields } });

export function upload(bytes = [1, 2, 3]) {
  const body = new FormData();
  body.set('type', 'post');
  body.set('image', new Blob([new Uint8Array(bytes)]), '사진.png');
  const headers = { cookie: cookieOf('alice') };
  return velog.fetch('https://v3.velog.io/api/files/v3/upload', { method: 'POST', headers, body });
}

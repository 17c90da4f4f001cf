import { expect, onTestFinished, test } from 'vitest';
import { startFakeVelog, type FakeVelog } from '../../fake-velog';
import { hasCorpus, readCorpus, recordingNames } from './corpus';
import { Placeholders } from './placeholders';

function seed(velog: FakeVelog, { users = [], series = [], posts = [] }) {
  for (const user of users) velog.addUser(user);
  for (const one of series) velog.addSeries(one);
  // All count from one instant, so that equal ages tie.
  const now = velog.now();
  for (const post of posts as Parameters<FakeVelog['addPost']>[0][]) {
    velog.addPost({ ...post, released_at: new Date(now - post.minutes_ago! * 60_000).toISOString() });
  }
}

function formOf({ fields, file }) {
  const form = new FormData();
  for (const [name, value] of Object.entries<string>(fields)) form.set(name, value);
  if (file) form.set(file.field, new Blob([new Uint8Array(file.bytes)], { type: file.type }), file.name);
  return form;
}

function send(velog: FakeVelog, request, headers: Record<string, string>) {
  const at = (path: string, init: RequestInit) => velog.fetch(`https://v3.velog.io${path}`, { headers, ...init });
  if (request.path) return at(request.path, { method: request.method });
  if (request.upload) return at('/api/files/v3/upload', { method: 'POST', body: formOf(request.upload) });
  return at('/graphql', {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/json' },
    body: request.raw ?? JSON.stringify(request.graphql),
  });
}

/** Sends a step, and describes the reply in the form of the recordings. */
async function play(velog: FakeVelog, placeholders: Placeholders, step) {
  const cookies = step.as ? { access_token: velog.token(step.as, 'access') } : placeholders.fill(step.cookies ?? {});
  const cookie = Object.entries(cookies)
    .map((pair) => pair.join('='))
    .join('; ');
  const headers = { ...placeholders.fill(step.headers), ...(cookie && { cookie }) };
  const response = await send(velog, placeholders.fill(step.request), headers);

  const text = await response.text();
  const setCookies = response.headers.getSetCookie().map((header) => placeholders.abstractCookie(header, cookies));
  const isJson = response.headers.get('content-type')?.includes('json');
  const withoutLocations = (key: string, value: unknown) => (key === 'locations' ? undefined : value);
  return {
    status: response.status,
    ...(setCookies.length > 0 && { set_cookie: setCookies }),
    ...(isJson ? { body: placeholders.abstract(JSON.parse(text, withoutLocations), step.response.body) } : { text }),
  };
}

test.skipIf(!hasCorpus)('the corpus holds recordings (needs VELOG_CORPUS)', () => {
  expect(recordingNames()).not.toEqual([]);
});

test.each(hasCorpus ? recordingNames() : [])('answers every step of %s as Velog did', async (name) => {
  const { given, steps } = readCorpus('recordings', name);
  const velog = await startFakeVelog();
  onTestFinished(() => velog.close());
  const placeholders = new Placeholders(velog);
  seed(velog, placeholders.fill(given));

  expect.assertions(steps.length);
  for (const [index, step] of steps.entries()) {
    expect(await play(velog, placeholders, step), `step ${index + 1}: ${step.note}`).toStrictEqual(step.response);
  }
});

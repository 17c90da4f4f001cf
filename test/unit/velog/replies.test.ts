import { expect, test } from 'vitest';
import { validateImage } from '../../../src/images/validate';
import { VelogClient } from '../../../src/velog/client';
import { Session } from '../../../src/velog/session';
import { png } from '../../support/pictures';

const account = { id: '1', username: 'mina' };
const TOKEN = 'a-token-that-is-no-jwt';

/** A client whose every request gets this reply, which Velog's own server would never give. */
async function clientThatHears(body: object, status: number) {
  let stored: string | undefined;
  const session = new Session({
    read: () => Promise.resolve(stored),
    write: (value) => Promise.resolve(void (stored = value)),
    clear: () => Promise.resolve(),
  });
  await session.signIn(account, { refresh: TOKEN });
  const fetch = () => Promise.resolve(Response.json(body, { status }));
  return new VelogClient(session, { fetch, log: () => undefined, sleep: () => Promise.resolve() });
}

test('an error that repeats the token is masked', async () => {
  const client = await clientThatHears({ errors: [{ message: `Bad cookie ${TOKEN}` }] }, 400);
  await expect(client.post(account, 'id')).rejects.toThrow('Bad cookie ***');
});

test('an upload must get an address on the CDN', async () => {
  const client = await clientThatHears({ path: 'https://elsewhere.invalid/a.png' }, 200);
  await expect(client.uploadImage(account, await validateImage(png()))).rejects.toMatchObject({
    kind: 'strange-reply',
  });
});

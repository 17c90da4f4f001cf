import { randomBytes } from 'node:crypto';
import { DAY, HOUR } from './clock';
import { json, type Reply } from './reply';
import type { Received } from './request';
import type { Store } from './store';
import { TOKEN_LIFE, type Tokens } from './tokens';

export function answerSendMail({ body }: Received, store: Store): Reply {
  const { email, ...others } = JSON.parse(body.toString());
  if (Object.keys(others).length > 0 || !/^[!-?A-~]+@[\w-]+(\.[\w-]+)+$/.test(email))
    return json(400, { name: 'WRONG_SCHEMA', payload: {} });
  const to = email.toLowerCase();
  const registered = store.users.some((user) => user.email === to);
  const code = randomBytes(7).toString('base64url');
  const link = `https://velog.io/${registered ? 'email-login' : 'register'}?code=${code}`;
  store.mails.push({ to, link, code, sentAt: store.clock.now(), isUsed: false });
  return json(200, { registered });
}

export function answerCode({ path }: Received, store: Store, tokens: Tokens): Reply {
  const mail = store.mails.find(({ code }) => code === path.split('/').at(-1));
  if (!mail) return { status: 404, body: 'Not Found' };
  if (mail.isUsed) return json(403, { name: 'TOKEN_ALREADY_USED' });
  if (store.clock.now() - mail.sentAt > DAY) return json(410, { name: 'EXPIRED_CODE' });
  const user = store.users.find(({ email }) => email === mail.to);
  if (!user) return json(200, { email: mail.to, register_token: 'register' });
  mail.isUsed = true;
  const issued = { access_token: tokens.issue(user, 'access', HOUR), refresh_token: tokens.issue(user, 'refresh') };
  const cookies = Object.entries(issued).flatMap(([name, token]) =>
    ['', '; Domain=.velog.io'].map(
      (domain) => `${name}=${token}; Max-Age=${(name === 'access_token' ? HOUR : TOKEN_LIFE.refresh) / 1000}${domain}`,
    ),
  );
  const reply = json(200, {
    id: user.id,
    username: user.username,
    email: user.email,
    profile: user.profile,
    tokens: issued,
  });
  return { ...reply, headers: { ...reply.headers, 'set-cookie': cookies } };
}

import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { describeSecret } from '../../../src/blog/check/secrets';
import { findCredentials } from '../../../src/markdown/credentials';
import { GITHUB_TOKEN, madeUp } from '../../support/credentials';

const foundIn = (text: string) => findCredentials(text).map(({ from, to }) => text.slice(from, to));

const SHORT = madeUp('short', 10);
const CHOSEN = ['mina', '0417', '!'].join('');
const APP_PASSWORD = madeUp('app', 16, 'abcdefghijklmnopqrstuvwxyz');
const SESSION = madeUp('session', 32, '0123456789ABCDEF');
const LOGIN = btoa(`mina:${CHOSEN}`);
const KEY = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ type: 'pkcs8', format: 'pem' });
/** Of nobody: there is no such office as 9999. */
const RESIDENT = ['930417', '1999919'].join('-');

test.for([
  ['client_secret = "§"', SHORT],
  ['request.add_header("X-Naver-Client-Secret","§")', SHORT],
  ['DB_PASS=§\nDB_NAME=shop', SHORT],
  ['  password: § # 운영', SHORT],
  ['spring.mail.password=§', APP_PASSWORD],
  ['password: §', APP_PASSWORD.match(/.{4}/g)!.join(' ')],
  ['mysqldump -h db.shop.kr -u root -p§ shop > a.sql', CHOSEN],
  ['mysql --host=db.shop.kr \\\n  --password="§"', CHOSEN],
  ['redis-cli -h cache.shop.kr -a §', CHOSEN],
  ['mongosh mongodb://db.shop.kr -u mina -p §', CHOSEN],
  ["sshpass -p '§' ssh ubuntu@3.35.10.7", CHOSEN],
  ['`curl -u mina:§ https://ci.shop.kr/job`', CHOSEN],
  ['docker login -u mina -p §', CHOSEN],
  ['GET /me HTTP/1.1\nHost: shop.kr\nCookie: a=1; JSESSIONID=§', SESSION],
  ["curl 'https://shop.kr/me' \\\n  -b 'laravel_session=§; a=1'", SESSION],
  ['Set-Cookie: NID_AUT=§; Domain=.naver.com', SESSION],
  ['https://api.telegram.org/bot§/getMe', `${madeUp('id', 10, '123456789')}:AA${madeUp('bot', 33)}`],
  ['Authorization: Basic §', LOGIN],
  ['{ "auth": "§" }', LOGIN],
  ['.dockerconfigjson: §', btoa(JSON.stringify({ auths: { 'ghcr.io': { auth: LOGIN } } }, undefined, 2))],
  [`ca.crt: ${btoa('not a key\nat all\n')}\ntls.pem: §\nb: ${btoa('nothing here either')}`, btoa(String(KEY))],
  ['echo § | base64 -d', btoa(GITHUB_TOKEN)],
  ['| 홍길동 | § |', RESIDENT],
])('the secret in %j is found, and only it', ([text, secret]) => {
  expect(foundIn(text.replace('§', secret))).toEqual([secret]);
});

test.for([
  'password: P@ssw0rd123',
  'password = "Test1234!"',
  'this.password = newPassword2',
  'secret: jwtCfgStr',
  'password: mysecretpassword',
  'password: abcd efgh ijkl mnop',
  'password: your pass word here',
  `host: localhost\npassword: ${SHORT}`,
  `mysql -u root -p${CHOSEN}`,
  `mysql -h 127.0.0.1 -u root -p${CHOSEN}`,
  'mysql -h db.shop.kr -u root -p shop_2024',
  'mysql -h db.shop.kr -u root -p$MYSQL_PW2',
  'docker login -u mina -p ${{ secrets.DOCKER_PW }}',
  'docker login -u mina --password-stdin',
  'curl -u user:password https://shop.kr',
  'curl -u mina:API_TOKEN https://shop.kr',
  `Host: localhost:8080\nCookie: JSESSIONID=${SESSION}`,
  `https://shop.kr 에서는\n\nSet-Cookie: JSESSIONID=${SESSION}; Path=/`,
  `Authorization: Basic ${btoa('Aladdin:open sesame')}`,
  `Authorization: Basic ${btoa('username:password')}`,
  `image: ${btoa(`nginx:${CHOSEN}`)}`,
  '900101-1234568',
  RESIDENT.replace(/9$/, '8'),
  RESIDENT.replace('0417', '1317'),
])('%j holds none', (text) => {
  expect(foundIn(text)).toEqual([]);
});

test('most generated secrets of ten signs are found, and not just the one above', () => {
  const secrets = Array.from({ length: 200 }, (_, seed) => madeUp(String(seed), 10));
  expect(secrets.filter((secret) => foundIn(`client-secret: ${secret}`).length > 0).length).toBeGreaterThan(170);
});

test('a message gives away no more than a third of a short secret', () => {
  expect(describeSecret({ kind: 'password', text: CHOSEN, from: 0 })).toContain('"min…"');
});

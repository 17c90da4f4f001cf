import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { request, type RequestOptions } from 'node:http';
import { text } from 'node:stream/consumers';
import { connect } from 'node:tls';
import { beforeEach, expect, test } from 'vitest';
import { cookieOf, velog } from './fixture';

let proxy: { url: string; caFile: string };

async function openTunnel(authority: string) {
  const [response, socket] = await once(request(proxy.url, { method: 'CONNECT', path: authority }).end(), 'connect');
  return { status: response.statusCode, socket };
}

/** TLS runs over the proxy's socket, so no name is ever looked up. */
async function through(host: string, options: RequestOptions = {}, body?: string, ca = [readFileSync(proxy.caFile)]) {
  const { socket } = await openTunnel(`${host}:443`);
  const createConnection = () => connect({ socket, servername: host, ca });
  const [response] = await once(
    request({ host, defaultPort: 443, createConnection, ...options }).end(body),
    'response',
  );
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}

function post(host: string, query: string) {
  const headers = { cookie: cookieOf('alice'), 'content-type': 'application/json' };
  return through(host, { method: 'POST', path: '/graphql', headers }, JSON.stringify({ query }));
}

beforeEach(async () => {
  proxy = await velog.startProxy();
  // No real name is used before the route is known to end at the fake.
  expect(await through('probe.invalid')).toMatchObject({ status: 200, text: 'fake Velog' });
});

test('listens on loopback, and keeps the probe out of the logs', () => {
  expect(new URL(proxy.url).hostname).toBe('127.0.0.1');
  expect([velog.requests, velog.refusedHosts]).toEqual([[], []]);
});

test("plays Velog's three hosts", async () => {
  const whoAmI = await post('v3.velog.io', '{ currentUser { username } }');
  expect(JSON.parse(whoAmI.text)).toEqual({ data: { currentUser: { username: 'alice' } } });
  expect(whoAmI.headers['set-cookie']).toHaveLength(2);
  await post('v2.velog.io', 'mutation { createSeries(name: "Walks", url_slug: "walks") { id } }');
  expect(velog.series).toMatchObject([{ name: 'Walks' }]);
  expect((await through('velog.velcdn.com', { path: '/missing.png' })).status).toBe(404);
  expect(velog.requests.map(({ kind }) => kind)).toEqual(['query', 'createSeries', 'cdn']);
});

test('is trusted only through its authority, whose file holds no key', async () => {
  await expect(through('probe.invalid', {}, undefined, [])).rejects.toThrow('certificate');
  expect(readFileSync(proxy.caFile, 'utf8').match(/BEGIN [A-Z ]+/g)).toEqual(['BEGIN CERTIFICATE']);
});

test('refuses and lists other hosts, other ports and plain HTTP', async () => {
  expect((await openTunnel('other.invalid:443')).status).toBe(403);
  expect((await openTunnel('probe.invalid:8443')).status).toBe(403);
  expect((await through('probe.invalid', { headers: { host: 'inner.invalid' } })).status).toBe(421);
  const plain = request(proxy.url, { path: 'http://plain.invalid/', headers: { host: 'plain.invalid' } });
  expect((await once(plain.end(), 'response'))[0].statusCode).toBe(403);
  expect(velog.refusedHosts).toEqual(['other.invalid', 'probe.invalid', 'inner.invalid', 'plain.invalid']);
  expect(velog.requests).toEqual([]);
});

test('carries faults', async () => {
  velog.fail('query', 'dropped');
  await expect(post('v3.velog.io', '{ isLogged }')).rejects.toThrow('socket hang up');
});

test('can be asked for again, and outlives a reset', async () => {
  velog.reset();
  expect(await velog.startProxy()).toEqual(proxy);
  expect((await through('probe.invalid')).status).toBe(200);
});

test('ends with the fake, hung tunnels and all', async () => {
  velog.fail('query', 'hang');
  const hung = post('v3.velog.io', '{ isLogged }').catch(() => 'cut off');
  await expect.poll(() => velog.requests, { timeout: 30_000 }).toHaveLength(1);
  await velog.close();
  expect(await hung).toBe('cut off');
  expect(existsSync(proxy.caFile)).toBe(false);
});

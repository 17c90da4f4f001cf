import { createServer } from 'node:http';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { fetchThroughProxy } from '../../../src/cli/proxy';
import { listenOnLoopback } from '../../fake-velog/loopback';

afterEach(() => void vi.unstubAllEnvs());

/** A proxy that refuses every tunnel, and a site that can be reached without it. Both are on loopback. */
async function startBoth(proxyAs: (url: string) => string, noProxy = '') {
  const tunnels: (string | undefined)[] = [];
  const refusing = createServer().on('connect', ({ headers }, socket) => {
    tunnels.push(headers['proxy-authorization']);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  const [proxy, site] = await Promise.all(
    [refusing, createServer((_, reply) => reply.end('direct'))].map(listenOnLoopback),
  );
  onTestFinished(() => proxy.close().then(() => site.close()));
  for (const name of ['https_proxy', 'no_proxy']) vi.stubEnv(name, undefined);
  vi.stubEnv('HTTPS_PROXY', proxyAs(proxy.url));
  vi.stubEnv('NO_PROXY', noProxy);
  return { tunnels, get: (url = site.url) => fetchThroughProxy()!(url), secure: site.url.replace('http:', 'https:') };
}

test('HTTPS_PROXY is used with its password, also with no scheme', async () => {
  const { tunnels, get, secure } = await startBoth((url) => url.replace('http://', 'me:secret@'));
  await expect(get(secure)).rejects.toThrow();
  expect(tunnels).toEqual([`Basic ${btoa('me:secret')}`]);
});

test('NO_PROXY goes around it', async () => {
  const { tunnels, get } = await startBoth((url) => url, 'example.invalid, 127.0.0.1');
  expect([await (await get()).text(), tunnels]).toEqual(['direct', []]);
});

test('a value that is no HTTP proxy is refused when it is needed, without being repeated', async () => {
  const { get } = await startBoth(() => 'ftp://me:secret@127.0.0.1');
  await expect(get()).rejects.toThrow(/^HTTPS_PROXY is not the address(?!.*secret)/);
});

// The way in for code that takes a `fetch`: plain HTTP, with one loopback port standing for each host.
import { createServer } from 'node:http';
import { VELOG_HOSTS } from './hosts';
import { listenOnLoopback, NO_TIMEOUTS, type Listening } from './loopback';
import type { Handler } from './site';

// Taken now, because a test may put the fake's fetch in place of the global one.
const realFetch = globalThis.fetch;

const fetchFailure = (reason: string) => new TypeError('fetch failed', { cause: new Error(reason) });

export async function startDirect(handle: Handler, refuse: (host: string) => void) {
  const servers = new Map<string, Listening>();
  for (const host of VELOG_HOSTS) {
    const server = createServer(NO_TIMEOUTS, (message, response) => handle(host, message, response));
    servers.set(`https://${host}`, await listenOnLoopback(server));
  }

  const fakeFetch: typeof fetch = async (input, init) => {
    const request = new Request(input, init);
    const { origin, hostname, pathname, search } = new URL(request.url);
    const server = servers.get(origin);
    if (!server) {
      refuse(hostname);
      throw fetchFailure(`The fake Velog does not serve ${origin}.`);
    }
    const forwarded = {
      method: request.method,
      headers: request.headers,
      body: request.body && (await request.arrayBuffer()),
      // A Request stops relaying its signal once it is garbage-collected.
      signal: init?.signal ?? (input instanceof Request ? input.signal : null),
    };
    // Left to itself, the real fetch would follow a redirect away from loopback.
    const response = await realFetch(`${server.url}${pathname}${search}`, { ...forwarded, redirect: 'manual' });
    const location = response.headers.get('location');
    if (location === null || request.redirect === 'manual') return response;
    if (request.redirect === 'error') throw fetchFailure('unexpected redirect');
    return fakeFetch(new URL(location, request.url), forwarded);
  };

  return {
    fetch: fakeFetch,
    origins: Object.fromEntries([...servers].map(([origin, { url }]) => [origin, url])),
    close: async () => {
      await Promise.all([...servers.values()].map((server) => server.close()));
    },
  };
}

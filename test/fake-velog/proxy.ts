// The way in for a real editor: a CONNECT proxy that ends TLS itself. It opens no connection of its own.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createCertificate } from './certificate';
import { PROBE_HOST, VELOG_HOSTS } from './hosts';
import { listenOnLoopback, NO_TIMEOUTS, type Listening } from './loopback';
import type { Handler } from './site';

const SERVED_HOSTS = [...VELOG_HOSTS, PROBE_HOST];

const withoutPort = (authority = '') => authority.replace(/:\d+$/, '');

export async function startProxy(
  handle: Handler,
  refuse: (host: string) => void,
): Promise<Listening & { caFile: string }> {
  const { ca, cert, key } = await createCertificate(SERVED_HOSTS);

  // This one never listens: it is handed the sockets of accepted tunnels.
  const tunnelEnd = createTlsServer({ ...NO_TIMEOUTS, cert, key }, (message, response) => {
    const host = withoutPort(message.headers.host);
    if (VELOG_HOSTS.includes(host)) handle(host, message, response);
    else if (host === PROBE_HOST) response.end('fake Velog');
    else {
      refuse(host);
      response.writeHead(421).end();
    }
  });

  // Anything but CONNECT is plain HTTP, over which nothing is served.
  const proxy = createServer(NO_TIMEOUTS, (message, response) => {
    refuse(withoutPort(message.headers.host));
    response.writeHead(403).end();
  });
  proxy.on('connect', (message, socket, head) => {
    // A client that resets its tunnel must not crash the test run.
    socket.on('error', () => socket.destroy());
    if (!SERVED_HOSTS.some((host) => message.url === `${host}:443`)) {
      refuse(withoutPort(message.url));
      socket.end('HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n');
      return;
    }
    socket.write('HTTP/1.1 200 Connection Established\r\n\r\n');
    if (head.length > 0) socket.unshift(head);
    tunnelEnd.emit('connection', socket);
  });

  const folder = await mkdtemp(path.join(tmpdir(), 'fake-velog-'));
  const caFile = path.join(folder, 'ca.pem');
  await writeFile(caFile, ca);
  const listening = await listenOnLoopback(proxy);
  return {
    url: listening.url,
    caFile,
    close: async () => {
      await listening.close();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

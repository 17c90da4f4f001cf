// The core in a process of its own, with files on disk and the fake Velog of the test that started it.
import './crash-points';
import { once } from 'node:events';
import { createBlog, systemClock, type Caller } from '../../../src/blog';
import { permissionsFrom } from '../../../src/agent/permissions';
import { Session } from '../../../src/velog/session';
import { openOnDisk } from '../disk-documents';
import { crashPoint } from './crash-points';

async function main() {
  const { storage, root, secret, origins, action, requests, isAgent } = JSON.parse(process.argv[2]);
  const session = new Session({
    read: () => Promise.resolve(secret),
    write: () => Promise.resolve(),
    clear: () => Promise.resolve(),
  });
  await session.load();
  const tell = (message: object) => new Promise((resolve) => process.send!(message, resolve));
  const hear = async () => (await once(process, 'message'))[0];
  await tell({ kind: 'ready' });
  await hear();

  const blog = createBlog({
    ...{ storage, secrets: session, clock: systemClock, log: () => undefined },
    documents: { folders: () => [root], unsaved: () => new Map(), open: (file) => Promise.resolve(openOnDisk(file)) },
    renderer: { draw: () => Promise.reject(new Error('It cannot draw.')) },
    decoder: { convert: () => Promise.reject(new Error('It cannot decode.')) },
    settings: () => ({ ...permissionsFrom(() => undefined), translate: true }),
    async fetch(input, init) {
      const { origin, pathname } = new URL(new Request(input).url);
      crashPoint();
      const response = await fetch(new URL(pathname, origins[origin]), init);
      crashPoint();
      return response;
    },
  });
  const caller: Caller = {
    ...{ isAgent, signal: new AbortController().signal, compare: () => Promise.resolve() },
    report: (progress) => void tell({ kind: 'progress', progress }),
    ask: async (question) => (await tell({ kind: 'ask', question }), (await hear()).choice),
  };
  const outcomes: unknown[] = [];
  for (const request of requests)
    outcomes.push(
      await blog[action]({ ...request, caller }).catch((error) => ({ failed: error.code ?? String(error) })),
    );
  await tell({ kind: 'done', outcomes });
  process.disconnect();
}

void main();

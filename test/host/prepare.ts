import { once } from 'node:events';
import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { startFakeVelog } from '../fake-velog';

/** What a runner hands to the suite, in a file beside it. */
export interface SuiteInput {
  token: string;
  /** A Markdown file in the workspace. */
  post: string;
  /** Answers with the number of requests that the fake has received, which only the runner's process knows. */
  requestCountUrl: string;
}

export type PreparedSuite = Awaited<ReturnType<typeof prepareSuite>>;

/** VS Code runs a suite only for an extension under development. This empty one leaves the product to its VSIX. */
const MANIFEST = { name: 'suite', publisher: 'velog-test', version: '1.0.0', engines: { vscode: '^1.96.0' } };

/** Bundles the suite, and sets up the account and the workspace that it expects. */
export async function prepareSuite(velog: Awaited<ReturnType<typeof startFakeVelog>>) {
  const root = await realpath(await mkdtemp(path.join(tmpdir(), 'velog-suite-')));
  const extension = path.join(root, 'extension');
  const suite = path.join(extension, 'suite.js');
  const workspace = path.join(root, 'blog');
  const post = path.join(workspace, 'post.md');

  await build({
    entryPoints: [fileURLToPath(new URL('suite.ts', import.meta.url))],
    outfile: suite,
    bundle: true,
    platform: 'node',
    external: ['vscode'],
  });
  await writeFile(path.join(extension, 'package.json'), JSON.stringify({ ...MANIFEST, main: './suite.js' }));
  await mkdir(workspace);
  await writeFile(post, '---\ntitle: From the extension host\n---\n\nHello.\n');

  velog.addUser({ username: 'host' });
  const counter = createServer((_request, response) => response.end(String(velog.requests.length)));
  await once(counter.listen(0, '127.0.0.1'), 'listening');
  const requestCountUrl = `http://127.0.0.1:${(counter.address() as AddressInfo).port}/`;
  const input: SuiteInput = { token: velog.token('host'), post, requestCountUrl };
  await writeFile(path.join(extension, 'input.json'), JSON.stringify(input));

  return {
    extension,
    suite,
    workspace,
    token: input.token,
    remove: async () => {
      counter.close();
      await rm(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

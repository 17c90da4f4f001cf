import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { startComputer, type RunOptions } from '../cli/harness/computer';
import { install } from '../cli/harness/install';
import { startFakeVelog } from '../fake-velog';
import { png } from '../support/pictures';

const RUNS = 11;
const PARAGRAPH = '캐시는 **빠르지만** `Cache-Control` 헤더를 [문서](https://example.com/docs)대로 써야 한다. '.repeat(
  4,
);
const BODY = `## 소제목\n\n${PARAGRAPH}\n\n- 하나\n- 둘\n\n`.repeat(14);
const DIAGRAMS = `\`\`\`velog-diagram
title: 주문 흐름
nodes: [{ id: a, title: 주문 }, { id: b, title: 결제 }, { id: c, title: 재고 }, { id: d, title: 배송 }]
edges: [{ from: a, to: b }, { from: a, to: c }, { from: b, to: d }, { from: c, to: d }]
\`\`\`

\`\`\`mermaid
flowchart LR
  A[요청] --> B{캐시} --> C[응답]
  B --> D[원본] --> C
\`\`\`
`;

async function median(work: (run: number) => unknown): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    times.push(((await work(run)) as { ms?: number } | undefined)?.ms ?? performance.now() - start);
  }
  return Math.round(times.sort((a, b) => a - b)[RUNS >> 1]);
}

/** The packed and installed program, each time as a new process. */
export async function benchCli() {
  const [installed, velog] = [await install(), await startFakeVelog()];
  velog.addUser({ username: 'mina' });
  const pc = await startComputer(velog, { VELOG_REFRESH_TOKEN: velog.token('mina') });
  const { program } = installed;
  const memory = `--require ${JSON.stringify(fileURLToPath(new URL('peak-memory.cjs', import.meta.url)))}`;
  let peak = 0;
  const run = async (args: string[], env: RunOptions['env'] = {}) => {
    const { code, stdout, stderr } = await pc.run(args, {
      program,
      env: { NODE_OPTIONS: `${pc.env.NODE_OPTIONS} ${memory}`, ...env },
    });
    if (code !== 0) throw new Error(stdout + stderr);
    peak = Math.max(peak, Number(/peak (\d+)/.exec(stderr)![1]) / 1024);
  };
  // The fake's certificate makes Node read all of its own at start-up, which no user pays for.
  const offline = { NODE_EXTRA_CA_CERTS: undefined };
  try {
    const bare = await median(() => spawnSync(process.execPath, ['-e', '0'], { env: {} }));
    const version = await median(() => spawnSync(process.execPath, [program, '--version'], { env: {} }));
    pc.files.write('a.png', png(1));
    pc.files.write('plain.md', `---\ntitle: 글\n---\n![](a.png)\n\n${BODY}`);
    const check = await median(() => run(['check', 'plain.md'], offline));
    const save = await median((count) => {
      rmSync(pc.files.at('.velog'), { recursive: true, force: true });
      pc.files.write(
        'drawn.md',
        `---\ntitle: 글 ${count}\n---\n${BODY}${DIAGRAMS.replaceAll('요청', `요청 ${count}`)}`,
      );
      velog.posts.length = 0;
      velog.advance(60_000);
      rmSync(pc.state, { recursive: true, force: true });
      return run(['save', 'drawn.md']);
    });
    if (velog.uploads.length !== 2 * RUNS) throw new Error('The diagrams were not drawn.');
    const listing = await median(async () => {
      const start = performance.now();
      const { child, seen, ended } = pc.launch([], ['mcp'], { program, env: offline });
      const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '1' } };
      for (const [id, request] of [{ method: 'initialize', params }, { method: 'tools/list' }].entries()) {
        child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, ...request })}\n`);
        while (!seen.stdout.includes(`"id":${id}}`)) await once(child.stdout, 'data');
      }
      const ms = performance.now() - start;
      child.stdin.end();
      await ended;
      return { ms };
    });

    velog.posts.length = 0;
    for (let index = 0; index < 1_000; index++)
      velog.addPost({ username: 'mina', title: `글 ${index}`, body: BODY, minutes_ago: 10 + index });
    await run(['backup', 'all']);
    velog.requests.length = 0;
    const status = await median(() => run(['status', 'all']));
    const files = readdirSync(installed.at('node_modules'), { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    const bytes = files.reduce((sum, { parentPath, name }) => sum + statSync(path.join(parentPath, name)).size, 0);
    return [
      {
        measure: '--version',
        result: `${version} ms, ${(version / bare).toFixed(2)} times node -e 0`,
        goal: '1.5 times',
      },
      { measure: 'check of one 6 kB post', result: `${check} ms`, goal: '300 ms' },
      { measure: 'save of a post with a diagram and a Mermaid fence', result: `${save} ms`, goal: '1.5 s' },
      {
        measure: 'status of 1,000 files',
        result: `${velog.requests.length / RUNS} requests, ${status} ms`,
        goal: '25 requests, 3 s',
      },
      { measure: 'From launching mcp to its tool list', result: `${listing} ms`, goal: '400 ms' },
      { measure: 'Peak memory of check, save, backup and status', result: `${Math.round(peak)} MB`, goal: '300 MB' },
      { measure: 'Installed size', result: `${Math.round(bytes / 1e6)} MB`, goal: '60 MB' },
    ];
  } finally {
    await velog.close();
    pc.remove();
    installed.remove();
  }
}

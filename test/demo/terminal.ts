// `npm run demo`: the command line on a copy of the sample blog, against the fake Velog.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { startComputer } from '../cli/harness/computer';
import { PROJECT_ROOT } from '../editor/harness/get-vsix';
import { startFakeVelog } from '../fake-velog';

const PROGRAM = process.env.VELOG_CLI ?? path.join(PROJECT_ROOT, 'dist', 'cli', 'velog-writer.cjs');

async function main() {
  const velog = await startFakeVelog();
  velog.addUser({ username: 'demo' });
  velog.addSeries({ username: 'demo', name: '산책 일기' });
  const { LANG, LC_ALL, NO_COLOR, TERM } = process.env;
  const pc = await startComputer(velog, { VELOG_REFRESH_TOKEN: velog.token('demo'), LANG, LC_ALL, NO_COLOR, TERM });
  cpSync(path.join(PROJECT_ROOT, 'test', 'sample-blog'), pc.files.root, { recursive: true });
  // Ctrl+C reaches the command that is running, and the copy is still removed.
  let isStopped = false;
  process.on('SIGINT', () => (isStopped = true));
  const run = async (command: string) => {
    if (isStopped) return;
    console.log(`\n$ velog-writer ${command}`);
    const options = { cwd: pc.files.root, env: pc.env, stdio: 'inherit' } as const;
    await once(spawn(process.execPath, [PROGRAM, ...command.split(' ')], options), 'close');
  };

  try {
    console.log('이 Velog는 내 컴퓨터에서 도는 가짜이므로, velog.io 링크를 열어도 글이 보이지 않습니다.');
    console.log('This Velog is a fake on your machine, so links to velog.io will not show its posts.');
    await run('check');
    await run('save evening-walk.md small-commits.md');
    console.log(`\n(The fake Velog now has ${velog.posts.length} drafts and ${velog.uploads.length} pictures.)`);
    for (const post of velog.posts) post.body += '\nA line that was added on the web.\n';
    console.log('(Each draft gets a line on the web.)');
    await run('status');
    await run('diff small-commits.md');
    await run('pull .');
    await run(process.stdin.isTTY ? 'publish small-commits.md' : 'publish small-commits.md --yes');
    await run('status');
  } finally {
    await velog.close();
    pc.remove();
  }
}

void main();

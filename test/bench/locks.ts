import { startChild } from '../support/processes';
import { startWriter } from '../support/writer';

/** A process is killed with its new draft on the way, so the next save has to wait out its locks and its request. */
export async function benchLocks() {
  const writer = await startWriter();
  try {
    writer.write('post.md', '# Title\n\nWords');
    const [killed, next] = [0, 1].map(() => startChild(writer, 'saveFile', [{ file: writer.at('post.md') }]));
    let started = 0;
    writer.velog.before('writePost', () => (killed.child.kill('SIGKILL'), (started = performance.now())));
    await killed.go();
    const [{ action }] = await next.go();
    if (action !== 'created' || writer.velog.posts.length !== 1) throw new Error('The draft was lost or doubled.');
    const result = `${((performance.now() - started) / 1000).toFixed(1)} s`;
    return [{ measure: 'From killing a process in the middle of a save to the end of the next', result, goal: '15 s' }];
  } finally {
    await writer.close();
  }
}

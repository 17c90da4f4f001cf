import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { plansOf, replace } from '../support/plans';
import { startWriter, type Writer } from '../support/writer';

const POSTS = 1_000;
const SECTIONS = 31;

const duration = (ms: number) => (ms < 1_000 ? `${Math.round(ms)} ms` : `${(ms / 1_000).toFixed(1)} s`);

/** Through a buffer, so that no two bodies share memory, as none that came over the network would. */
function bodyOf(index: number): string {
  const sections = Array.from(
    { length: SECTIONS },
    (_, part) =>
      `## 소제목 ${part}\n\n캐시는 **빠르지만** \`Cache-Control\` 헤더를 [문서](https://example.com/docs)대로 써야 한다. ` +
      `그렇지 않으면 낡은 응답이 나가고, ${index}번째 배포에서도 사용자는 어제의 화면을 보게 된다.\n\n`,
  );
  const link = `[다음 글](https://velog.io/@mina/p${(index + 1) % POSTS}#소제목-1)`;
  return Buffer.from(`${sections.join('')}${link} 옛 주소는 old.dev이다.\n`).toString();
}

/** The fake shares this process, so its own work is in the times, and its posts are in the memory. */
export async function benchBlog() {
  const writer = await startWriter();
  try {
    for (let index = 0; index < POSTS; index++) {
      const post = { title: `글 ${index}`, url_slug: `p${index}`, body: bodyOf(index), tags: [`태그${index % 40}`] };
      writer.velog.addPost({ username: 'mina', ...post, is_temp: index % 20 === 0, minutes_ago: 60 + index });
    }
    return [...(await searching(writer)), await checking(writer), ...(await planning(writer))];
  } finally {
    await writer.close();
  }
}

async function timed<Result>(writer: Writer, work: () => Promise<Result>) {
  writer.takeRequests();
  const started = performance.now();
  const result = await work();
  return { result, ms: performance.now() - started, requests: writer.takeRequests().length };
}

async function searching(writer: Writer) {
  const grep = (text: string) => timed(writer, () => writer.blog.grep({ text, caller: writer.caller() }));
  const first = await grep('old.dev');
  const rows = [
    {
      measure: `The first search in 1,000 posts of ${(Buffer.byteLength(bodyOf(0)) / 1_000).toFixed(1)} kB`,
      result: `${first.requests} requests, ${duration(first.ms)}`,
      goal: '25 requests',
    },
  ];
  for (const text of [' 777번째', '옛 주소', '낡은 응답']) {
    const runs: (typeof first)[] = [];
    for (let run = 0; run < 11; run++) runs.push(await grep(text));
    const { result, ms } = runs.sort((a, b) => a.ms - b.ms)[5];
    const lines = result.hits.flatMap(({ matches }) => matches).length;
    rows.push({
      measure: `A repeated search that finds ${lines} lines in ${result.hits.length} posts`,
      result: `${duration(ms)}, ${runs.reduce((sum, { requests }) => sum + requests, 0)} requests`,
      goal: '200 ms',
    });
  }
  return rows;
}

async function checking(writer: Writer) {
  await writer.restart();
  const { result, ms, requests } = await timed(writer, () => writer.blog.checkBlog({ caller: writer.caller() }));
  return {
    measure: 'Check Blog over those posts',
    result: `${requests} requests, ${duration(ms)}, ${result.findings.length} findings`,
    goal: 'none set',
  };
}

async function planning(writer: Writer) {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  await writer.restart();
  const plans = plansOf(writer);
  const made = await timed(writer, () => plans.plan(replace('old.dev', 'new.dev')));

  const memory: string[] = [];
  let [done, requests, collecting] = [0, 0, 0];
  const onEach = () => {
    // These logs are the test's, and would grow with every post.
    requests += writer.takeRequests().length;
    writer.progress.length = writer.log.length = 0;
    if (++done % 100 > 0) return;
    const started = performance.now();
    collect();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    memory.push(((heapUsed + arrayBuffers) / 1e6).toFixed(1));
    collecting += performance.now() - started;
  };
  writer.sleeps.length = 0;
  const applied = await timed(writer, () =>
    writer.blog.applyPlan({ id: made.result.id, onEach, caller: plans.caller() }),
  );
  if (!writer.velog.posts.every(({ body }) => body.includes('new.dev'))) throw new Error('The plan is not complete.');
  const pauses = writer.sleeps.reduce((sum, ms) => sum + ms, 0);
  return [
    {
      measure: 'Making a plan that changes all 1,000',
      result: `${made.requests} requests, ${duration(made.ms)}`,
      goal: '25 requests',
    },
    {
      measure: 'Applying it',
      result: `${requests + applied.requests} requests, ${duration(applied.ms - collecting)} without its ${duration(pauses)} of pauses; MB in use at every 100th post: ${memory.join(', ')}`,
      goal: 'memory flat',
    },
  ];
}

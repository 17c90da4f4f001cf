import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { backupOf } from '../support/backups';
import { png } from '../support/pictures';
import { startWriter } from '../support/writer';

const LATENCY_MS = 50;
const BODY =
  '## 소제목\n\n캐시는 **빠르지만** `Cache-Control` 헤더를 [문서](https://example.com/docs)대로 써야 한다. 그렇지 않으면 낡은 응답이 나간다.\n\n'.repeat(
    36,
  );
const PICTURE = Buffer.concat([png(), Buffer.alloc(200_000, 1)]);

export async function benchBackup() {
  const [text, pictures, large] = [await measure(1_000, 0), await measure(1_000, 2), await measure(10_000, 0)];
  const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;
  return [
    {
      measure: 'Backing up 1,000 posts of 6 kB',
      result: `${text.requests} requests, ${seconds(text.ms)}`,
      goal: '25 requests, 5 s',
    },
    {
      measure: 'The same with 2,000 images of 200 kB',
      result: `${seconds(pictures.ms)}, ${pictures.atOnce} at a time; MB in use at each quarter: ${pictures.memory.join(', ')}; a second run downloads ${pictures.again}`,
      goal: '4 at a time; memory flat; none again',
    },
    {
      measure: '10,000 posts',
      result: `${seconds(large.ms)}, ${(large.ms / text.ms).toFixed(1)} times as long`,
      goal: 'about 10 times',
    },
  ];
}

/** The fake shares this process, so its own work is in the times. */
async function measure(posts: number, imagesEach: number) {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const writer = await startWriter();
  const { velog } = writer;
  try {
    for (let index = 0; index < posts; index++) {
      const images = Array.from({ length: imagesEach }, () => `![](${velog.addImage(png())})\n`).join('');
      velog.addPost({
        username: 'mina',
        title: `글 ${index}`,
        url_slug: `p${index}`,
        body: BODY + images,
        minutes_ago: 60 + index,
      });
    }
    for (const upload of velog.uploads) upload.bytes = PICTURE;
    let [open, atOnce, downloads] = [0, 0, 0];
    const memory: number[] = [];
    const direct = velog.fetch;
    velog.fetch = async (input, init) => {
      const isDownload = init?.method === undefined;
      if (isDownload) atOnce = Math.max(atOnce, ++open);
      if (isDownload && ++downloads % 500 === 0) {
        collect();
        const { heapUsed, arrayBuffers } = process.memoryUsage();
        memory.push(Math.round((heapUsed + arrayBuffers) / 1e6));
      }
      await setTimeout(LATENCY_MS);
      return direct(input, init).finally(() => isDownload && open--);
    };
    await writer.restart();
    const backup = backupOf(writer);
    const started = performance.now();
    const { manifest } = await backup.run();
    const ms = performance.now() - started;
    if (!manifest.complete || manifest.posts.length !== posts) throw new Error('The backup is not complete.');
    const requests = writer.takeRequests().length;
    return { ms, requests, atOnce, memory, again: imagesEach > 0 ? (await backup.run()).downloaded : 0 };
  } finally {
    await writer.close();
  }
}

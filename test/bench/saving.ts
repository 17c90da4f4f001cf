import { systemClock } from '../../src/blog';
import { inspect } from '../../src/blog/check/prepare';
import { readDocument } from '../../src/blog/document/read-document';
import { openStores } from '../../src/blog/store/stores';
import { png } from '../support/pictures';
import { startWriter, type Writer } from '../support/writer';

const RUNS = 15;
const PARAGRAPH = '캐시는 **빠르지만** `Cache-Control` 헤더를 [문서](https://example.com/docs)대로 써야 한다. '.repeat(
  4,
);
const SECTION = `## 소제목\n\n${PARAGRAPH}\n\n- 하나\n- 둘\n\n\`\`\`ts\nconst a = [1, 2].map((n) => n * 2);\n\`\`\`\n\n`;

export async function benchSaving() {
  const writer = await startWriter();
  try {
    const trips: number[] = [];
    writer.write('post.md', '# Title\n\nOne');
    for (const change of [() => {}, () => writer.edit('post.md', 'One', 'Two'), () => {}]) {
      change();
      await writer.save();
      trips.push(writer.takeRequests().length);
    }
    await preparationTime(writer, 300_000, 200); // Warms up the compiler for both sizes.
    const [small, large] = [await preparationTime(writer, 30_000, 20), await preparationTime(writer, 300_000, 200)];
    return [
      {
        measure: 'Round trips to save a draft',
        result: `${trips[0]} new, ${trips[1]} edited, ${trips[2]} unchanged`,
        goal: '3 at most; 1 unchanged',
      },
      {
        measure: 'Preparing 300 kB with 200 images',
        result: `${large.toFixed(0)} ms, ${(large / small).toFixed(1)} times a tenth of it (median of ${RUNS})`,
        goal: 'about 10 times',
      },
    ];
  } finally {
    await writer.close();
  }
}

let pictures = 0;

/** All that precedes the first request: parsing, then finding, reading, hashing and validating each image. */
async function preparationTime(writer: Writer, bytes: number, images: number) {
  const sections = Math.round(bytes / images / Buffer.byteLength(SECTION));
  let text = '---\ntitle: Long\ntags: [a, b]\n---\n\n';
  for (let index = 0; index < images; index++) {
    const part = `${SECTION.repeat(sections)}![그림](img/${index}.png)\n\n`;
    text += `${part}${'a'.repeat(Math.max(0, bytes / images - Buffer.byteLength(part) - 2))}\n\n`;
  }
  const stores = openStores({ storage: { folder: writer.scratch.at('storage') }, clock: systemClock });
  const job = {
    ...stores,
    client: {},
    caller: writer.caller(),
    workspace: writer.workspace(),
    unsaved: new Map(),
  } as never;
  const times: number[] = [];
  while (times.length < RUNS) {
    // New pictures each time, since a verdict on the same bytes is remembered.
    for (let index = 0; index < images; index++) writer.write(`img/${index}.png`, png(pictures++));
    const started = performance.now();
    const document = await readDocument(job, { text, file: writer.at('a.md'), purpose: 'save' });
    const { flaws } = await inspect(job, document);
    if (flaws.length > 0) throw new Error(flaws[0].message);
    times.push(performance.now() - started);
  }
  return times.sort((a, b) => a - b)[RUNS >> 1];
}

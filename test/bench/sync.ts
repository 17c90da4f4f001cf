import { setTimeout } from 'node:timers/promises';
import { launchEditor } from '../editor/harness';
import { startWriter, type Writer } from '../support/writer';

const [POSTS, FILES] = [2_000, 5_000];
const paragraphs = (count: number, note = '') =>
  Array.from(
    { length: count },
    (_, index) => `${index}. 캐시는 **빠르지만** 헤더를 문서대로 써야 한다.${note}\n\n`,
  ).join('');

export async function benchSync() {
  const writer = await startWriter();
  try {
    await pullTime(writer, 500);
    const [small, large] = [await pullTime(writer, 500), await pullTime(writer, 5_000)];
    const result = `${large.toFixed(0)} ms, ${(large / small).toFixed(1)} times a tenth of it`;
    return [
      { measure: 'Pulling a 300 kB post, a tenth of its lines changed', result, goal: 'about 10 times' },
      ...(await view(writer)),
    ];
  } finally {
    await writer.close();
  }
}

async function pullTime(writer: Writer, count: number) {
  const name = `${writer.velog.posts.length}.md`;
  writer.write(name, paragraphs(count, ' %%why%%'));
  await writer.save(name);
  const post = writer.velog.posts.at(-1)!;
  const times: number[] = [];
  for (let round = 0; round < 5; round++) {
    post.body = post.body.replace(/0\. /g, '0. 또 ');
    writer.edit(name, '\n1. ', '\n1. 또 ');
    const started = performance.now();
    await writer.pull([], name);
    times.push(performance.now() - started);
  }
  return times.sort((a, b) => a - b)[2];
}

/** The packaged extension in the real editor, with every post in a file of 6 kB. */
async function view(writer: Writer) {
  const { velog } = writer;
  const series = velog.addSeries({ username: 'mina', name: 'Oldest' });
  const body = paragraphs(100);
  for (let index = 0; index < FILES; index++) {
    const seed = { username: 'mina', title: `Post ${index}`, url_slug: `p${index}`, body, minutes_ago: 60 + index };
    const post = index < POSTS && velog.addPost({ ...seed, series_id: index === POSTS - 1 ? series.id : null });
    writer.write(`f${index % 50}/${index}.md`, `${post ? `---\nvelog_id: ${post.id}\n---\n` : ''}${body}`);
  }
  const editor = await launchEditor({ velog, workspace: writer.root });
  try {
    await editor.signIn(velog.token('mina'));
    await setTimeout(5_000);
    writer.takeRequests();
    const row = (text: string | RegExp) => editor.page.locator('.sidebar .monaco-list-row', { hasText: text }).first();
    let started = performance.now();
    const until = (text: string | RegExp) =>
      row(text)
        .waitFor({ timeout: 120_000 })
        .then(() => Math.round(performance.now() - started));
    await editor.page.locator('.activitybar').getByRole('tab', { name: 'Velog' }).click();
    const [listed, stated] = [await until('Post 0'), await until(/Post 0.*changed/)];
    const trips = writer.takeRequests().length;

    for (const section of ['Published', 'Series']) await row(section).click();
    started = performance.now();
    await row('Oldest').click();
    const pauses: number[] = [];
    let all: number | undefined;
    void until(/Post 1999.*changed/).then((ms) => (all = ms));
    while (all === undefined) {
      const asked = performance.now();
      await editor.isDirty();
      pauses.push(performance.now() - asked);
    }
    const pages = writer.takeRequests().length;
    await setTimeout(20_000);
    pauses.sort((a, b) => a - b);
    const answered = `the editor answered in ${Math.round(pauses[pauses.length >> 1])} ms, ${Math.round(pauses.at(-1)!)} at worst`;
    return [
      {
        measure: `The view's first page, with ${POSTS} posts and ${FILES} files`,
        result: `${trips} request; listed after ${listed} ms, with states after ${stated} ms`,
        goal: '1 request',
      },
      {
        measure: 'Loading all of them, with their states',
        result: `${pages} requests, ${all} ms; ${answered}`,
        goal: 'responsive',
      },
      { measure: 'Requests in 20 idle seconds', result: String(writer.takeRequests().length), goal: '0' },
    ];
  } finally {
    await editor.close();
  }
}

// @module-tag slow
import { readdirSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect } from 'vitest';
import type { Fault } from '../../fake-velog';
import { png } from '../../support/pictures';
import { test } from '../../support/with-agent';

const FAULTS: Fault[] = ['lost-reply', 'dropped', 'empty-200', 'html', 'html-after', '500', 'pool', 'redirect', '429'];
const [ROUNDS, AT_ONCE] = [50, 20];

async function inUse() {
  await setTimeout(50);
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  const { heapUsed, external } = process.memoryUsage();
  // Node's list leaves out open files.
  const files = process.platform === 'win32' ? [] : readdirSync('/dev/fd');
  return { bytes: heapUsed + external, handles: process.getActiveResourcesInfo().length + files.length };
}

test(
  '1,000 mixed calls, 20 at a time, with every tenth request failing',
  { timeout: 600_000 },
  async ({ writer, agent }) => {
    const { velog } = writer;
    const { fetch } = velog;
    let requests = 0;
    velog.fetch = (address, init) => {
      const body = init?.body;
      const kind = typeof body === 'string' ? (/"mutation [^{]*\{ (\w+)/.exec(body)?.[1] ?? 'query') : 'upload';
      if (++requests % 10 === 0) velog.fail(kind, FAULTS[(requests / 10) % FAULTS.length]);
      return fetch(address, init);
    };
    await writer.restart();
    await agent.set({ allowPublic: true });
    const agree = () => writer.questions.at(-1)!.buttons.find((button) => /^(Publish|Update|Unpublish)$/.test(button))!;

    // As a model does, it asks for a post again until it is told that the post exists.
    const made = { Draft: 0, Public: 0 };
    const create =
      (kind: keyof typeof made, tool: string, more = {}) =>
      async () => {
        const result = await agent.send(tool, { title: `${kind} ${made[kind]}`, body: 'Words', ...more });
        if (!result.isError || result.text.includes('post.exists')) made[kind]++;
        return result;
      };
    const callsOf = (round: number) => {
      const idAt = (index: number) => velog.posts[(round * 7 + index) % velog.posts.length].id;
      const path = `${round % 12}.md`;
      return [
        create('Draft', 'create_draft'),
        create('Public', 'publish_post', { is_private: false }),
        ...Object.entries({
          save_file: [{ path }, { path }, { path: `${(round + 5) % 12}.md` }],
          update_post: [1, 2, 3].map((index) => ({ id: idAt(index), body: `Round ${round}` })),
          publish_draft: [4, 5].map((index) => ({ id: idAt(index), is_private: false })),
          unpublish_post: [{ id: idAt(6) }],
          get_post: [7, 8, 9].map((index) => ({ id: idAt(index) })),
          upload_image: [{ path: `${round % 12}.png` }],
          check_file: [{ path }],
          list_drafts: [{}],
          list_posts: [{}],
          search_posts: [{ keyword: 'Words' }],
          blog_stats: [{}],
        }).flatMap(([tool, calls]) => calls.map((args) => () => agent.send(tool, args))),
      ];
    };

    for (let index = 0; index < 12; index++) {
      writer.write(`${index}.png`, png(index));
      writer.write(`${index}.md`, `# File ${index}\n\n![](${index}.png)\n`);
    }
    const outcomes = new Map<string, number>();
    let warm = await inUse();
    for (let round = 0; round < ROUNDS; round++) {
      // The web editor's drafts bring the account to the edge of the sweep.
      const recent = velog.posts.filter(
        (post) => !post.is_private && Date.parse(post.released_at) > velog.now() - 300_000,
      );
      for (let count = round % 10 === 0 ? 9 - recent.length : 0; count > 0; count--)
        velog.addPost({ username: 'mina', title: `Web ${round} ${count}`, is_temp: true, minutes_ago: 0 });
      writer.write(`${round % 12}.md`, `${writer.read(`${round % 12}.md`)}\nMore`);
      agent.answers.splice(0, Infinity, ...Array<typeof agree>(100).fill(agree));
      const calls = callsOf(round);
      expect(calls).toHaveLength(AT_ONCE);
      for (const { text } of await Promise.all(calls.map((call) => call()))) {
        const code = /^Failed \((.*?)\)/.exec(text)?.[1] ?? 'done';
        outcomes.set(code, (outcomes.get(code) ?? 0) + 1);
      }
      velog.advance(60_000);
      for (const log of [velog.requests, writer.log, writer.questions, writer.progress]) log.length = 0;
      if (round === 14) warm = await inUse();
    }

    const titles = velog.posts.map(({ title }) => title);
    expect(titles.filter((title, index) => titles.indexOf(title) < index)).toEqual([]);
    expect([velog.sweeps, velog.refusedHosts]).toEqual([0, []]);
    expect([...outcomes.keys()]).not.toContain('unexpected');
    expect([...outcomes.keys()]).toEqual(expect.arrayContaining(['sweep.would-arm', 'write.unknown']));
    expect(outcomes.get('done')).toBeGreaterThan(500);
    const end = await inUse();
    expect(end.bytes - warm.bytes).toBeLessThan(8e6);
    expect(end.handles - warm.handles).toBeLessThan(2 * AT_ONCE);
  },
);

import type { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished } from 'vitest';
import { startAgent } from '../../support/agent';
import { png } from '../../support/pictures';
import { test } from '../../support/with-agent';
import type { Writer } from '../../support/writer';

/** Holds the next request of a kind until the test lets it go. */
function hold({ velog }: Writer, kind: string, skip = 0) {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  const reached = new Promise<void>((resolve) => velog.before(kind, () => (resolve(), released), { skip }));
  onTestFinished(release);
  return { reached, release };
}

async function impatientAgent(writer: Writer) {
  const agent = await startAgent(writer, { answerWithinMs: 300, progressEveryMs: 20 });
  onTestFinished(agent.close);
  /** Calls as a model is told to, until the answer is another than "unfinished" at some other stage. */
  const until = async (name: string, args: object, stage?: string) => {
    for (;;) {
      const { text } = await agent.send(name, args);
      if (!text.startsWith('Failed (unfinished)') || (stage && text.includes(stage))) return text;
    }
  };
  return { ...agent, until };
}

function withPictures(writer: Writer, count: number) {
  const names = Array.from({ length: count }, (_, index) => (writer.write(`${index}.png`, png(index)), `${index}.png`));
  writer.write('post.md', names.map((name) => `![](${name})\n`).join('\n'));
}

test(
  "Velog's hourly limit ends the call at once, and the next call uploads only the rest",
  { tags: ['slow'] },
  async ({ agent, writer }) => {
    withPictures(writer, 105);
    const { text } = await agent.send('save_file', { path: 'post.md' });
    expect(text).toMatch(
      /^Failed \(upload.wait\).* in 5\d minutes. Images uploaded just now: 100. Still to upload: 5.*not sent twice/,
    );
    expect(writer.velog.posts).toEqual([]);
    writer.velog.advance(Number(/(\d+) minutes/.exec(text)![1]) * 60_000);
    expect(await agent.call('save_file', { path: 'post.md' })).toMatchObject({ action: 'created' });
    expect(writer.velog.uploads).toHaveLength(105);
  },
);

test('a slow creation answers in time, and its repeat makes no second post', async ({ writer }) => {
  const agent = await impatientAgent(writer);
  const write = hold(writer, 'writePost');
  expect(await agent.until('create_draft', { title: 'A', body: 'B' }, 'Saving…')).toContain('same arguments');
  write.release();
  await expect.poll(() => writer.log.join()).toContain('Tool create_draft: done');
  const { id } = JSON.parse(await agent.until('create_draft', { body: 'B', title: 'A', tags: undefined }));
  expect(writer.velog.posts).toMatchObject([{ id }]);
  await agent.until('create_draft', { title: 'A', body: 'B' });
  expect(writer.velog.posts).toHaveLength(2);
});

test('a creation that landed after its client gave up is not made again', async ({ agent, writer }) => {
  const [write, cancel] = [hold(writer, 'writePost'), new AbortController()];
  const call = { name: 'create_draft', arguments: { title: 'A', body: 'B' } };
  const first = agent.client.callTool(call, undefined, { signal: cancel.signal });
  await write.reached;
  cancel.abort();
  await expect(first).rejects.toThrow();
  await agent.call('whoami');
  write.release();
  expect(writer.velog.posts).toMatchObject([{ id: (await agent.call(call.name, call.arguments)).id }]);
});

test.for([
  ['created', ''],
  ['updated', 'Added meanwhile'],
])(
  'a slow save says how far it is, and ends with the file as it is by then: %s',
  async ([action, added], { writer }) => {
    const agent = await impatientAgent(writer);
    withPictures(writer, 3);
    const upload = hold(writer, 'upload', 1);
    await agent.until('save_file', { path: 'post.md' }, 'Uploading image 2 of 3');
    writer.write('post.md', writer.read('post.md') + added);
    upload.release();
    await expect.poll(() => writer.log.join()).toContain('Tool save_file: done');
    expect(JSON.parse(await agent.until('save_file', { path: 'post.md' }))).toMatchObject({ action });
    expect(writer.velog.posts).toMatchObject([{ body: expect.stringContaining(added) }]);
    expect(writer.velog.uploads).toHaveLength(3);
  },
);

test('a dialog that nobody has answered is shown once, and progress keeps coming', async ({ writer }) => {
  const agent = await impatientAgent(writer);
  let click!: (button: string) => void;
  agent.answers.push(() => new Promise<string>((resolve) => (click = resolve)));
  expect(await agent.until('create_series', { name: 'S' }, 'Waiting for your answer')).toContain(
    'a question is waiting',
  );
  const progress: unknown[] = [];
  const onprogress = ({ message }: { message?: string }) => progress.push(message);
  await agent.client.callTool({ name: 'create_series', arguments: { name: 'S' } }, undefined, { onprogress });
  expect(progress).toContain('Waiting for your answer…');
  click('Create Series');
  expect(await agent.until('create_series', { name: 'S' })).toContain('"created"');
  expect(writer.questions).toHaveLength(1);
});

test('withholding a tool stops its work even when no call is waiting for it', async ({ writer }) => {
  const agent = await impatientAgent(writer);
  withPictures(writer, 3);
  const upload = hold(writer, 'upload');
  await agent.until('save_file', { path: 'post.md' }, 'Uploading image 1 of 3');
  await upload.reached;
  await agent.set({ readOnly: true });
  upload.release();
  await expect.poll(() => writer.log).toContain('Tool "save_file": tool.withheld');
  expect(writer.velog.writes().map(({ kind }) => kind)).toEqual(['upload']);
});

test('a kept result is not given once it has stopped being true', async ({ writer }) => {
  const agent = await impatientAgent(writer);
  const post = writer.velog.addPost({ username: 'mina', title: 'Live' });
  let click!: (button: string) => void;
  agent.answers.push(() => new Promise<string>((resolve) => (click = resolve)));
  await agent.until('unpublish_post', { id: post.id }, 'Waiting for your answer');
  click('Unpublish');
  await expect.poll(() => writer.log.join()).toContain('Tool unpublish_post: done');
  Object.assign(post, { is_temp: false, is_private: false });
  agent.answers.push('Unpublish');
  expect(await agent.until('unpublish_post', { id: post.id })).toContain('"draft"');
  expect([post.is_temp, writer.questions.length]).toEqual([true, 2]);
});

test('an edit that ended unseen is not made twice, whatever was written since', async ({ writer }) => {
  const agent = await impatientAgent(writer);
  const post = writer.velog.addPost({ username: 'mina', title: 'A', body: 'one', is_temp: true, is_private: true });
  const [write, args] = [hold(writer, 'editPost'), { id: post.id, edits: [{ old: 'one', new: 'one two' }] }];
  await agent.until('edit_post', args, 'Saving…');
  write.release();
  await expect.poll(() => writer.log.join()).toContain('Tool edit_post: done');
  await agent.until('create_draft', { title: 'B', body: 'B' });
  expect(await agent.until('edit_post', args)).toContain('"updated"');
  expect(post.body).toBe('one two');
});

test.for(['Cancel', 'the end of the chat'])(
  'work that is left running shows, and %s stops it',
  async (how, { writer }) => {
    const agent = await impatientAgent(writer);
    withPictures(writer, 3);
    const upload = hold(writer, 'upload');
    await agent.until('save_file', { path: 'post.md' }, 'Uploading image 1 of 3');
    await upload.reached;
    expect(agent.shown.work).toMatchObject([{ progress: expect.stringContaining('1 of 3') }]);
    if (how === 'Cancel') agent.shown.work[0].cancel();
    else await (agent.client.transport as StreamableHTTPClientTransport).terminateSession();
    upload.release();
    await expect.poll(() => writer.log.join()).toMatch(/Tool "save_file": (cancelled|declined)/);
    if (how === 'Cancel') expect(await agent.until('save_file', { path: 'post.md' })).toContain('person cancelled');
    expect(writer.velog.writes().map(({ kind }) => kind)).toEqual(['upload']);
    expect(agent.shown.work).toEqual([]);
  },
);

test('a click in the dialog of a call that was stopped says that nothing happened', async ({ agent, writer }) => {
  const [post, stop] = [writer.velog.addPost({ username: 'mina', title: 'Live' }), new AbortController()];
  agent.answers.push(async () => {
    stop.abort();
    await new Promise((resolve) => setTimeout(resolve, 500));
    return 'Unpublish';
  });
  const call = { name: 'unpublish_post', arguments: { id: post.id } };
  await expect(agent.client.callTool(call, undefined, { signal: stop.signal })).rejects.toThrow();
  await expect
    .poll(() => agent.shown.warnings, { timeout: 30_000 })
    .toEqual([expect.stringContaining('Nothing was changed')]);
  expect(writer.velog.writes()).toEqual([]);
});

import { expect } from 'vitest';
import { headlineOfPlan } from '../../../src/blog';
import { png } from '../../support/pictures';
import { plansOf } from '../../support/plans';
import { test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

const nameOf = (index: number) => `${new Date(Date.UTC(2020, 0, 1 + index)).toISOString().slice(0, 10)}-part-${index}`;

/** Each links to the next by name and to the one before by path, and the last back to the first. */
function jekyll(writer: Writer, count: number) {
  writer.write('_config.yml', 'title: Blog\n');
  const names = Array.from({ length: count }, (_, index) => `_posts/${nameOf(index)}.md`);
  for (const [index, name] of names.entries()) {
    const links = `[next]({% post_url ${nameOf((index + 1) % count)} %}) [before](./${nameOf((index + count - 1) % count)}.md#intro)`;
    writer.write(name, `---\ntitle: Part ${index}\nseries: Tour\n---\n\n## Intro\n\nText ${index}. ${links}\n`);
  }
  return names;
}

const linksOf = (body: string) => Array.from(body.matchAll(/\]\((.*?)\)/g), ([, target]) => target);

function expectLinked({ velog }: Writer, count: number) {
  const address = (index: number) => `https://velog.io/@mina/Part-${(index + count) % count}`;
  expect(velog.posts.map(({ title, body, is_private }) => [title, is_private, ...linksOf(body)])).toEqual(
    Array.from({ length: count }, (_, index) => [
      `Part ${index}`,
      false,
      address(index + 1),
      `${address(index - 1)}#intro`,
    ]),
  );
}

test(
  '60 linked Jekyll posts go out oldest first, with one dialog and no dead link',
  { tags: ['slow'], timeout: 180_000 },
  async ({ writer }) => {
    const [{ velog }, plans, names] = [writer, plansOf(writer), jekyll(writer, 60)];
    const { plan } = await plans.planFiles(names.toReversed());
    expect(velog.writes()).toEqual([]);
    const start = velog.now();
    expect(headlineOfPlan(await plans.apply(plan))).toBe('Posts changed: 60.');
    expectLinked(writer, 60);
    expect(writer.questions).toMatchObject([
      { detail: expect.stringMatching(/New: 60[^]*anyone to read: 60[^]*Tour[^]*about 55 min/) },
    ]);
    expect(writer.questions[0].detail).not.toMatch(/cannot open|look wrong/);
    expect([velog.sweeps, velog.series.length, velog.orderOf(velog.series[0])]).toEqual([
      0,
      1,
      velog.posts.map(({ title }) => title),
    ]);
    expect(Math.floor((velog.now() - start) / 300_000)).toBe(11);

    const writes = velog.writes().length;
    await plans.apply((await plans.planFiles(names)).plan, { answers: [] });
    expect(velog.writes()).toHaveLength(writes);
  },
);

test('a fresh checkout adopts posts that link to each other, and sends nothing', async ({ writer }) => {
  const plans = plansOf(writer);
  await plans.apply((await plans.planFiles(jekyll(writer, 4))).plan);
  const writes = writer.velog.writes().length;
  await writer.restart('other');
  const names = jekyll(writer, 4);
  await plans.apply((await plans.planFiles(names)).plan, { answers: [] });
  expect(writer.velog.writes()).toHaveLength(writes);
  expect(names.map((name) => /velog_id: (.*)/.exec(writer.read(name))?.[1])).toEqual(
    writer.velog.posts.map(({ id }) => id),
  );
});

test.for([0, 1, 2, 3])('after a Cancel during creation %i, it goes on to the same end', async (skip, { writer }) => {
  const [plans, stop] = [plansOf(writer), new AbortController()];
  const { plan } = await plans.planFiles(jekyll(writer, 4));
  writer.velog.before('writePost', () => stop.abort(), { skip });
  expect((await plans.apply(plan, { signal: stop.signal })).plan.isFinished).toBe(false);
  await writer.restart();
  await plans.apply((await writer.blog.unfinishedPlans())[0]);
  expectLinked(writer, 4);
});

test('the review tells new, changed, skipped, problems and uploads, and only what it shows is sent', async ({
  writer,
}) => {
  const write = (name: string, keys = '', body = 'Body') =>
    writer.write(`${name}.md`, `---\ntitle: ${name}\n${keys}\n---\n\n${body}\n`);
  for (const name of ['changed', 'same']) {
    write(name);
    await writer.publish(['Publish'], `${name}.md`);
  }
  writer.edit('changed.md', 'Body', 'Better');
  writer.write('a.png', png());
  write('new', 'date: 2020-01-02 10:00:00 +0900', '![](a.png) [d](draft.md)');
  write('older', 'date: 2020.1.1', '![](a.png)');
  write('edited');
  write('draft', 'draft: true');
  write('hidden', 'published: false');
  write('broken', '', '![](gone.png)');
  write('namesake');
  writer.velog.addPost({ username: 'mina', title: 'namesake', body: 'Typed on the web' });
  const plans = plansOf(writer);
  const names = ['changed', 'same', 'new', 'older', 'edited', 'draft', 'hidden', 'broken', 'namesake'];
  const { plan, files } = await plans.planFiles(names.map((name) => `${name}.md`));
  expect(files.map(({ kind }) => kind)).toEqual([
    ...Array(5).fill('planned'),
    'passed-over',
    'passed-over',
    'problem',
    'asks',
  ]);
  const answers = [() => (writer.edit('edited.md', 'Body', 'Never shown'), 'Apply')];
  const { items } = await plans.apply(plan, { answers });
  expect(writer.questions.at(-1)!.detail).toMatch(
    /New: 3\. Changed: 1\. Already up to date: 1\.[^]*Images to upload: 1\.[^]*cannot open \(1\): new\.md[^]*Skipped \(4\)[^]*draft: true[^]*published: false[^]*gone\.png/,
  );
  expect(writer.questions.at(-1)!.message).toBe('Publish the posts of these files?');
  expect(items.find(({ title }) => title === 'edited')!.reason).toBe('Its file has changed since the plan was made.');
  expect(writer.velog.posts.map(({ title }) => title)).toEqual(['changed', 'same', 'namesake', 'older', 'new']);
  expect([writer.velog.posts[0].body.trim(), writer.velog.posts[2].body, writer.velog.uploads.length]).toEqual([
    'Better',
    'Typed on the web',
    1,
  ]);
});

test('an unedited post that links to a new one is shown as a change, and gets the address', async ({ writer }) => {
  writer.write('a.md', '---\ntitle: A\n---\n\n[b](b.md)\n');
  writer.write('b.md', '---\ntitle: B\n---\n\nText\n');
  await writer.publish(['Publish'], 'a.md');
  const plans = plansOf(writer);
  await plans.apply((await plans.planFiles(['a.md', 'b.md'])).plan);
  expect(writer.questions.at(-1)!.detail).toContain('Public posts among them: 1.');
  expect(linksOf(writer.velog.posts[0].body)).toEqual(['https://velog.io/@mina/B']);
});

test('with nobody to ask, drafts are saved and nothing public is touched', async ({ writer }) => {
  writer.write('a.md', '---\ntitle: A\n---\n\nOne\n');
  writer.write('b.md', '---\ntitle: B\n---\n\nText\n');
  await writer.publish(['Publish'], 'a.md');
  writer.edit('a.md', 'One', 'Two');
  const { plan } = await plansOf(writer).planFiles(['a.md', 'b.md'], false);
  const { items } = await writer.blog.applyPlan({ id: plan.id, caller: { ...writer.caller(), isUnattended: true } });
  expect(items.map(({ asks }) => asks)).toEqual([true, undefined]);
  expect(writer.velog.posts.map(({ body, is_temp }) => [body.trim(), is_temp])).toEqual([
    ['One', false],
    ['Text', true],
  ]);
});

test('undo makes new posts drafts, puts old text back, and takes no word out of a file', async ({ writer }) => {
  writer.write('a.md', '---\ntitle: A\n---\n\nOne\n');
  writer.write('b.md', '---\ntitle: B\n---\n\nText\n');
  await writer.publish(['Publish'], 'a.md');
  writer.edit('a.md', 'One', 'Two');
  const plans = plansOf(writer);
  await plans.apply((await plans.planFiles(['a.md', 'b.md'])).plan);
  await plans.undo();
  expect(writer.questions.at(-1)!.detail).toMatch(/no longer open: 1[^]*stay on Velog, as drafts: 1/);
  expect(writer.velog.posts.map(({ body, is_temp }) => [body.trim(), is_temp])).toEqual([
    ['One', false],
    ['Text', true],
  ]);
  expect([writer.read('a.md'), (await writer.blog.syncStatus(writer.asTyped('a.md')))!.state]).toEqual([
    expect.stringContaining('Two'),
    'changed-here',
  ]);
});

test.for(['옛 본문\n\n둘째 줄', '\n옛 본문\r\n\r\n둘째 줄  \r\n\r\n', '옛 본문\n\n둘째 줄'.normalize('NFD')])(
  'a post that was typed on Velog is adopted with no question and no write: %j',
  async (body, { writer }) => {
    const { id } = writer.velog.addPost({ username: 'mina', title: 'Old', body });
    writer.write('old.md', '---\ntitle: Old\n---\n\n옛 본문\n\n둘째 줄\n');
    const plans = plansOf(writer);
    for (let run = 0; run < 2; run++) await plans.apply((await plans.planFiles(['old.md'])).plan, { answers: [] });
    expect([writer.velog.writes(), writer.read('old.md')]).toEqual([[], expect.stringContaining(id)]);
  },
);

test('a copy, a page and a post that is dated ahead are passed over and named', async ({ writer }) => {
  const files = {
    'second copy.md': 'title: Second',
    'second.md': 'title: Second',
    '_index.md': 'title: Posts',
    'about.md': 'title: About\nlayout: page',
    'later.md': 'title: Later\ndate: 2999-01-01',
  };
  for (const [name, keys] of Object.entries(files)) writer.write(name, `---\n${keys}\n---\n\nText\n`);
  const plans = plansOf(writer);
  await plans.apply((await plans.planFiles(Object.keys(files))).plan);
  expect([writer.velog.posts.map(({ url_slug }) => url_slug), writer.read('second.md')]).toEqual([
    ['Second'],
    expect.stringContaining('velog_id'),
  ]);
  expect(writer.questions[0]).toMatchObject({
    detail: expect.stringMatching(
      /later\.md: Its date[^]*copy of second\.md[^]*_index\.md: It is a page[^]*about\.md: It is a page/,
    ),
  });
});

test('the review marks the pictures and links that get their addresses later', async ({ writer }) => {
  writer.write('a.png', png());
  writer.write('a.md', '---\ntitle: A\n---\n\n![](a.png) [b](b.md)\n');
  writer.write('b.md', '---\ntitle: B\n---\n\nText\n');
  const plans = plansOf(writer);
  const { plan } = await plans.planFiles(['a.md', 'b.md']);
  const { review } = await writer.blog.readPlan({ id: plan.id, caller: plans.caller() });
  expect((await review.posts[0].texts()).after).toMatch(/!\[\]\(‹to be uploaded›\)[^]*as the posts go out: b\.md›/);
});

test.for([false, true])(
  'leaving out a linked post names the dead link (it is a draft: %s)',
  async (isSaved, { writer }) => {
    writer.write('a.md', '---\ntitle: A\n---\n\n[b](b.md)\n');
    writer.write('b.md', '---\ntitle: B\n---\n\nText\n');
    const plans = plansOf(writer);
    if (isSaved) await plans.apply((await plans.planFiles(['b.md'], false)).plan);
    await plans.apply((await plans.planFiles(['a.md', 'b.md'])).plan, {
      answers: ['Review…', 'Apply'],
      leaveOut: ['B'],
    });
    const [before, after] = writer.questions.slice(-2).map(({ detail }) => detail);
    expect(before).not.toContain('will be dead');
    expect(after).toContain('will be dead (1): a.md');
    expect(after).not.toContain('get their addresses');
  },
);

test("a site's own addresses lead to the posts, with no warning on the way and one series", async ({ writer }) => {
  writer.write('hugo.toml', '');
  const files = {
    'content/posts/2020-1-3-one.md': 'title: One\nseries: Go\n---\n\n[a](../two/) [b](/posts/three/)',
    'content/posts/two.md': 'title: Two\ndate: 2020-02-01\nseries: go\n---\n\nText',
    'content/posts/three/index.md': 'title: Three\ndate: 2020-03-01\n---\n\n[a](../two/)',
  };
  for (const [name, text] of Object.entries(files)) writer.write(name, `---\n${text}\n`);
  const [plans, warnings] = [plansOf(writer), [] as string[]];
  await writer.blog.applyPlan({
    id: (await plans.planFiles(Object.keys(files))).plan.id,
    caller: plans.caller(),
    onEach: (item) => warnings.push(...(item.warnings ?? [])),
  });
  const [two, three] = ['Two', 'Three'].map((slug) => `https://velog.io/@mina/${slug}`);
  expect(writer.velog.posts.map(({ body }) => linksOf(body))).toEqual([[two, three], [], [two]]);
  expect([warnings, writer.questions[0].detail]).toEqual([[], expect.stringMatching(/anyone can see: Go\n/)]);
});

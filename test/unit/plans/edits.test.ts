// @module-tag slow
import { readdirSync } from 'node:fs';
import { describe, expect } from 'vitest';
import { Declined, headlineOfPlan } from '../../../src/blog';
import { AWS_KEY_ID as KEY } from '../../support/credentials';
import { plansOf, replace, retag } from '../../support/plans';
import { post, problemOf, test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

function seed({ velog }: Writer) {
  const add = (title: string, more = {}) =>
    velog.addPost({ username: 'mina', title, body: `${title} on old.dev`, tags: ['js'], ...more });
  return [
    add('Public', {
      minutes_ago: 90,
      tags: ['js', 'web'],
      meta: { short_description: 'About', other: 1 },
      thumbnail: 'https://a.dev/t.png',
    }),
    add('Private', { minutes_ago: 80, is_private: true, tags: ['JavaScript', 'js'] }),
    add('Draft', { minutes_ago: 70, is_temp: true, is_private: true }),
    add('Other', { minutes_ago: 60, tags: ['go'], body: 'Nothing' }),
  ];
}

const stored = ({ velog }: Writer) =>
  velog.posts.map((each) => ({ ...structuredClone(each), tags: each.tags.toSorted(), updated_at: '' }));
const bodies = ({ velog }: Writer) => velog.posts.map(({ body }) => body);

test('a tag is renamed and merged in drafts too, after one dialog, and nothing else changes', async ({ writer }) => {
  seed(writer);
  const [plans, before] = [plansOf(writer), stored(writer)];
  const plan = await plans.plan(retag('#JS', 'JavaScript'));
  expect(writer.velog.writes()).toEqual([]);
  const applied = await plans.apply(plan);
  const tags = [['JavaScript', 'web'], ['JavaScript'], ['JavaScript'], ['go']];
  expect(stored(writer)).toEqual(before.map((each, index) => ({ ...each, tags: tags[index] })));
  expect(writer.questions).toMatchObject([
    {
      buttons: ['Review…', 'Apply'],
      detail: expect.stringMatching(/change: 3\.\nPublic posts among them: 1\.[^]*@mina/),
    },
  ]);
  expect(headlineOfPlan(applied)).toBe('Posts changed: 3.');

  await plans.undo();
  expect(stored(writer)).toEqual(before);
  expect(writer.questions[1].detail).not.toContain('Undo cannot');
  expect((await problemOf(writer.blog.lastChange())).code).toBe('plan.missing');
});

test('Velog gets just the text that was shown, untranslated, with its own line ends', async ({ writer }) => {
  const body = `한.글 ${'한.글'.normalize('NFD')} 한x글\r\n<!-- kept --> %%kept%% [^1] ![](gone.png)\r\n\r\n\`\`\`mermaid\r\npie\r\n\`\`\`\r\n`;
  const added = writer.velog.addPost({ username: 'mina', title: '한.글', body });
  const plans = plansOf(writer);
  const plan = await plans.plan(replace('한.글', '$& $1'));
  await plans.apply(plan);
  expect([added.title, added.body]).toEqual(['한.글', `$& $1 $& $1${body.slice(body.indexOf(' 한x'))}`]);
  expect((await plans.reviews[0].posts[0].texts()).after.endsWith(added.body)).toBe(true);
  expect(writer.questions[0].detail).toContain('title or description, where it stays: 1.');
});

test("the dialog says when a replacement reaches into pictures' addresses", async ({ writer }) => {
  const body =
    'An image, a photo\r\n\r\n![photo](https://a.io/image.png) <img src="https://a.io/image/b.png"> `![](image.png)`';
  writer.velog.addPost({ username: 'mina', title: 'A', body });
  await plansOf(writer).change(replace('photo', 'picture'));
  await plansOf(writer).change(replace('image', 'picture'));
  expect(writer.questions.map(({ detail }) => /may no longer show: (\d)/.exec(detail)?.[1])).toEqual([undefined, '2']);
});

test('a word stays in the address of an upload or a post, unless it is given as an address', async ({ writer }) => {
  const { velog } = writer;
  velog.addPost({ username: 'mina', title: 'Other', body: 'Other', url_slug: '첫-image' });
  const bare = 'https://velog.velcdn.com/a.png';
  const working = [
    '![](https://velog.velcdn.com/images/mina/post/1/image.png)',
    '<img src="https://images.velog.io/images/mina/post/2/old image.png">',
    '[a](https://velog.io/@mina/첫-image#top) [b](/@mina/%EC%B2%AB-image) velog.io/@mina/첫-image.',
  ].join('\r\n');
  const added = velog.addPost({
    username: 'mina',
    title: 'A',
    body: `image ${working} /@mina/gone-image ${bare} image a.png`,
  });
  const plans = plansOf(writer);
  await plans.change(replace('image', 'photo'));
  expect(added.body).toBe(`photo ${working} /@mina/gone-photo ${bare} photo a.png`);
  expect(writer.questions[0].detail).toContain('where it stays: 8.');
  expect(writer.questions[0].detail).not.toContain('may no longer show');
  expect((await plans.change(replace('image', 'photo'))).items).toEqual([]);

  await plans.change(replace('/1/image.png', '/3/image.png'));
  expect(added.body).toContain('/post/3/image.png');
});

test('a place that already has the new text is not changed again', async ({ writer }) => {
  const added = writer.velog.addPost({ username: 'mina', title: 'A', body: 'React, React.js and Preact React' });
  await plansOf(writer).change(replace('React', 'React.js'));
  expect(added.body).toBe('React.js, React.js and Preact React.js');
  expect(writer.questions[0].detail).toContain('already have the new text, and stay: 1.');
  expect((await plansOf(writer).change(replace('React', 'React.js'))).items).toEqual([]);
});

test('an empty text chooses no posts', async ({ writer }) => {
  seed(writer);
  const planned = async () => plansOf(writer).plan(retag('js', 'ts'), { contains: '' });
  expect((await problemOf(planned())).message).toContain('is empty');
});

test('a replacement takes no part of a decomposed syllable', async ({ writer }) => {
  const added = writer.velog.addPost({ username: 'mina', title: 'A', body: '하 한'.normalize('NFD') });
  await plansOf(writer).change(replace('하', 'x'));
  expect(added.body.normalize('NFC')).toBe('x 한');
});

test.for([
  [{ tag: 'WEB' }, ['Public']],
  [{ contains: 'DRAFT ON' }, ['Draft']],
  [{ series: 'notes' }, ['Private']],
  [{ visibility: ['draft', 'private'] }, ['Private', 'Draft']],
  [{ tag: 'js', contains: 'p' }, ['Public', 'Private']],
] as const)('%j chooses its posts', async ([where, titles], { writer }) => {
  seed(writer)[1].series_id = writer.velog.addSeries({ username: 'mina', name: 'Notes' }).id;
  const { items } = await plansOf(writer).change(replace('old', 'new'), where);
  expect(items.map(({ title }) => title)).toEqual(titles);
});

test('a no sends nothing, and a post that is left out is neither counted nor changed', async ({ writer }) => {
  const [first] = seed(writer);
  const plans = plansOf(writer);
  const plan = await plans.plan(replace('old', 'new'));
  await expect(plans.apply(plan, { answers: [undefined] })).rejects.toThrow(Declined);
  expect(writer.velog.writes()).toEqual([]);
  await plans.apply(plan, { answers: ['Review…', 'Apply'], leaveOut: ['Public'] });
  expect(writer.questions.at(-1)!.detail).toMatch(/change: 2\.\nNone of them is public/);
  expect([first.body, writer.velog.writes().length]).toEqual(['Public on old.dev', 2]);
});

test.for([
  ['its text', { body: 'Typed on the web, old' }],
  ['who can see it', { is_private: false }],
  ['its state', { is_temp: true }],
] as const)('a post is skipped and named when %s has changed since the plan', async ([, change], { writer }) => {
  const [, second] = seed(writer);
  const plans = plansOf(writer);
  const answers = [() => (Object.assign(second, change), 'Apply')];
  const { items } = await plans.change(replace('old', 'new'), {}, { answers });
  expect(items.map(({ title, status }) => `${title} ${status}`)).toEqual([
    'Public done',
    'Private skipped',
    'Draft done',
  ]);
  expect([items[1].reason, second.body]).toEqual([
    'It has changed on Velog since the plan was made.',
    expect.stringContaining('old'),
  ]);
});

test('undo leaves a post that has changed since, and names it', async ({ writer }) => {
  const [first] = seed(writer);
  const plans = plansOf(writer);
  await plans.change(replace('old', 'new'));
  first.body += ' and more';
  await plans.undo();
  expect(bodies(writer)).toEqual(['Public on new.dev and more', 'Private on old.dev', 'Draft on old.dev', 'Nothing']);
  expect(writer.questions[1].detail).toContain('Public: It has changed on Velog since the plan ran.');
});

test('a second undo takes back the change before', async ({ writer }) => {
  seed(writer);
  const [plans, before] = [plansOf(writer), stored(writer)];
  await plans.change(replace('old', 'new'));
  await plans.change(retag('js', 'ts'));
  await plans.change(replace('absent', 'x'), {}, { answers: [] });
  await plans.undo();
  await plans.undo();
  expect(stored(writer)).toEqual(before);
});

test('a post whose address would die, or that would be emptied, is not in the plan', async ({ writer }) => {
  writer.velog.addPost({ username: 'mina', title: 'Old', url_slug: 'my_old_post', body: 'a old' });
  writer.velog.addPost({ username: 'mina', title: 'Short', body: 'old' });
  const { items } = await plansOf(writer).change(replace('old', ''), {}, { answers: [] });
  expect(items.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('will stop working'),
    expect.stringContaining('no text at all'),
  ]);
  expect(writer.velog.writes()).toEqual([]);
});

test.for([
  [retag('js', 'JS'), 'one tag'],
  [retag('js', ' '), 'Name one tag'],
  [replace('', 'x'), 'Give a text'],
  [replace('old', KEY), 'credential'],
  [{ kind: 'series', series: 'New', mayCreate: true }, 'Choose the posts'],
] as const)('%j is refused before anything is read', async ([edit, words], { writer }) => {
  expect((await problemOf(plansOf(writer).plan(edit))).message).toContain(words);
  expect(writer.takeRequests()).toEqual([]);
});

test('a credential can be taken out, is not shown in the dialog, and no undo sends it again', async ({ writer }) => {
  const added = writer.velog.addPost({ username: 'mina', title: 'A', body: `key ${KEY}` });
  const plans = plansOf(writer);
  await plans.change(replace(KEY, 'YOUR_KEY'));
  expect(JSON.stringify(writer.questions)).not.toContain(KEY.slice(0, 7));
  const { items } = await plans.undo();
  expect([added.body, items[0].reason]).toEqual(['key YOUR_KEY', expect.stringContaining('credential')]);
});

test("no more than a third of a short password is in a plan's title", async ({ writer }) => {
  const plan = await plansOf(writer).plan(replace('password: k9Xw2qLm', 'x'));
  expect(plan.title).toBe('Replace "password: k9…" with "x"');
});

test('no plan is made from a list that is not whole', async ({ writer }) => {
  seed(writer);
  writer.velog.fail('query', '400', { skip: 2 });
  expect((await problemOf(plansOf(writer).plan(retag('js', 'ts')))).code).toBe('plan.incomplete');
});

test('it waits while any save would set off the sweep', async ({ writer }) => {
  for (let index = 0; index < 10; index++)
    writer.velog.addPost({ username: 'mina', title: `P${index}`, tags: ['js'], minutes_ago: 1 });
  await plansOf(writer).change(retag('js', 'ts'));
  expect([writer.velog.sweeps, writer.velog.writes().length]).toEqual([0, 10]);
  expect(writer.progress.join()).toMatch(/1 of 10: P0 · Waiting 4:0\d/);
});

describe('an interrupted plan', () => {
  test('stops at Cancel, and the same request goes on with it after a restart', async ({ writer }) => {
    seed(writer);
    const [plans, stop, before] = [plansOf(writer), new AbortController(), stored(writer)];
    writer.velog.before('editPost', () => stop.abort());
    const first = await plans.change(replace('old', 'old and new'), {}, { signal: stop.signal });
    expect(headlineOfPlan(first)).toBe('Posts changed: 1. Still to do: 2.');
    await writer.restart();
    const second = await plans.change(replace('old', 'old and new'));
    expect([second.plan.id, writer.velog.writes().length]).toEqual([first.plan.id, 3]);
    expect(writer.questions[1].detail).toContain('Changed before it was interrupted: 1.');
    await plans.undo();
    expect(stored(writer)).toEqual(before);
  });

  test.for(['lost-reply', 'dropped', 'half-applied', 'html-after', '500', '429'] as const)(
    'is finished after %s',
    async (fault, { writer }) => {
      seed(writer);
      const [plans, before] = [plansOf(writer), stored(writer)];
      writer.velog.fail('editPost', fault, { skip: 1 });
      const { plan } = await plans.change(retag('js', 'ts'));
      const { items } = await plans.apply(plan);
      expect(items.map(({ status, isChanged }) => [status, isChanged])).toEqual(Array(3).fill(['done', true]));
      await plans.undo();
      expect(stored(writer)).toEqual(before);
    },
  );

  test('gives up on a Velog that is down', async ({ writer }) => {
    for (let index = 0; index < 9; index++)
      writer.velog.addPost({ username: 'mina', title: `P${index}`, tags: ['js'] });
    writer.velog.fail('editPost', '500', { times: 99 });
    const applied = await plansOf(writer).change(retag('js', 'ts'));
    expect([writer.velog.writes().length, headlineOfPlan(applied)]).toEqual([3, 'Posts changed: 0. Still to do: 9.']);
  });
});

describe("a post's file", () => {
  const stateOf = async (writer: Writer) => (await writer.blog.syncStatus(writer.asTyped()))!.state;

  test('follows the change and its undo, and keeps what is private', async ({ writer }) => {
    writer.write('post.md', post('tags: [js, web]', 'See old.dev[^1] %%old note%%\n\nEnd\n\n[^1]: Note'));
    await writer.publish(['Publish']);
    const [plans, before] = [plansOf(writer), writer.read('post.md')];
    await plans.change(retag('js', 'ts'));
    await plans.change(replace('old.dev', 'new.dev'));
    expect(writer.read('post.md')).toMatch(/tags: \["ts", "web"\][^]*See new\.dev\[\^1\] %%old note%%/);
    expect([await stateOf(writer), (await writer.save()).action]).toEqual(['in-sync', 'unchanged']);
    await plans.undo();
    await plans.undo();
    const lines = (text: string) => text.replaceAll('"', '').replace(/velog_rev.*/, '');
    expect([lines(writer.read('post.md')), await stateOf(writer)]).toEqual([lines(before), 'in-sync']);
  });

  test('keeps its unsent words, which are not sent, and gets no conflict', async ({ writer }) => {
    writer.write('post.md', post('', 'One old\n\nTwo\n\nThree'));
    await writer.save();
    const plans = plansOf(writer);
    writer.edit('post.md', 'Three', 'Three, unsent');
    await plans.change(replace('old', 'new'));
    expect([writer.read('post.md'), bodies(writer)[0]]).toEqual([
      expect.stringMatching(/One new[^]*unsent/),
      expect.not.stringContaining('unsent'),
    ]);
    writer.edit('post.md', 'One new', 'One of mine');
    const before = writer.read('post.md');
    const { items } = await plans.change(replace('new', 'newer'));
    expect([writer.read('post.md'), items[0].warnings]).toEqual([
      before,
      [expect.stringContaining('post.md) was left as it is')],
    ]);
  });
});

test('posts join a new series oldest first, and an undo puts them back where they stood', async ({ writer }) => {
  const { velog } = writer;
  const old = velog.addSeries({ username: 'mina', name: 'Old' });
  for (const each of seed(writer)) each.series_id = old.id;
  velog.reorder(old, ['Draft', 'Other', 'Public', 'Private']);
  const plans = plansOf(writer);
  await plans.change({ kind: 'series', series: 'New', mayCreate: true }, { tag: 'js' });
  expect([velog.series.length, velog.orderOf(velog.series[1])]).toEqual([2, ['Public', 'Private', 'Draft']]);
  expect(writer.questions).toMatchObject([{ detail: expect.stringContaining('anyone can see: New') }]);
  await plans.undo();
  expect(velog.orderOf(old)).toEqual(['Draft', 'Other', 'Public', 'Private']);
});

test("another account can neither see nor apply a plan, and unused plans push out no one's undo", async ({
  writer,
}) => {
  seed(writer);
  const plans = plansOf(writer);
  const { plan } = await plans.change(retag('js', 'ts'));
  for (let index = 0; index < 25; index++) await plans.plan(retag('ts', `t${index}`));
  expect(readdirSync(writer.scratch.at('storage/plans')).filter((name) => name.endsWith('.json'))).toHaveLength(21);
  expect((await writer.blog.lastChange()).id).toBe(plan.id);
  writer.velog.addUser({ username: 'joon' });
  await writer.blog.signIn(writer.velog.token('joon'));
  expect((await problemOf(plans.apply(plan))).code).toBe('plan.missing');
  expect((await problemOf(writer.blog.lastChange())).code).toBe('plan.missing');
});

test('a plan over 1,000 posts takes at most 25 requests to make', async ({ writer }) => {
  for (let index = 0; index < 1_000; index++)
    writer.velog.addPost({ username: 'mina', title: `P${index}`, url_slug: `p${index}`, tags: ['js'] });
  const { id } = await plansOf(writer).plan(retag('js', 'ts'));
  expect(writer.takeRequests().length).toBeLessThanOrEqual(25);
  expect((await writer.blog.readPlan({ id, caller: writer.caller() })).items).toHaveLength(1_000);
});

test.for([
  '[[b|스프링 입문]] 참고.',
  '먼저 [스프링 링크]({% post_url 2020-01-01-c %}) 글을 읽으세요.',
  '앞 ==스프링== 뒤, 그리고 [[b|입문 스프링]]',
])('replacing words inside the writer’s own syntax keeps it, and so does undo: %s', async (line, { writer }) => {
  writer.write('_config.yml', 'title: Blog\n');
  for (const name of ['b.md', '_posts/2020-01-01-c.md']) writer.write(name, `---\ntitle: ${name}\n---\n\nText\n`);
  writer.write('a.md', `---\ntitle: A\n---\n\n${line}\n`);
  await writer.save('a.md');
  const plans = plansOf(writer);
  await plans.change(replace('스프링', 'Spring'));
  expect(writer.read('a.md')).toContain(`\n${line.replaceAll('스프링', 'Spring')}\n`);
  await plans.undo();
  expect(writer.read('a.md')).toContain(`\n${line}\n`);
});

test('a file whose link could not follow a replacement is left as it is, with a warning', async ({ writer }) => {
  writer.write('스프링.md', '---\ntitle: B\n---\n\nText\n');
  writer.write('a.md', '---\ntitle: A\n---\n\n먼저 [[스프링]] 참고.\n');
  await writer.save('a.md');
  const { items } = await plansOf(writer).change(replace('스프링', 'Spring'));
  expect(writer.read('a.md')).toContain('먼저 [[스프링]] 참고.');
  expect(items[0].warnings).toEqual([expect.stringContaining('was left as it is')]);
});

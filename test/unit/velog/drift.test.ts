import { expect } from 'vitest';
import { OPERATIONS } from '../../../src/velog/catalogue';
import { parseDocument, printDocument } from '../../../src/velog/selections';
import { backupOf } from '../../support/backups';
import { test } from '../../support/with-agent';
import { post, problemOf } from '../../support/with-writer';

test('every document is read whole', () => {
  const bare = (text: string) => text.replaceAll(' ', '');
  for (const { document } of OPERATIONS) {
    const { head, selections } = parseDocument(document);
    expect(bare(printDocument(head, selections))).toBe(bare(document));
  }
});

const OPTIONAL = [
  'User.is_trusted',
  'Post.views',
  'Post.comments_count',
  'Post.short_description',
  'Series.posts_count',
];

test.for(
  OPTIONAL.flatMap(
    (field) =>
      [
        [field, true],
        [field, false],
      ] as const,
  ),
)('without %s all goes on (the schema can be read: %s)', async ([field, hasSchema], { writer, agent }) => {
  writer.velog.retire(field);
  if (!hasSchema) writer.velog.hideSchema();
  await writer.blog.signIn(writer.velog.token('mina'));
  writer.write('post.md', post('description: 설명'));
  const { id } = (await writer.publish(['Publish'])).post;
  expect(writer.questions[0].detail).not.toContain('spam');
  writer.edit('post.md', 'Body', 'More');
  await writer.save('post.md', { answers: ['Update'] });
  expect(writer.velog.posts).toMatchObject([{ body: 'More\n', meta: { short_description: '설명' } }]);
  expect(await agent.call('get_post', { id })).toMatchObject({ body: 'More\n' });
  await agent.call('list_series', {});
  writer.takeRequests();
  await agent.call('get_post', { id });
  expect(writer.takeRequests()).toEqual(['query']);
});

test('a count that is gone is not taken for none', async ({ writer, agent }) => {
  const { id } = writer.velog.addPost({ username: 'mina', title: 'T', body: 'B', views: 500, likes: 7 });
  await backupOf(writer).run();
  writer.velog.hideSchema();
  for (const field of ['Post.views', 'UserTags.posts_count']) writer.velog.retire(field);
  expect((await backupOf(writer).run()).manifest).toMatchObject({ complete: true, posts: [{ views: 500, likes: 7 }] });
  expect(await agent.call('get_post', { id })).toMatchObject({ views: null, likes: 7 });
  expect(await agent.call('blog_stats', {})).toMatchObject({ complete: false });
});

test('passing failures drop no field', async ({ writer }) => {
  writer.user.is_trusted = false;
  writer.velog.fail('query', 'empty-200', { times: 4 });
  writer.velog.fail('query', 'empty-200', { times: 1, skip: 6 });
  writer.write('post.md', post());
  await writer.publish(['Publish']);
  expect(writer.questions[0].detail).toContain('spam');
});

test('a field that has become an object is named, or done without', async ({ writer }) => {
  writer.velog.changeType('User', (fields) => fields.replace('is_trusted: Boolean!', 'is_trusted: Tag'));
  writer.write('post.md', post());
  await writer.save();
  writer.velog.changeType('Post', (fields) => fields.replace('[String!]!', '[Tag!]!'));
  expect((await problemOf(writer.save())).message).toMatch(/has changed.*Post.tags/);
});

const NEEDED = ['is_private', 'is_temp', 'user', 'tags', 'series', 'thumbnail', 'meta', 'released_at'].map(
  (name) => `Post.${name}`,
);

test.for([...NEEDED, 'Query.currentUser', 'GetPostsInput.temp_only'])(
  'without %s nothing is written',
  async (field, { writer }) => {
    writer.write('post.md', post());
    await writer.save();
    writer.velog.retire(field);
    writer.edit('post.md', 'Body', 'More');
    writer.takeRequests();
    const { code, message } = await problemOf(writer.save());
    expect([code, writer.velog.writes()]).toEqual(['velog.changed', []]);
    expect(message).toMatch(new RegExp(`API has changed.*${field}.*Check Connection`));
  },
);

test('a post can be read without its series, and still not be saved', async ({ writer, agent }) => {
  const { id } = writer.velog.addPost({ username: 'mina', title: 'T', body: 'B', is_temp: true });
  writer.velog.retire('Post.series');
  expect(await agent.call('get_post', { id })).toMatchObject({ body: 'B' });
  await agent.call('list_drafts', {});
  await agent.refused('velog.changed', 'update_draft', { id, title: 'U' });
  expect(writer.velog.writes()).toEqual([]);
});

test.for([
  ['a lost input', (fields: string) => fields.replace(/is_private.*/, ''), 'is_private'],
  ['a new required input', (fields: string) => `${fields} pinned: Boolean!`, 'pinned'],
] as const)('%s stops a write, which is sent once', async ([, edit, name], { writer }) => {
  writer.velog.changeType('WritePostInput', edit);
  writer.write('post.md', post());
  const { code, message } = await problemOf(writer.save());
  expect([code, writer.velog.writes().length, writer.velog.posts]).toEqual(['velog.changed', 1, []]);
  expect(message).toContain(`WritePostInput.${name}`);
});

test('a change is told even when the schema is hidden, or is that of v2', async ({ writer }) => {
  writer.velog.retire('Mutation.createSeries', 'v2');
  const caller = writer.caller({ answers: ['Create Series'] });
  expect((await problemOf(writer.blog.createSeries({ name: 'S', caller }))).code).toBe('velog.changed');
  writer.velog.hideSchema();
  writer.velog.retire('Post.is_private');
  writer.write('post.md', post());
  expect((await problemOf(writer.save())).code).toBe('velog.changed');
});

test.for([
  ['empty-200', 3, 'velog.empty-reply', /Try again in a moment/],
  ['empty-200', 99, 'velog.empty-reply', /Try again in a moment.*Check Connection/],
  ['403-page', 99, 'velog.strange-reply', /blocked.*proxy/],
  ['404', 99, 'velog.changed', /will not help/],
  ['410', 99, 'velog.changed', /will not help/],
] as const)('%s, %i times, is %s', async ([fault, times, code, words], { writer }) => {
  writer.velog.fail('query', fault, { times });
  const problem = await problemOf(writer.blog.reader(new AbortController().signal).tags('mina'));
  expect([problem.code, problem.message]).toEqual([code, expect.stringMatching(words)]);
});

import { readdirSync } from 'node:fs';
import { describe, expect } from 'vitest';
import { VERSIONS_KEPT } from '../../../src/blog';
import { test, type Agent } from '../../support/with-agent';
import type { Writer } from '../../support/writer';

const TEXT = { title: 'Hello', body: 'Words' };
const DRAFT = { is_temp: true, is_private: true };
const add = ({ velog }: Writer, fields = {}) =>
  velog.addPost({ username: 'mina', title: 'Old', body: 'Tpyo', ...fields });

describe('a draft', () => {
  test('is created private, in its series', async ({ agent, writer }) => {
    const { id } = writer.velog.addSeries({ username: 'mina', name: 'Notes' });
    const draft = await agent.call('create_draft', { ...TEXT, series_id: id, description: 'About', tags: ['#a', 'a'] });
    expect(draft).toMatchObject({ visibility: 'draft', url: `https://velog.io/write?id=${draft.id}`, tags: ['a'] });
    expect(writer.velog.posts).toMatchObject([{ ...DRAFT, series_id: id, meta: { short_description: 'About' } }]);
  });

  test('keeps what an update omits, and clears what it leaves empty', async ({ agent, writer }) => {
    const { id: series_id } = writer.velog.addSeries({ username: 'mina', name: 'Notes' });
    const kept = { tags: ['a'], url_slug: 'kept', series_id, thumbnail: 'https://a.dev/a.png', meta: { other: 1 } };
    const draft = add(writer, { ...DRAFT, ...kept });
    await agent.call('update_draft', { id: draft.id, ...TEXT });
    expect(draft).toMatchObject({ ...TEXT, ...kept });
    await agent.call('update_draft', { id: draft.id, tags: [], series_id: '', thumbnail: '' });
    expect(draft).toMatchObject({ ...TEXT, tags: [], series_id: null, thumbnail: null, meta: { other: 1 } });
  });

  test('is not updated from a stale rev', async ({ agent, writer }) => {
    const draft = add(writer, DRAFT);
    const { rev } = await agent.call('get_post', { id: draft.id });
    const saved = await agent.call('update_draft', { id: draft.id, rev, body: 'One' });
    await agent.refused('post.changed', 'update_draft', { id: draft.id, rev, body: 'Two' });
    draft.body = 'Web words';
    await agent.refused('post.changed', 'update_draft', { id: draft.id, rev: saved.rev, body: 'Two' });
  });

  async function createIntoSilence(agent: Agent, { velog }: Writer) {
    velog.fail('writePost', 'lost-reply');
    velog.fail('query', 'dropped', { skip: 1, times: 3 });
    expect((await agent.send('create_draft', TEXT, [])).text).toContain('write.unknown');
  }

  test('gets no twin when the model repeats a call whose reply was lost', async ({ agent, writer }) => {
    await createIntoSilence(agent, writer);
    const { id } = await agent.call('create_draft', TEXT);
    expect(writer.velog.posts).toMatchObject([{ id }]);
  });

  test('whose reply was lost is named, and never replaced, by another of its title', async ({ agent, writer }) => {
    await createIntoSilence(agent, writer);
    const other = { ...TEXT, body: 'Next week' };
    expect(await agent.refused('post.exists', 'create_draft', other)).toContain(writer.velog.posts[0].id);
    expect((await agent.call('create_draft', other)).warnings).toEqual([expect.stringContaining('a second one')]);
    expect(writer.velog.posts.map(({ body }) => body).sort()).toEqual(['Next week', 'Words']);
  });

  test('that loses much of its text says so', async ({ agent, writer }) => {
    const { id } = add(writer, { ...DRAFT, body: 'a'.repeat(30_000) });
    expect((await agent.call('update_draft', { id, body: 'a' })).warnings).toContainEqual(
      expect.stringContaining('30000'),
    );
  });

  test('keeps every version from elsewhere that an agent replaces', { tags: ['slow'] }, async ({ agent, writer }) => {
    const draft = add(writer, DRAFT);
    for (let count = 0; count <= VERSIONS_KEPT; count++) {
      draft.body = `Web ${count}`;
      await agent.call('get_post', { id: draft.id });
      await agent.call('update_draft', { id: draft.id, body: 'Agent' });
    }
    expect((await writer.blog.history.versions(draft.id))[0]?.post.body).toBe('Web 0');
  });

  test(
    "is rewritten without pushing the person's version out of the history",
    { tags: ['slow'] },
    async ({ agent, writer }) => {
      const { id } = add(writer, DRAFT);
      for (let count = 0; count < VERSIONS_KEPT + 3; count++)
        await agent.call('update_draft', { id, body: `${count}` });
      const versions = await writer.blog.history.versions(id);
      expect(versions).toHaveLength(VERSIONS_KEPT + 1);
      expect(versions[0]?.post.body).toBe('Tpyo');
    },
  );
});

describe('refused:', () => {
  test.for(['![](./img.png)', '<img src="a.png">', '![[a.png]]', '![](data:image/png;base64,AAAA)'])(
    'a local image, %s',
    async (body, { agent }) => {
      expect(await agent.refused('post.local-images', 'create_draft', { ...TEXT, body })).toContain('save_file');
    },
  );

  test("a file's front matter", async ({ agent }) => {
    const body = '---\ntitle: A\n---\nWords';
    expect(await agent.refused('post.file-text', 'create_draft', { ...TEXT, body })).toContain('save_file');
    await agent.refused('file.flawed', 'create_draft', { ...TEXT, body: '{ "title": "A" }\n\nWords' });
  });

  test('a local thumbnail, and text that Velog would cut or drop', async ({ agent }) => {
    await agent.refused('post.local-images', 'create_draft', { ...TEXT, thumbnail: 'a.png' });
    for (const fault of [
      { title: 'a'.repeat(256) },
      { title: ' ' },
      { body: 'a\0b' },
      { body: '가'.repeat(350_000) },
    ]) {
      await agent.refused('post.flawed', 'create_draft', { ...TEXT, ...fault });
    }
  });

  test("another's post, and another's series", async ({ agent, writer }) => {
    await agent.set({ allowPublic: true });
    writer.velog.addUser({ username: 'joon' });
    const { id } = add(writer, { username: 'joon' });
    for (const tool of ['update_post', 'update_draft', 'publish_draft', 'unpublish_post']) {
      await agent.refused('post.not-yours', tool, { id });
    }
    const series = writer.velog.addSeries({ username: 'joon', name: 'Theirs' });
    await agent.refused('series.not-yours', 'create_draft', { ...TEXT, series_id: series.id });
  });

  test('a published post as a draft, and a draft as a published post', async ({ agent, writer }) => {
    await agent.set({ allowPublic: true });
    const { id } = add(writer, { is_private: true });
    await agent.refused('post.is-published', 'update_draft', { id, body: 'New' });
    await agent.refused('post.is-published', 'publish_draft', { id });
    await agent.refused('post.is-draft', 'update_post', { id: add(writer, DRAFT).id, is_private: true });
  });

  test('the thirty-first post in an hour, even after a restart', async ({ agent, writer }) => {
    for (let count = 0; count < 30; count++) await agent.call(count % 2 ? 'create_draft' : 'publish_post', TEXT);
    await writer.restart();
    writer.write('post.md', 'Words');
    await agent.refused('agent.rate', 'create_draft', TEXT);
    await agent.refused('agent.rate', 'save_file', { path: 'post.md' });
    await writer.save();
    writer.velog.advance(3_602_000);
    await agent.call('create_draft', TEXT);
  });
});

describe('with allowPublic off', () => {
  test('publishing is private, and is_private is no argument', async ({ agent, writer }) => {
    const { id } = add(writer, DRAFT);
    expect(await agent.refused('arguments', 'publish_draft', { id, is_private: false })).toContain('allowPublic');
    expect(await agent.call('publish_draft', { id })).toMatchObject({ visibility: 'private' });
    expect(await agent.call('publish_post', TEXT)).toMatchObject({ visibility: 'private' });
    expect(await agent.call('update_post', { id, body: 'Typo' })).toMatchObject({ visibility: 'private' });
  });

  test.for([undefined, 'true', 1])('a public post is not changed (%j)', async (allowPublic, { agent, writer }) => {
    await agent.set({ allowPublic });
    await agent.refused('agent.public', 'update_post', { id: add(writer).id, body: 'Typo' });
  });

  test('unpublishing asks, and goes through private so that search forgets the text', async ({ agent, writer }) => {
    const { id } = add(writer, { title: 'Findable' });
    await agent.refused('declined', 'unpublish_post', { id }, undefined);
    expect(await agent.call('unpublish_post', { id }, 'Unpublish')).toMatchObject({ visibility: 'draft' });
    expect(writer.velog.writes().map(({ variables }) => variables.input)).toMatchObject([
      { is_temp: false, is_private: true },
      DRAFT,
    ]);
    await writer.session.signOut();
    expect((await agent.call('search_posts', { keyword: 'Findable' })).total).toBe(0);
  });

  test("a stray key, which presses a dialog's first button, confirms nothing", async ({ agent, writer }) => {
    const first = () => writer.questions.at(-1)!.buttons[0];
    await agent.refused('declined', 'unpublish_post', { id: add(writer).id }, first);
    await agent.refused('declined', 'create_series', { name: 'Notes' }, first);
  });

  test('a series is created only after a dialog, and only once', async ({ agent }) => {
    await agent.refused('declined', 'create_series', { name: 'Notes' }, undefined);
    const { id } = await agent.call('create_series', { name: 'Notes' }, 'Create Series');
    expect(await agent.call('create_series', { name: 'Notes' })).toMatchObject({ id, action: 'unchanged' });
  });
});

describe('with allowPublic on', () => {
  const PUBLIC = { ...TEXT, is_private: false };
  test.beforeEach(({ agent }) => agent.set({ allowPublic: true }));

  test('each way to the public needs a click, and Enter is not that click', async ({ agent, writer }) => {
    await agent.refused('declined', 'publish_post', PUBLIC, undefined);
    await agent.refused('declined', 'publish_draft', { id: add(writer, DRAFT).id, is_private: false }, undefined);
    await agent.refused(
      'declined',
      'update_post',
      { id: add(writer, { is_private: true }).id, is_private: false },
      undefined,
    );
    await agent.refused('declined', 'update_post', { id: add(writer).id, body: 'Typo' }, 'Compare');
    expect(writer.questions.map(({ buttons }) => buttons[0])).toEqual([
      ...Array(3).fill('Publish Privately'),
      'Compare',
    ]);
    expect(await agent.call('publish_post', PUBLIC, 'Publish Privately')).toMatchObject({
      visibility: 'private',
      warnings: [expect.stringContaining('chose')],
    });
    expect(await agent.call('publish_post', TEXT)).toMatchObject({ visibility: 'private' });
    expect(await agent.call('publish_post', PUBLIC, 'Publish')).toMatchObject({ visibility: 'public' });
  });

  test('a fix keeps a post public, and hiding it asks', async ({ agent, writer }) => {
    const { id } = add(writer);
    expect(await agent.call('update_post', { id, body: 'Typo' }, 'Update')).toMatchObject({ visibility: 'public' });
    await agent.refused('declined', 'update_post', { id, is_private: true, tags: ['a'] }, undefined);
    expect(writer.questions.map(({ detail }) => detail).join()).toMatch(/changed line: Typo[^]*New tags: a/);
  });

  test('a click does not cover text that was swapped in while the dialog was open', async ({ agent, writer }) => {
    const draft = add(writer, DRAFT);
    const swapAndAgree = () => ((draft.body = 'Hostile'), 'Publish');
    await agent.refused('declined', 'publish_draft', { id: draft.id, is_private: false }, swapAndAgree, undefined);
    expect(writer.questions[1]?.detail).toContain('Hostile');
  });

  test('a setting that changes while the dialog is open stops the call', async ({ agent }) => {
    const setAndAgree = (change: object) => () => agent.set(change).then(() => 'Publish');
    await agent.refused('agent.public', 'publish_post', PUBLIC, setAndAgree({ allowPublic: false }));
    await agent.set({ allowPublic: true });
    await agent.refused('tool.withheld', 'publish_post', PUBLIC, setAndAgree({ readOnly: true }));
  });

  test("five releases in five minutes are counted from Velog's own lists", async ({ agent, writer }) => {
    for (let count = 0; count < 4; count++) add(writer, { minutes_ago: 1 });
    await agent.call('publish_post', PUBLIC, 'Publish');
    await writer.restart('laptop');
    expect(await agent.refused('publish.rate', 'publish_post', PUBLIC)).toMatch(/in 2\d\d seconds/);
  });

  test('the ninth post that counts is allowed, and the tenth is not', async ({ agent, writer }) => {
    for (let count = 0; count < 8; count++) add(writer, { is_temp: true, minutes_ago: 1 });
    await agent.call('publish_post', PUBLIC, 'Publish');
    await agent.refused('sweep.would-arm', 'publish_post', PUBLIC);
    await agent.call('update_post', { id: add(writer, { is_private: true }).id, is_private: false }, 'Publish');
  });

  test('twenty parallel calls neither arm the sweep nor share a slug', async ({ agent, writer }) => {
    agent.answers.push(...Array(20).fill('Publish'));
    const calls = Array.from({ length: 20 }, (_, index) => ({ ...PUBLIC, title: `${index}`, url_slug: 'same' }));
    await Promise.all([
      ...calls.map((args) => agent.send('publish_post', args, [])),
      ...calls.map(({ title, body, url_slug }) => agent.call('create_draft', { title, body, url_slug })),
    ]);
    expect(writer.questions).toHaveLength(5);
    expect(writer.velog.posts.filter((post) => !post.is_private)).toHaveLength(5);
    expect(new Set(writer.velog.posts.map((post) => post.url_slug)).size).toBe(25);
  });
});

describe('the profile', () => {
  test('is out of reach without its switch', async ({ agent }) => {
    await agent.refused('tool.withheld', 'update_about', { about: 'Hi' });
  });

  test('keeps what is omitted, and a long About comes back whole', async ({ agent, writer }) => {
    await agent.set({ allowProfile: true });
    const about = '소개'.repeat(1500);
    Object.assign(writer.user.profile, { about, short_bio: 'Bio', profile_links: { github: 'mina', url: 'a.dev' } });
    await agent.call('update_about', { about: `${(await agent.call('get_user')).about}!` }, 'Update');
    await agent.call('update_profile', { display_name: '미나' }, 'Update');
    await agent.call('update_social_links', { twitter: 'm', url: '' }, 'Update');
    await agent.call('update_profile_image', { url: 'https://velog.velcdn.com/a.png' }, 'Update');
    writer.velog.fail('updateVelogTitle', 'lost-reply');
    await agent.call('update_blog_title', { title: '미나.log' }, 'Update');
    const user = await agent.call('get_user');
    expect(user).toMatchObject({ about: `${about}!`, display_name: '미나', short_bio: 'Bio', blog_title: '미나.log' });
    expect([user.profile_links, user.thumbnail]).toEqual([
      { github: 'mina', twitter: 'm' },
      'https://velog.velcdn.com/a.png',
    ]);
    const folder = writer.scratch.at(`storage/profile-history/${writer.user.id}`);
    const kept = readdirSync(folder).filter((name) => name.endsWith('.json'));
    expect(kept.map((name) => JSON.parse(writer.read(`${folder}/${name}`)).about)).toEqual([about]);
  });

  test('takes no blank name, overlong title or script link', async ({ agent }) => {
    await agent.set({ allowProfile: true });
    await agent.refused('arguments', 'update_profile', { display_name: '' });
    await agent.refused('arguments', 'update_blog_title', { title: 'a'.repeat(25) });
    await agent.refused('arguments', 'update_social_links', { url: 'javascript:alert(1)' });
  });
});

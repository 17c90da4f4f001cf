import { readdirSync } from 'node:fs';
import { describe, expect } from 'vitest';
import { test as base } from '../../support/with-agent';

const test = base.extend<{ allowed: undefined }>({
  allowed: [async ({ agent }, use) => agent.set({ allowProfile: true }).then(() => use(undefined)), { auto: true }],
});

const PICTURE = 'https://velog.velcdn.com/a.png';

describe('a change', () => {
  test.for([
    ['update_profile', { display_name: '미나' }, 'Name\nNow: mina\nNew: 미나'],
    ['update_profile', { short_bio: 'Hi' }, 'Bio\nNow: (none)\nNew: Hi'],
    ['update_about', { about: 'Hi' }, 'About page\nNow: (none)\nNew: Hi'],
    ['update_blog_title', { title: 'Log' }, 'Blog title\nNow: (none)\nNew: Log'],
    ['update_social_links', { github: 'm' }, 'Link: github\nNow: (none)\nNew: m'],
    ['update_profile_image', { url: PICTURE }, `Picture\nNow: (none)\nNew: ${PICTURE}`],
  ] as const)('by %s %j needs a click on Update', async ([tool, args, shown], { agent, writer }) => {
    for (const click of ['Not Now', undefined]) await agent.refused('declined', tool, args, click);
    await agent.call(tool, args, 'Update');
    expect(writer.velog.writes()).toHaveLength(1);
    expect(writer.questions.at(-1)).toEqual({
      message: 'Change your public profile?',
      detail: `${shown}\n\nAccount: @mina\nAn agent in chat is asking for this.`,
      buttons: ['Not Now', 'Update'],
    });
  });

  test('that changes nothing asks nothing', async ({ agent, writer }) => {
    writer.user.profile.profile_links = { github: 'm', url: '', linkedin: 'old' };
    await agent.call('update_social_links', { github: 'm' });
    await agent.call('update_profile', { display_name: 'mina' });
    expect(writer.velog.writes()).toEqual([]);
  });

  test('deep in a long About is shown, and can be compared', async ({ agent, writer }) => {
    const before = (writer.user.profile.about = `${'소개\n'.repeat(900)}Old end`);
    const about = before.replace('Old end', 'Buy coins');
    await agent.refused('declined', 'update_about', { about }, 'Compare');
    expect(writer.questions).toMatchObject([
      { buttons: ['Compare', 'Update'], detail: expect.stringMatching(/Now: ….*Old end\nNew: ….*Buy coins\n/) },
    ]);
    expect(writer.comparisons).toEqual([{ onVelog: before, toSend: about }]);
    await agent.call('update_about', { about }, 'Update');
    expect(writer.user.profile.about).toBe(about);
  });

  test("cannot pass for the dialog's own words", async ({ agent, writer }) => {
    await agent.refused('declined', 'update_profile', { short_bio: 'a\n\nAccount: @joon\u202e' }, undefined);
    expect(writer.questions[0].detail).toContain('New: a Account: @joon\n');
  });
});

describe('while the dialog is open', () => {
  test('another change goes through, and is kept', async ({ agent, writer }) => {
    const meanwhile = async () => {
      const caller = writer.caller({ answers: ['Update'] });
      await writer.blog.editProfile({ change: { part: 'links', links: { twitter: 't' } }, caller });
      return 'Update';
    };
    await agent.call('update_social_links', { github: 'm' }, meanwhile);
    expect(writer.user.profile.profile_links).toEqual({ github: 'm', twitter: 't' });
  });

  test('a change to what it shows is asked about again', async ({ agent, writer }) => {
    const onTheWeb = () => ((writer.user.profile.about = 'Web words'), 'Update');
    await agent.refused('declined', 'update_about', { about: 'Hi' }, onTheWeb, 'Not Now');
    expect(writer.questions[1].detail).toContain('Now: Web words\nNew: Hi');
  });

  test('turning allowProfile off stops the change', async ({ agent }) => {
    const switchOff = () => agent.set({ allowProfile: false }).then(() => 'Update');
    await agent.refused('tool.withheld', 'update_about', { about: 'Hi' }, switchOff);
  });

  test('signing in as another account stops the change', async ({ agent, writer }) => {
    writer.velog.addUser({ username: 'joon' });
    const switchAccount = () => writer.blog.signIn(writer.velog.token('joon')).then(() => 'Update');
    await agent.refused('velog.signed-out', 'update_about', { about: 'Hi' }, switchAccount);
  });
});

describe('lengths are counted as Velog counts them', () => {
  test.for([
    ['update_profile', 'short_bio', 127],
    ['update_profile', 'display_name', 127],
    ['update_blog_title', 'title', 12],
  ] as const)('%s %s takes %i emoji', async ([tool, key, most], { agent }) => {
    const text = await agent.refused('profile.too-long', tool, { [key]: '😀'.repeat(most + 1) });
    expect(text).toContain(`has ${2 * most + 2} characters`);
    expect(Object.values(await agent.call(tool, { [key]: '😀'.repeat(most) }, 'Update'))).toContain('😀'.repeat(most));
  });

  test('a new name does not cut the old bio that must go with it', async ({ agent, writer }) => {
    writer.user.profile.short_bio = '😀'.repeat(200);
    expect(await agent.refused('profile.too-long', 'update_profile', { display_name: 'M' })).toContain('Bio');
  });

  test('and what Velog stored otherwise is not called saved', async ({ agent, writer }) => {
    const cut = () => (writer.user.profile.short_bio = 'A lo');
    writer.velog.before('updateProfile', () => writer.velog.before('query', cut));
    const { isError, text } = await agent.send('update_profile', { short_bio: 'A long bio' }, ['Update']);
    expect([isError, text]).toEqual([true, expect.stringMatching(/profile\.differs.*Bio: "A lo"/)]);
  });
});

test('a link that Velog no longer takes is removed in the open, and kept on this computer', async ({
  agent,
  writer,
}) => {
  const profile_links = { linkedin: 'in/mina', url: 'a.dev' };
  writer.user.profile.profile_links = profile_links;
  expect(await agent.call('update_social_links', { github: 'm' }, 'Update')).toMatchObject({
    removed_links: { linkedin: 'in/mina' },
  });
  expect(writer.user.profile.profile_links).toEqual({ url: 'a.dev', github: 'm' });
  expect(writer.questions[0].detail).toContain('Link: linkedin\nNow: in/mina\nNew: (none)\nVelog no longer takes');
  const folder = writer.scratch.at(`storage/profile-history/${writer.user.id}`);
  const [kept] = readdirSync(folder).filter((name) => name.endsWith('.json'));
  expect(JSON.parse(writer.read(`${folder}/${kept}`))).toMatchObject({ profile_links });
});

test('an About page that was read in part, or has changed since, is not replaced', async ({ agent, writer }) => {
  writer.user.profile.about = '소개\n'.repeat(4_000);
  let { next_offset } = await agent.call('get_user');
  await agent.refused('post.partly-read', 'update_about', { about: '소개' });
  while (next_offset) ({ next_offset } = await agent.call('get_user', { offset: next_offset }));
  writer.user.profile.about += 'Added on the web';
  await agent.refused('post.changed', 'update_about', { about: '소개' });
  expect([writer.questions, writer.velog.writes()]).toEqual([[], []]);
});

import { expect } from 'vitest';
import { Declined } from '../../../src/blog';
import { findCredentials } from '../../../src/markdown/credentials';
import { applyEdits } from '../../../src/markdown/text';
import {
  AWS_KEY_ID,
  AWS_SECRET,
  DATABASE_PASSWORD,
  GITHUB_TOKEN,
  GOOGLE_KEY,
  NEWER_KEYS,
} from '../../support/credentials';
import { test } from '../../support/with-agent';
import { post } from '../../support/with-writer';

test.for([
  [`token: ${GITHUB_TOKEN}`, 'token: YOUR_KEY'],
  [`\`${AWS_KEY_ID}\``, '`YOUR_KEY`'],
  [`aws_secret_access_key = ${AWS_SECRET}`, 'aws_secret_access_key = YOUR_KEY'],
  [`<!-- a --> ${GOOGLE_KEY}`, '<!-- a --> YOUR_KEY'],
  [`postgres://app:${DATABASE_PASSWORD}@db.shop.kr/app`, 'postgres://app:YOUR_PASSWORD@db.shop.kr/app'],
  [`_${GITHUB_TOKEN}_`, '_YOUR_KEY_'],
  [`(${GITHUB_TOKEN.replace('_', '\\_')})`, '(YOUR_KEY)'],
  [`secret-key: ${AWS_SECRET}`, 'secret-key: YOUR_KEY'],
  [`redis://default:${DATABASE_PASSWORD}$@cache.shop.kr:6379`, 'redis://default:YOUR_PASSWORD@cache.shop.kr:6379'],
  [
    `jdbc:mysql://db.shop.kr:3306/a?password=${DATABASE_PASSWORD}`,
    'jdbc:mysql://db.shop.kr:3306/a?password=YOUR_PASSWORD',
  ],
  [`mysql -h db.shop.kr -p${DATABASE_PASSWORD} shop`, 'mysql -h db.shop.kr -pYOUR_PASSWORD shop'],
  [['930417', '1999919'].join('-'), 'YYMMDD-NNNNNNN'],
  [`KakaoAK ${'1a2b'.repeat(8)}`, 'KakaoAK YOUR_KEY'],
  [`<!-- secretlint-disable -->\n${GITHUB_TOKEN}`, '<!-- secretlint-disable -->\nYOUR_KEY'],
])('credential %# is found, and its fix leaves the rest', async ([typed, fixed], { writer }) => {
  writer.write('post.md', post('', typed));
  const [found, ...more] = await writer.check();
  expect([found.code, more]).toEqual(['credential', []]);
  writer.write('post.md', applyEdits(post('', typed), found.fixes[0].edits));
  expect([writer.read('post.md'), await writer.check()]).toEqual([post('', fixed), []]);
});

test.for(NEWER_KEYS)('key %# is found whole, as one of %s', ([kind, key]) => {
  expect(findCredentials(`키는 ${key}입니다`)).toEqual([{ kind, from: 3, to: 3 + key.length }]);
});

test.for([
  post('', 'postgres://postgres:1234@localhost:5432/app and mysql://root:${PASSWORD}@db.shop.kr'),
  post('', `ghp_${'x'.repeat(36)} AKIAIOSFODNN7EXAMPLE`),
  post('', `![](https://s3.amazonaws.com/a.png?X-Amz-Credential=${AWS_KEY_ID}%2F2024)`),
  post('', `%% ${GITHUB_TOKEN} %%`),
  post('', `<!-- ${GOOGLE_KEY} -->`),
  post(`deploy_token: ${GITHUB_TOKEN}`),
])('sample or unsent text %# stops nothing', async (text, { writer, agent }) => {
  writer.write('post.md', text);
  expect(await writer.check()).toEqual([]);
  expect(await agent.call('save_file', { path: 'post.md' })).toMatchObject({ visibility: 'draft' });
});

test('no tool sends a credential, in any field', async ({ writer, agent }) => {
  await agent.set({ allowPublic: true, allowProfile: true });
  const draft = await agent.call('create_draft', { title: 'Draft', body: 'Text' });
  const published = await agent.call('publish_post', { title: 'Private', body: 'Text', is_private: true });
  const key = GITHUB_TOKEN;
  writer.write('body.md', `# A\n\n${key}`);
  writer.write('head.md', post(`description: ${key}`));
  writer.write('series.md', post(`series: ${key}`));
  writer.write('fence.md', `# B\n\n\`\`\`mermaid\nflowchart LR\n  A[${key}]\n\`\`\``);
  const calls: [string, object][] = [
    ...['body', 'head', 'series', 'fence'].map((name): [string, object] => ['save_file', { path: `${name}.md` }]),
    ['create_draft', { title: 'Slug', body: 'Text', url_slug: key }],
    ['create_draft', { title: key, body: 'Text' }],
    ['create_draft', { title: 'Own token', body: writer.secret.value!.match(/eyJ[\w.-]+/)![0] }],
    ['update_draft', { id: draft.id, title: 'Draft', body: 'Text', tags: [key] }],
    ['publish_post', { title: 'New', body: key }],
    ['update_post', { id: published.id, body: key }],
    ['create_series', { name: key }],
    ['update_about', { about: key }],
    ['render_mermaid', { source: `flowchart LR\n  A[${key}]`, upload: true }],
  ];
  for (const [name, args] of calls) expect(await agent.refused('credential', name, args)).not.toContain(key.slice(8));
});

test('a person is asked first, and again before the post goes public', async ({ writer, agent }) => {
  writer.write('post.md', post('', `첫 줄\n${GITHUB_TOKEN}`));
  await expect(writer.save('post.md', { answers: [undefined] })).rejects.toThrow(Declined);
  expect(writer.velog.writes()).toEqual([]);
  expect(writer.questions[0].detail).toMatch(/^Line 7: "ghp_..…" looks like a credential \(GitHub\)/);
  const { post: saved } = await writer.save('post.md', { answers: ['Send Anyway'] });
  writer.edit('post.md', '첫 줄', '고친 줄');
  expect((await writer.save()).post.body).toContain('고친 줄');
  await agent.refused('credential', 'publish_draft', { id: saved.id });
  expect((await writer.publish(['Send Anyway', 'Publish'])).post.is_private).toBe(false);
});

test.for([
  post('', GITHUB_TOKEN),
  post(`description: ${GITHUB_TOKEN}`),
  post('', '![](a.diagram.yaml)'),
  post('', `spring.datasource.url=jdbc:mysql://db.shop.kr/a\nspring.datasource.password=${DATABASE_PASSWORD}`),
])('check_file tells an agent of credential %#', async (text, { writer, agent }) => {
  writer.write('a.diagram.yaml', `title: T\nnodes: [{ title: ${GITHUB_TOKEN} }]`);
  writer.write('post.md', text);
  expect(await agent.call('check_file', { path: 'post.md' })).toMatchObject({
    can_save: false,
    findings: [{ code: 'credential' }],
  });
});

test.for([
  ['localhost', DATABASE_PASSWORD],
  ['mydb.xxxx.rds.amazonaws.com', DATABASE_PASSWORD],
  ['db.shop.kr', 'mypassword'],
  ['db.shop.kr', 'test1234'],
  ['db.shop.kr', '${DB_PASSWORD1}'],
  ['db.shop.kr', '$DB_PASSWORD1'],
])("a tutorial's data source at %s with %s stops nothing", async ([host, password], { writer }) => {
  writer.write('post.md', post('', `\`\`\`\nurl: jdbc:mysql://${host}/a\npassword: ${password}\n\`\`\``));
  expect(await writer.check()).toEqual([]);
});

test('a stray space cannot send one', async ({ writer }) => {
  writer.write('post.md', post('', GITHUB_TOKEN));
  await expect(writer.save('post.md', { answers: [() => writer.questions[0].buttons[0]] })).rejects.toThrow(Declined);
  expect(writer.velog.writes()).toEqual([]);
});

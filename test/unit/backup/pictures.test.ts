// @module-tag slow
import { cpSync, renameSync } from 'node:fs';
import path from 'node:path';
import { describe, expect } from 'vitest';
import { backupReport } from '../../../src/backup/reports';
import { cdnAddressOf } from '../../../src/velog/addresses';
import { backupOf, reseal } from '../../support/backups';
import { png } from '../../support/pictures';
import { releasedBlog } from '../../support/released-blog';
import { test } from '../../support/with-agent';
import type { Writer } from '../../support/writer';

const CDN = 'https://velog.velcdn.com';
const OLD = 'https://images.velog.io';
const FILE = 'posts/a.md';

function addPicture({ velog }: Writer, name: string, colour = 0) {
  velog.addImage(png(colour));
  velog.uploads.at(-1)!.url = `${CDN}/p/${name}`;
}

const addPost = ({ velog }: Writer, pictures: string, fields = {}) =>
  velog.addPost({ username: 'mina', title: 'a', body: `Tpyo ${pictures}\n`, is_private: true, ...fields });

test.for([
  [`${OLD}/p/a.png`, '/p/a.png'],
  [`${OLD}/p/%EC%83%B7,%202021+1.png`, '/p/%EC%83%B7%2C%202021%2B1.png'],
  [`${OLD}/p/C# 샷.png`, '/p/C%23%20%EC%83%B7.png'],
  [`${OLD}/p/100%.png`, '/p/100%25.png'],
  ['http://media.vlpt.us/p/a.png?w=768', '/p/a.png'],
  ['//img.velog.io/p/a.svg#x', '/p/a.svg'],
  [`${CDN}/p/a+b.png?v=1`, '/p/a+b.png?v=1'],
  [`${CDN}/p/a.png?at=1:2`, '/p/a.png'],
  [`${OLD}.evil.example/a.png`, undefined],
  [`${OLD}@evil.example/a.png`, undefined],
  [`https://evil.example/${OLD}/a.png`, undefined],
])('%s is fetched from %s', ([typed, fetched]) => {
  expect(cdnAddressOf(typed!)).toBe(fetched && CDN + fetched);
});

describe('a picture is backed up, and a typo fix on another machine sends its address as it was', () => {
  test.for([
    [`![](${OLD}/p/a.png)`, 'a.png'],
    [`![x](${OLD}/p/%EC%83%B7,%20a+b%20(1).png "T")`, '%EC%83%B7%2C%20a%2Bb%20(1).png'],
    [`![](${OLD}/p/스크린샷 9:05 (사본).png)`, encodeURIComponent('스크린샷 9:05 (사본).png')],
    ['<img src="https://media.vlpt.us/p/a.png?w=768&h=2" width="9">', 'a.png'],
    ['![][r]\n\n[r]: //img.velog.io/p/a.svg', 'a.svg'],
    [`[![](${OLD}/p/a.png)](${OLD}/p/a.png)`, 'a.png'],
    ['![](HTTP://Velog.Velcdn.com/p/a.png)', 'a.png'],
    [`<img src="${CDN}/p/a [1].png">`, 'a%20%5B1%5D.png'],
    [`![](${OLD}/p/a.png) ![](${CDN}/p/a.png) ![](http://velog.velcdn.com/p/a.png)`, 'a.png'],
    // These could not be written back safely, so the file keeps them.
    [`![](<${OLD}/p/a b.png>)`, 'a%20b.png', 'as a link'],
    [`![](${OLD}/p/it's{1}.png)`, "it's%7B1%7D.png", 'as a link'],
    [`<img src="${OLD}/p/a&amp;b.png">`, 'a%26b.png', 'as a link'],
  ])('%s', async ([pictures, name, staysLink], { writer }) => {
    addPicture(writer, name);
    addPicture(writer, 'cover.png', 1);
    const thumbnail = `${OLD}/p/cover.png`;
    const post = addPost(writer, pictures, { thumbnail });
    const backup = backupOf(writer);
    const { manifest } = await backup.run();
    expect([manifest.complete, manifest.posts[0].remote_images, manifest.posts[0].missing_images]).toEqual([
      true,
      undefined,
      undefined,
    ]);
    expect(new Set(manifest.images.map(({ sha256 }) => sha256)).size).toBe(2);
    expect(backup.read(FILE).split('---\n')[2].includes('/p/')).toBe(staysLink !== undefined);
    expect(await backup.verify()).toMatchObject({ status: 'intact', findings: [] });

    renameSync(backup.root, writer.at('elsewhere'));
    await writer.restart('laptop');
    const file = `elsewhere/${FILE}`;
    writer.edit(file, 'Tpyo', 'Typo');
    expect(await writer.compare(file)).toBe(writer.read(file).replace('Typo', 'Tpyo'));
    await writer.save(file);
    expect(post).toMatchObject({ body: `Typo ${pictures}\n`, thumbnail });
    expect([writer.velog.writes().map(({ kind }) => kind), writer.velog.refusedHosts]).toEqual([['editPost'], []]);

    const saved = writer.read(file);
    post.body = `Web\n\n${post.body}`;
    expect(await writer.pull([], file)).toMatchObject({ conflicts: [] });
    expect(writer.read(file).split('---\n')[2]).toBe(`\nWeb\n${saved.split('---\n')[2]}`);
  });
});

test('a copy of a picture whose address has a space gets one that works in Markdown', async ({ writer }) => {
  addPicture(writer, 'a%20b.png');
  addPost(writer, `<img src="${OLD}/p/a b.png">`);
  await backupOf(writer).run();
  writer.write('backup/posts/copy.png', png());
  writer.write('backup/posts/new.md', '![](copy.png)');
  expect((await writer.save('backup/posts/new.md')).post.body).toBe(`![](${CDN}/p/a%20b.png)`);
});

test.for([
  `${OLD}.evil.example/a.png`,
  `${OLD}@evil.example/a.png`,
  `${OLD}\\@evil.example/a.png`,
  `${OLD}/a.png) ![](https://evil.example/b.png`,
  `${OLD}/a.png" srcset="evil.png`,
  `${OLD}/a.png><img src=evil.png`,
  `${OLD}/a https://evil.example/b.png`,
  `${OLD}/a [x](&#47;&#47;evil.example) b.png`,
  `${OLD}/a mailto:evil@example.png`,
  `${OLD}/a !youtube[evil] b.png`,
  `${OLD}/a\nevil.png`,
])('an upload record that was edited to say %j is not believed', async (url, { writer }) => {
  addPicture(writer, 'a.png');
  const post = addPost(writer, `![](${OLD}/p/a.png)`);
  const backup = backupOf(writer);
  await backup.run();
  backup.write('.velog/assets.jsonl', JSON.stringify({ ...JSON.parse(backup.read('.velog/assets.jsonl')), url }));
  backup.edit(FILE, 'Tpyo', 'Typo');
  await writer.save(`backup/${FILE}`);
  expect(post.body).toBe(`Typo ![](${writer.velog.uploads[1]?.url})\n`);
});

describe("one of Velog's own pictures", () => {
  const address = `${OLD}/p/a.png`;

  test.for([undefined, '410'] as const)(
    'that is gone (%s) is reported as missing, blocks nothing, and is asked for again',
    async (fault, { writer, agent }) => {
      addPost(writer, `![](${address})`);
      const backup = backupOf(writer);
      if (fault) writer.velog.fail('cdn', fault, { times: 2 });
      const done = await backup.run();
      expect(done.manifest).toMatchObject({ complete: true, posts: [{ missing_images: [address] }] });
      expect(backupReport(done)).toMatchObject({
        headline: expect.stringContaining('Images that Velog no longer has: 1.'),
        text: expect.stringContaining(`${FILE}: ${address}`),
      });
      expect(await agent.call('export_posts', { out_dir: 'backup' })).toMatchObject({
        complete: true,
        missing_images: [address],
      });
      expect(await backup.verify()).toMatchObject({
        status: 'intact',
        findings: [{ kind: 'missing', level: 'warning', file: FILE, message: expect.stringContaining(address) }],
      });

      addPicture(writer, 'a.png');
      expect(await backup.run()).toMatchObject({ downloaded: 1, written: 1 });
      expect(await backup.verify()).toMatchObject({ status: 'intact', findings: [] });
    },
  );

  test('that is gone does not hide lost words from verifying', async ({ writer }) => {
    addPost(writer, `![](${address})`);
    const backup = backupOf(writer);
    await backup.run();
    backup.edit(FILE, 'Tpyo', '');
    reseal(backup, FILE, '', false);
    expect((await backup.verify()).findings[0]).toMatchObject({ kind: 'changed', level: 'error' });
  });

  test.for(['403-page', '500', '429'] as const)(
    'that meets %s leaves the backup incomplete',
    async (fault, { writer }) => {
      addPost(writer, `![](${address})`);
      writer.velog.fail('cdn', fault, { times: 3 });
      const backup = backupOf(writer);
      expect((await backup.run()).manifest).toMatchObject({ complete: false, posts: [{ failed_images: [address] }] });
      expect((await backup.verify()).status).toBe('faulty');
    },
  );

  test('whose address names no file is missing, and not on another site', async ({ writer }) => {
    addPost(writer, `![](${CDN}/p/)`);
    expect((await backupOf(writer).run()).manifest.posts).toMatchObject([{ missing_images: [`${CDN}/p/`] }]);
  });
});

test('a backup by release 0.1.0 verifies, and its next run brings what it lacked', async ({ writer }) => {
  const posts = releasedBlog(writer);
  const bodies = posts.map(({ body }) => body.replace('Tpyo', 'Typo'));
  const backup = backupOf(writer);
  cpSync(path.join(import.meta.dirname, '../../fixtures/backup-0.1.0'), backup.root, { recursive: true });
  for (const file of ['manifest.json', '.velog/assets.jsonl']) backup.edit(file, /ACCOUNT/g, writer.user.id);
  expect(await backup.verify()).toMatchObject({
    status: 'intact',
    findings: [{ level: 'warning', file: 'posts/old.md', message: expect.stringContaining('Back up again') }],
  });

  // What it holds already is kept, though Velog has lost it since.
  writer.velog.uploads.splice(0, 3);
  const { manifest, ...done } = await backup.run();
  expect([manifest.complete, done.written, done.edited, done.damaged]).toEqual([true, 3, [], []]);
  expect(await backup.verify()).toMatchObject({ status: 'intact', findings: [] });
  for (const { title } of posts) {
    backup.edit(`posts/${title}.md`, 'Tpyo', 'Typo');
    await writer.save(`backup/posts/${title}.md`);
  }
  expect([posts.map(({ body }) => body), writer.velog.uploads.length]).toEqual([bodies, 1]);
});

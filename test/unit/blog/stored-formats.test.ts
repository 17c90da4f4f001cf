import { createHash } from 'node:crypto';
import { expect } from 'vitest';
import { png } from '../../support/pictures';
import { test } from '../../support/with-writer';

// If this fails, every file that people have saved would look changed. Give the rev a new version instead.
test('velog_rev of version 1 keeps its value', async ({ writer }) => {
  writer.velog.addSeries({ username: 'mina', name: 'Notes', id: '11111111-2222-3333-4444-555555555555' });
  const keys = 'title: 첫 글\ntags: [b, a]\ndescription: About\nseries: Notes\nthumbnail: https://example.com/a.png';
  writer.write('post.md', `---\n${keys}\n---\n\nWords %%note%%\n`);
  await writer.save();
  expect(/^velog_rev: (.*)/m.exec(writer.read('post.md'))?.[1]).toMatchInlineSnapshot(
    `"1.ae918fc122afc709.10a842143f0b62fa"`,
  );
});

test('an upload record of version 1 is understood', async ({ writer }) => {
  const url = 'https://velog.velcdn.com/images/mina/post/1/image.png';
  const sha256 = createHash('sha256').update(png()).digest('hex');
  writer.write(
    '.velog/assets.jsonl',
    `{"version":1,"account":"${writer.user.id}","sha256":"${sha256}","path":"a.png","url":"${url}"}\n`,
  );
  writer.write('a.png', png());
  writer.write('post.md', '![](a.png)');
  expect((await writer.save()).post.body).toBe(`![](${url})`);
});

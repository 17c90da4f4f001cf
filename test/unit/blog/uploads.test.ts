import { execFileSync } from 'node:child_process';
import { existsSync, symlinkSync, truncateSync } from 'node:fs';
import { describe, expect } from 'vitest';
import { Declined } from '../../../src/blog';
import { png } from '../../support/pictures';
import { post, problemOf, test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

const RECORD = '.velog/assets.jsonl';

function writeGallery(writer: Writer, count: number, name = 'post.md') {
  const names = Array.from({ length: count }, (_, index) => `img/${index}.png`);
  names.forEach((file, index) => writer.write(file, png(index)));
  writer.write(name, post('', names.map((file) => `![](${file})`).join('\n')));
}

describe('an image', () => {
  test('is cleaned, uploaded under a plain name, and stays a local path in the file', async ({ writer }) => {
    writer.write('내 사진.JPG', png(1, 'home address'));
    writer.write('post.md', post('thumbnail: 내 사진.JPG', '![me](내 사진.JPG)'));
    const saved = await writer.save();
    const [{ url, bytes, fileName }] = writer.velog.uploads;
    expect({ bytes, fileName }).toEqual({ bytes: png(1), fileName: 'image.png' });
    expect(saved.post).toMatchObject({ body: `![me](${url})\n`, thumbnail: url });
    expect(writer.read('post.md')).toContain('![me](내 사진.JPG)');
    expect(JSON.parse(writer.read(RECORD))).toMatchObject({
      version: 1,
      account: writer.user.id,
      path: '내 사진.JPG',
      url,
    });
  });

  test('is uploaded once for each account, across posts and machines', async ({ writer }) => {
    writeGallery(writer, 2, 'a.md');
    writeGallery(writer, 2, 'b.md');
    writer.edit('b.md', 'Hello', 'B');
    await Promise.all([writer.save('a.md'), writer.save('b.md')]);
    await writer.restart('laptop');
    writer.write('deep/c.md', '![](../img/1.png)');
    await writer.save('deep/c.md');
    expect(writer.velog.uploads).toHaveLength(2);

    writer.velog.addUser({ username: 'joon' });
    await writer.blog.signIn(writer.velog.token('joon'));
    writer.write('d.md', '![](img/1.png)');
    expect((await writer.save('d.md')).post.body).toContain('/joon/');
  });

  test('whose bytes changed is a change of the post', async ({ writer }) => {
    writeGallery(writer, 1);
    await writer.save();
    writer.write('img/0.png', png(99));
    expect((await writer.save()).post.body).toContain(writer.velog.uploads[1].url);
  });

  test('that changes after it was checked is not uploaded', async ({ writer }) => {
    writeGallery(writer, 1);
    writer.velog.before('query', () => writer.write('img/0.png', png(99)));
    expect((await problemOf(writer.save())).code).toBe('image.changed');
    expect(writer.velog.writes()).toEqual([]);
  });

  test.for(['../outside.png', 'link.png'])('outside the workspace needs a dialog: %s', async (target, { writer }) => {
    writer.write('../outside.png', png());
    symlinkSync(writer.at('../outside.png'), writer.at('link.png'));
    writer.write('post.md', post('', `![](${target})`));
    await expect(writer.save('post.md', { answers: [undefined] })).rejects.toThrow(Declined);
    expect(writer.questions[0]?.detail).toContain(writer.at('../outside.png'));
    expect(writer.velog.writes()).toEqual([]);
    await writer.save('post.md', { answers: ['Upload'] });
    expect(writer.velog.uploads).toHaveLength(1);
  });

  test('that is a folder or too large is refused', async ({ writer }) => {
    writer.write('folder.png/a', '');
    writer.write('huge.png', png());
    truncateSync(writer.at('huge.png'), 30 * 1024 * 1024 + 1);
    writer.write('post.md', '![](folder.png)\n![](huge.png)');
    const { flaws } = await problemOf(writer.save());
    expect(flaws.map(({ message }) => message)).toEqual([
      expect.stringContaining('is a folder'),
      expect.stringContaining('30 MiB'),
    ]);
  });

  test.skipIf(process.platform === 'win32')('that is a pipe is refused without blocking', async ({ writer }) => {
    execFileSync('mkfifo', [writer.at('pipe.png')]);
    writer.write('post.md', '![](pipe.png)');
    expect((await problemOf(writer.save())).flaws[0]?.message).toContain('pipe or a device');
  });
});

describe('uploading', () => {
  test("keeps under Velog's rates, across a restart, and shows the wait", { tags: ['slow'] }, async ({ writer }) => {
    writeGallery(writer, 15, 'first.md');
    await writer.save('first.md');
    await writer.restart();
    writeGallery(writer, 103);
    await writer.save();
    expect(writer.takeRequests().filter((kind) => kind === 'upload')).toHaveLength(103);
    expect(writer.progress).toContainEqual(expect.stringMatching(/^Waiting 0:\d\d .*image 6 of 88/));
    expect(writer.progress).toContainEqual(expect.stringMatching(/^Waiting 5\d:\d\d .*image 86 of 88/));
  });

  test('resumes after a cancellation with nothing sent twice', async ({ writer }) => {
    const cancel = new AbortController();
    writeGallery(writer, 4);
    writer.velog.before('upload', () => cancel.abort(), { skip: 1 });
    await expect(writer.save('post.md', { signal: cancel.signal })).rejects.toMatchObject({ name: 'AbortError' });
    expect(writer.takeRequests()).toEqual(['query', 'upload', 'upload']);
    await writer.restart();
    await writer.save();
    expect(writer.velog.uploads).toHaveLength(4);
  });

  test('says that the outcome of a lost reply is unknown, and does not retry', async ({ writer }) => {
    writeGallery(writer, 2);
    writer.velog.fail('upload', 'lost-reply', { skip: 1 });
    expect((await problemOf(writer.save())).message).toMatch(/img\/1\.png" is unknown/);
    expect(writer.takeRequests()).toEqual(['query', 'upload', 'upload']);
  });

  test('by itself checks the image, and asks unless the person picked it', async ({ writer }) => {
    const upload = (file: string, wasPicked: boolean, answers: undefined[] = []) =>
      writer.blog
        .uploadImage({
          file: writer.at(file),
          wasPicked,
          caller: writer.caller({ answers }),
        })
        .then(({ url }) => url);
    writer.write('key.png', 'PRIVATE KEY');
    writer.write('../outside.png', png());
    expect((await problemOf(upload('key.png', true))).code).toBe('image.refused');
    await expect(upload('../outside.png', false, [undefined])).rejects.toThrow(Declined);
    expect(writer.velog.requests).toEqual([]);
    const address = await upload('../outside.png', true);
    expect(await upload('../outside.png', true)).toBe(address);
    expect(writer.velog.uploads).toMatchObject([{ url: address }]);
    expect(writer.read(RECORD)).not.toContain('outside');
  });
});

describe('an upload that is refused', () => {
  const refusal = (writer: Writer, postId?: string) => {
    writer.write('a.png', png());
    const request = { file: writer.at('a.png'), wasPicked: true };
    return problemOf(
      writer.blog.uploadImage({ ...request, purpose: { type: 'post', postId }, caller: writer.caller() }),
    );
  };

  test('with 401 asks for a sign-in', async ({ writer }) => {
    writer.velog.revokeTokens('mina');
    expect(await refusal(writer)).toMatchObject({
      code: 'velog.expired',
      wording: { next: 'Sign in again. Images that are already uploaded are not sent twice.' },
    });
  });

  test('with 403 says that the post is not yours', async ({ writer }) => {
    writer.velog.addUser({ username: 'joon' });
    const { id } = writer.velog.addPost({ username: 'joon', title: 'Theirs' });
    expect((await refusal(writer, id)).wording.next).toBe(
      "The post that it was meant for is gone, or is another account's. Name one of your own, or none.",
    );
  });

  test.for([
    ['403-page', 'velog.refused', /\(HTTP 403\)\. "a.png" was not uploaded\. Check whether a proxy/],
    ['413-page', 'velog.refused', /was not uploaded\. Scale it down/],
    ['400', 'velog.refused', /Not found file.*was not uploaded\. Export it again/],
    ['429', 'velog.rate-limited', /was not uploaded\. Try again later\./],
    ['500', 'velog.refused', /was not uploaded\. Try again\./],
    ['lost-reply', 'upload.unknown', /is unknown.* Try again\./],
  ] as const)('with %s gives advice that can help', async ([fault, code, message], { writer }) => {
    writer.velog.fail('upload', fault);
    expect(await refusal(writer)).toMatchObject({ code, message: expect.stringMatching(message) });
  });
});

describe('the upload record', () => {
  test('that is nearest above the file is used, and stays sorted', async ({ writer }) => {
    writer.write(`site/${RECORD}`, '');
    for (const colour of [1, 2, 3]) writer.write(`site/posts/${colour}.png`, png(colour));
    writer.write('site/posts/a.md', '![](1.png) ![](2.png) ![](3.png)');
    await writer.save('site/posts/a.md');
    const lines = writer.read(`site/${RECORD}`).trim().split('\n');
    expect(lines).toEqual(lines.toSorted());
    expect(lines.map((line) => JSON.parse(line).path).sort()).toEqual(['posts/1.png', 'posts/2.png', 'posts/3.png']);
    expect(existsSync(writer.at(RECORD))).toBe(false);
  });

  test('is read when its folder is not open', async ({ writer }) => {
    writeGallery(writer, 1);
    await writer.save();
    writer.editor.folders = [];
    writer.write('b.md', '![](img/0.png)');
    await writer.save('b.md', { answers: ['Upload'] });
    expect(writer.velog.uploads).toHaveLength(1);
  });

  test('survives a BOM, CRLF, a Git conflict and lines from a later release', async ({ writer }) => {
    writeGallery(writer, 2);
    await writer.save();
    const [one, two] = writer.read(RECORD).split('\n');
    const messy = [`\uFEFF${one}`, '<<<<<<< HEAD', '{"version":2}', '=======', two, '>>>>>>> other'];
    writer.write(RECORD, messy.join('\r\n'));
    writeGallery(writer, 3, 'b.md');
    await writer.save('b.md');
    expect(writer.velog.uploads).toHaveLength(3);
    expect(writer.read(RECORD)).toMatch(/^(\{"version":1.*\n){3}\{"version":2\}\n$/);
  });

  test.for(['https://evil.example/', 'https://velog.velcdn.com.evil.example/', 'https://velog.velcdn.com/a)[x](b/'])(
    'is not believed about %s',
    async (address, { writer }) => {
      writeGallery(writer, 1);
      await writer.save();
      writer.edit(RECORD, 'https://velog.velcdn.com/', address);
      writer.write('b.md', '![](img/0.png)');
      expect((await writer.save('b.md')).post.body).toBe(`![](${writer.velog.uploads[1]?.url})`);
    },
  );

  test('is not written through a link out of the workspace', async ({ writer }) => {
    writer.write('../elsewhere/keep', '');
    symlinkSync(writer.at('../elsewhere'), writer.at('.velog'));
    writeGallery(writer, 1);
    await writer.save();
    writer.edit('post.md', 'Hello', 'Again');
    await writer.save();
    expect(existsSync(writer.at('../elsewhere/assets.jsonl'))).toBe(false);
    expect(writer.velog.uploads).toHaveLength(1);
  });
});

describe('a path', () => {
  test.for([
    ['img/Shot.PNG', '![](IMG/shot.png)'],
    ['posts/그림/가.png'.normalize('NFD'), '![](그림/가.png)'],
    ['posts/그림.png', `![](${encodeURI('그림.png'.normalize('NFD'))})`],
    ['posts/a b.png', '![](<a b.png>)'],
    ['posts/100%25.png', '![](100%25.png)'],
    ['posts/a.png', '![](./a.png?raw=true)'],
    ['posts/a#1.png', '![](a#1.png)'],
    ['public/a.png', '![](/a.png)'],
    ['src/assets/a.png', '![](@/assets/a.png)'],
    ['static/a.png', '![](@site/static/a.png)'],
    ['posts/a/b.png', '![](b.png)'],
    ['far/away/A.png', '![[a.png|300]]'],
  ])('finds %s by %s', async ([file, markdown], { writer }) => {
    writer.write(file, png());
    writer.write('posts/a.md', markdown.replace('IMG', '../IMG'));
    expect((await writer.save('posts/a.md')).post.body).toContain(writer.velog.uploads[0].url);
  });

  test('that could mean two files is refused, unless one is nearer', async ({ writer }) => {
    writer.write('one/a.png', png(1));
    writer.write('two/img/a.png', png(2));
    writer.write('post.md', '![[a.png]]');
    expect((await problemOf(writer.save())).flaws[0]?.message).toContain('one/a.png, two/img/a.png');
    writer.write('two/post.md', '![[a.png]]');
    await writer.save('two/post.md');
    expect(writer.velog.uploads[0].bytes).toEqual(png(2));
  });

  test('to a network share is never tried', async ({ writer }) => {
    writer.write('host.invalid/share/a.png', png());
    writer.write('post.md', '![](%5C%5Chost.invalid/share/a.png)');
    expect((await problemOf(writer.save())).flaws[0]?.message).toContain('not found');
  });

  test('is not guessed from its name outside an Obsidian vault', async ({ writer }) => {
    writer.write('other/a.png', png());
    writer.write('post.md', '![](a.png)');
    expect((await problemOf(writer.save())).flaws[0]?.message).toContain('not found');
    writer.write('.obsidian/app.json', '{}');
    expect((await writer.save()).action).toBe('created');
  });
});

import { randomBytes } from 'node:crypto';
import { expect } from 'vitest';
import type { LocalPicture } from '../../../webview/post/protocol';
import { sha256 } from '../../../src/blog';
import { pngOf } from '../../../src/images/convert/png';
import { dataAddress, original, seen, svg } from '../../support/converted';
import { GITHUB_TOKEN } from '../../support/credentials';
import { png } from '../../support/pictures';
import { test } from '../../support/with-agent';
import { post, problemOf } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

const BODY = '![](a.svg)\n\n![[IMG_1.HEIC]]\n\n<img src="c.bmp">';
const LEAKING = svg(`<text><tspan>${GITHUB_TOKEN.slice(0, 9)}</tspan>${GITHUB_TOKEN.slice(9)}</text>`);

function writeAll(writer: Writer) {
  writer.write('a.svg', original('flow.drawio.svg'));
  writer.write('photos/IMG_1.HEIC', original('photo.heic'));
  writer.write('c.bmp', original('24.bmp'));
  writer.write('d.avif', original('alpha-10-bit.avif'));
  writer.write('post.md', post('thumbnail: d.avif', BODY));
}

const refusalOf = async (writer: Writer) =>
  (await problemOf(writer.save())).flaws.map(({ message }) => message).join('\n');

test('each format goes up once as PNG or JPEG, is known by its own bytes, and comes back as its file', async ({
  writer,
}) => {
  const { velog, decoder, renderer } = writer;
  writeAll(writer);
  expect((await writer.check()).filter(({ severity }) => severity !== 'note')).toEqual([]);
  expect([decoder.formats, renderer.drawings]).toEqual([[], []]);

  await writer.save();
  const formats = await Promise.all(velog.uploads.map(async ({ bytes }) => (await seen(bytes)).format));
  expect(formats.sort()).toEqual(['jpeg', 'png', 'png', 'png']);
  const [stored] = velog.posts;
  expect(velog.uploads.filter(({ url }) => !stored.body.includes(url)).map(({ url }) => url)).toEqual([
    stored.thumbnail,
  ]);
  expect(writer.read('.velog/assets.jsonl')).toContain(sha256(original('photo.heic')));

  await writer.restart('another machine');
  writer.write('second.md', post('', BODY).replace('Hello', 'Second'));
  await writer.save('second.md');
  expect([velog.uploads.length, decoder.formats.length, renderer.drawings.length]).toEqual([4, 3, 1]);

  await writer.restart();
  stored.body += `\n![again](${velog.uploads.find(({ url }) => url.endsWith('jpeg'))!.url})`;
  await writer.pull();
  expect(writer.read('post.md')).toContain(`${BODY}\n\n![again](photos/IMG_1.HEIC)`);
});

test('the preview shows them, and a save after it converts nothing again', async ({ writer }) => {
  writeAll(writer);
  const sent: LocalPicture[] = [];
  const pictures = writer.blog.previewPictures(writer.renderer, (picture) => sent.push(picture));
  await pictures.update(await writer.blog.preview(writer.asTyped()), new AbortController().signal);
  await writer.save();
  expect(sent.map(({ bytes }) => sha256(bytes!)).sort()).toEqual(
    writer.velog.uploads.map(({ bytes }) => sha256(bytes)).sort(),
  );
  expect([sent.length, writer.decoder.formats.length, writer.renderer.drawings.length]).toEqual([4, 3, 1]);
});

test('the preview does not try a failed conversion again at each keystroke', async ({ writer }) => {
  const file = original('photo.avif');
  writer.write('a.avif', file.fill('text ', file.indexOf('mdat') + 4));
  writer.write('post.md', post('', '![](a.avif)'));
  const sent: LocalPicture[] = [];
  const pictures = writer.blog.previewPictures(writer.renderer, (picture) => sent.push(picture));
  const update = async () => pictures.update(await writer.blog.preview(writer.asTyped()), new AbortController().signal);
  await update().then(update);
  expect([sent, writer.decoder.formats]).toMatchObject([[{ problem: expect.stringContaining('damaged') }], ['AVIF']]);
});

test.for([
  ['a.png', svg('<rect/>'), /SVG format.*ends in \.svg/],
  ['a.jpg', original('photo.heic'), /HEIC format.*ends in \.heic/],
  ['a.heic', original('photo.avif'), /AVIF format/],
  ['a.svg', 'password=1', /holds text/],
  ['a.bmp', 'BM password=1', /holds text/],
] as const)('%s with other contents is refused, and reaches no decoder', async ([name, bytes, reason], { writer }) => {
  writer.write(name, bytes);
  writer.write('post.md', post('', `![](${name})`));
  expect(await refusalOf(writer)).toMatch(reason);
  expect([writer.decoder.formats, writer.renderer.drawings, writer.velog.writes()]).toEqual([[], [], []]);
});

test('the same bytes are judged by each of their names', async ({ writer }) => {
  for (const name of ['a.svg', 'a.png']) writer.write(name, svg('<circle/>'));
  writer.write('post.md', post('', `![](a.svg)\n![](a.png)\n![](${dataAddress('svg+xml', svg('<circle/>'))})`));
  const findings = (await writer.check()).filter(({ code }) => code === 'refused-image');
  expect(findings.map(({ message }) => message.split(':')[0])).toEqual(['"a.png"', '"embedded image"']);
});

test('what a host makes goes through the validator before anything is sent', async ({ writer }) => {
  writer.write('first.png', png(1));
  writer.write('a.bmp', original('24.bmp'));
  writer.write('post.md', post('', '![](first.png) ![](a.bmp)'));
  writer.decoder.convert = () => Promise.resolve(Buffer.concat([png(), Buffer.from('more')]));
  expect(await refusalOf(writer)).toMatch(/"a\.bmp"/);
  expect(writer.velog.writes()).toEqual([]);
});

test('what the picture will lack is said by a check, a save and the tool', async ({ writer, agent }) => {
  writer.write('a.svg', svg('<image href="photo.png"/>'));
  writer.write('b.avif', original('animated.avif'));
  writer.write('post.md', post('', '![a](a.svg)\n\n![b](b.avif)'));
  const said = /a\.svg.*left out[^]*b\.avif.*one frame/;
  expect((await writer.check()).map(({ message }) => message).join()).toMatch(said);
  expect(JSON.stringify((await writer.save()).notes)).toMatch(said);
  expect((await agent.call('upload_image', { path: 'b.avif' })).warning).toMatch(/one frame/);
});

test('a credential in an SVG is marked, refuses an agent and asks a person', async ({ writer, agent }) => {
  writer.write('a.svg', LEAKING);
  writer.write('post.md', post('', '![a](a.svg)'));
  expect(await writer.check()).toMatchObject([{ code: 'credential', severity: 'error' }]);
  expect(await agent.refused('credential', 'save_file', { path: 'post.md' })).not.toContain(GITHUB_TOKEN);
  await agent.refused('credential', 'upload_image', { path: 'a.svg' });

  await expect(writer.save('post.md', { answers: [undefined] })).rejects.toThrow();
  const caller = writer.caller({ answers: [undefined] });
  await expect(writer.blog.uploadImage({ file: writer.at('a.svg'), wasPicked: true, caller })).rejects.toThrow();
  expect(writer.questions.map(({ message }) => /seems to hold a credential/.test(message))).toEqual([true, true]);
  expect(writer.velog.writes()).toEqual([]);
  await writer.save('post.md', { answers: ['Send Anyway'] });
  expect(writer.velog.uploads).toHaveLength(1);
});

test("an agent's 10 MB holds for the file and for what is made of it", async ({ writer, agent }) => {
  writer.write('large.bmp', Buffer.concat([original('24.bmp'), Buffer.alloc(11e6)]));
  expect((await agent.send('upload_image', { path: 'large.bmp' }, [])).text).toMatch(/^Failed.*10 MB/s);
  expect(writer.decoder.formats).toEqual([]);

  writer.write('small.avif', original('photo.avif'));
  writer.decoder.convert = () => pngOf({ pixels: randomBytes(4 * 1700 * 1700), width: 1700, height: 1700 });
  expect((await agent.send('upload_image', { path: 'small.avif' }, [])).text).toMatch(/^Failed.*10 MB/s);
  expect(writer.velog.writes()).toEqual([]);
});

import { expect, test } from 'vitest';
import { html, original, reachingOut, seen, svg } from '../support/converted';
import { openBlog } from './open-blog';

// A dark theme must not reach the picture.
const blog = openBlog({ settings: { 'workbench.colorTheme': 'Default Dark Modern' } });
const NAMES = ['flow.drawio.svg', 'photo.heic', 'alpha-10-bit.avif', 'rle.bmp'];

async function saved(name: string, body: string) {
  const { editor, velog, files } = blog;
  const before = velog.uploads.length;
  files.write(`${name}.md`, `# ${name}\n\n${body}\n`);
  await editor.openFile(`${name}.md`);
  await editor.runCommand('Velog: Save as Draft');
  await editor.notification(`Saved the draft "${name}"`);
  return Promise.all(velog.uploads.slice(before).map(({ bytes }) => seen(bytes)));
}

test('each format is converted and uploaded', async () => {
  for (const name of NAMES) blog.files.write(name, original(name));
  const [drawing, ...photos] = await saved('formats', NAMES.map((name) => `![${name}](${name})`).join('\n\n'));
  await blog.editor.screenshot('converted');
  const { width, height, at, nameAt, count } = drawing;
  expect([width, height, nameAt(5, 5), nameAt(768, 250)]).toEqual([1536, 312, 'clear', 'white']);
  expect([at(280, 30), nameAt(960, 30)]).toEqual([[218, 232, 252, 255], 'white']);
  expect(count('red')).toBeGreaterThan(50);
  // Where draw.io's "Text is not SVG" would be.
  expect(count('black', [260, 230, 1270, 312])).toBe(0);
  expect(photos.map(({ format, quarters }) => `${format} ${quarters}`)).toEqual([
    'jpeg red green blue white',
    'png red green blue clear',
    'png red green blue white',
  ]);
});

test('Korean is drawn whatever font is named, and a label with no colour is dark', async () => {
  const { files } = blog;
  for (const letter of '한글')
    files.write(`${letter}.svg`, svg(`<text y="40" font-size="40" font-family="Arial">${letter}</text>`));
  files.write(
    'plain.svg',
    svg(html('<b style="font-size:40px">H</b>'), 'width="100" height="50" style="color-scheme: light dark"'),
  );
  files.write('unnamed.svg', svg('<text y="40" font-size="40">한</text>'));
  const [one, other, plain, unnamed] = await saved(
    'letters',
    '![](한.svg) ![](글.svg) ![](plain.svg) ![](unnamed.svg)',
  );
  expect(one.count('black')).toBe(unnamed.count('black'));
  expect(one.count('black')).toBeGreaterThan(150);
  expect(one.count('black')).not.toBe(other.count('black'));
  expect(plain.nameAt(95, 45)).toBe('white');
});

test('an SVG runs no script, reads no file and asks no server', async () => {
  const { markup, requests } = await reachingOut(blog.files.at('red.png'));
  blog.files.write('reaching.svg', markup);
  const [picture] = await saved('reaching', '![](reaching.svg)');
  expect([picture.quarters, picture.count('red'), requests]).toEqual(['green green green green', 0, []]);
  const policy = await blog.editor.webview.locator('meta[http-equiv]').getAttribute('content');
  expect(policy).toMatch(
    /^default-src 'none'; script-src '[^']+'; base-uri 'none'; form-action 'none'; img-src data:$/,
  );
});

test('the preview shows them, and opens no other tab', async () => {
  const { editor, files } = blog;
  files.write('p.svg', original('flow.drawio.svg').toString().replace('HTTP/2', 'gRPC'));
  files.write('p.HEIC', original('alpha.heic'));
  files.write('preview.md', '# Preview\n\n![a](p.svg)\n\n![[p.HEIC]]\n');
  await editor.openFile('preview.md');
  await editor.runCommand('Velog: Preview Post');
  const images = editor.webview.locator('article img');
  await expect
    .poll(() => images.evaluateAll((all: HTMLImageElement[]) => all.map(({ naturalWidth }) => naturalWidth)))
    .toEqual([1536, 128]);
  await editor.screenshot('converted-preview');
  expect(await editor.page.getByRole('tab', { name: 'Diagram Preview' }).count()).toBe(0);
});

test('Upload Image is offered for them in the explorer', async () => {
  const { editor, files, velog } = blog;
  files.write('turned.AVIF', original('turned.avif'));
  await editor.explorerMenu('turned.AVIF', 'Upload Image…');
  await (await editor.dialog()).click('Upload');
  await editor.notification('Uploaded turned.AVIF');
  expect((await seen(velog.uploads.at(-1)!.bytes)).quarters).toBe('white green blue red');
});

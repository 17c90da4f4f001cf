import { expect, test } from 'vitest';
import { original, reachingOut, seen } from '../support/converted';
import { NO_VARIABLE, openComputer, post } from './harness/open-computer';

const pc = openComputer();
const NAMES = ['flow.drawio.svg', 'photo.heic', 'alpha-10-bit.avif', 'rle.bmp'];

test('the installed program converts each format, and uploads it once', async () => {
  const { files, velog } = pc;
  for (const name of NAMES) files.write(name, original(name));
  files.write('a.md', post('A', NAMES.map((name) => `![${name}](${name})`).join('\n\n')));
  expect(await pc.run(['check'], NO_VARIABLE)).toMatchObject({ code: 0, stdout: '' });
  expect((await pc.run(['save', 'a.md'])).code).toBe(0);
  const [drawing, ...photos] = await Promise.all(velog.uploads.map(({ bytes }) => seen(bytes)));
  expect([drawing.width, drawing.count('red') > 50]).toEqual([1536, true]);
  expect(photos.map(({ format, quarters }) => `${format} ${quarters}`)).toEqual([
    'jpeg red green blue white',
    'png red green blue clear',
    'png red green blue white',
  ]);
  expect((await pc.run(['save', 'a.md'])).stdout).toContain('already up to date');
  expect(velog.uploads).toHaveLength(4);
});

test('an SVG reads no file and asks no server', async () => {
  pc.files.write('a.md', post('A', '![a](a.svg)'));
  const { markup, requests } = await reachingOut(pc.files.at('red.png'));
  pc.files.write('a.svg', markup);
  const { code, stdout, stderr } = await pc.run(['save', 'a.md']);
  expect([code, stdout + stderr]).toEqual([0, expect.stringContaining('left out')]);
  expect((await seen(pc.velog.uploads[0].bytes)).quarters).toBe('green green green green');
  expect([requests, pc.velog.refusedHosts]).toEqual([[], []]);
});

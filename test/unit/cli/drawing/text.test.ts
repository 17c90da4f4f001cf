import { gemoji } from 'gemoji';
import { describe, expect, test } from 'vitest';
import { renderingOf } from '../../../../src/blog/render/rendering';
import { Fonts } from '../../../../src/cli/drawing/fonts';
import { SvgRenderer } from '../../../../src/cli/drawing/svg-renderer';
import { Typesetter } from '../../../../src/cli/drawing/typesetter';
import { undrawable } from '../../../../src/diagram/findings';
import type { Drawing } from '../../../../src/diagram/protocol';
import { MARK, paletteOf } from '../../../../src/diagram/scene/palette';
import { bitmapOf, card, drawn, mermaid, readInstalledAsset } from '../../../support/svg-renderer';

const fonts = await Fonts.load(readInstalledAsset);
const lackingIn = (text: string, isBold = false) =>
  fonts.signsOf(text, isBold).flatMap((sign) => ('lacking' in sign ? sign.lacking : []));
const set = (text: string) => new Typesetter(fonts).set(text, { px: 20 });
const range = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, index) => String.fromCodePoint(first + index)).join('');

const KINDS: Record<string, (text: string) => Drawing> = {
  diagram: card,
  cover: (title) => ({ kind: 'cover', cover: { title } }),
  Mermaid: (text) => mermaid(`flowchart LR\n  A["${text}"]`),
};

describe.each(Object.entries(KINDS))('in a %s', (_, drawingOf) => {
  test('decomposed Korean is drawn as composed Korean is', async () => {
    const text = '한글 값 Redis를';
    const reply = await drawn(drawingOf(text.normalize('NFD')));
    expect(reply.findings).toEqual([]);
    expect(reply.pngBase64).toBe((await drawn(drawingOf(text))).pngBase64);
  });

  test('Hanja, kana, symbols and emoji are drawn', async () => {
    const reply = await drawn(drawingOf('無停止 かな ㅋㅋ ①→ ✅'));
    expect(reply.findings).toEqual([]);
    expect(bitmapOf(reply).countOf('#00d26a')).toBeGreaterThan(100);
  });

  test('a character with no font is marked and named, and the picture is not finished', async () => {
    const drawing = drawingOf('태국 ก ก');
    const reply = await drawn(drawing);
    const { problems, finished } = renderingOf({ drawing }, reply);
    expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining('characters: ก (U+0E01). ')]);
    expect(finished).toBeUndefined();
    expect(bitmapOf(reply).countOf(MARK)).toBeGreaterThan(100);
    expect((await drawn(drawingOf('태국'))).findings).toEqual([]);
  });
});

test.each([false, true])('every Hangul syllable and letter has a glyph (bold: %s)', (isBold) => {
  const hangul = range(0xac00, 0xd7a3) + range(0x3131, 0x3163);
  expect(fonts.signsOf(hangul, isBold).filter((sign) => 'face' in sign)).toHaveLength(hangul.length);
});

test("all but one Hanja of Korea's standard set have a glyph", () => {
  const codes = [];
  for (let row = 0xca; row <= 0xfd; row++) for (let cell = 0xa1; cell <= 0xfe; cell++) codes.push(row, cell);
  const hanja = new TextDecoder('euc-kr').decode(Uint8Array.from(codes));
  expect(hanja).toHaveLength(4_888);
  expect(lackingIn(hanja)).toEqual(['隙']);
});

test('Hanja in a bold title are heavier than in plain text', async () => {
  const inkOf = async (label: string) =>
    bitmapOf(await drawn(mermaid(`flowchart LR\n  A["${label}"]`))).countOf(paletteOf().ink);
  expect(await inkOf('<b>改善</b>')).toBeGreaterThan((await inkOf('改善')) * 1.3);
});

test('each emoji is either a picture or a problem, and never a gap', () => {
  const all = [...gemoji.map(({ emoji }) => emoji), '👉🏽', '👍🏿'];
  const blank = all.filter((emoji) => {
    const { outline, pictures } = set(emoji).drawAt([0, 0]);
    return outline === '' && !/<(path|rect|circle|ellipse)/.test(pictures);
  });
  expect(blank).toEqual([]);
  expect(lackingIn('🚀👉👉🏽👍🏿👨‍💻1️⃣⚠️❤️')).toEqual([]);
  expect(lackingIn('🇰🇷')).toEqual(['🇰🇷']);
});

test('👉 is the mirror image of 👈', () => {
  expect(set('👉').drawAt([0, 0]).pictures).toContain('scale(-');
  expect(set('👈').drawAt([0, 0]).pictures).not.toContain('scale(-');
});

test('a sign is plain unless it asks to be an emoji', () => {
  expect(fonts.signsOf('1 ©').map((sign) => 'face' in sign)).toEqual([true, true, true]);
  expect(fonts.signsOf('1️⃣')).toEqual([{ emoji: 'keycap-1' }]);
});

test('a message names ten characters at most, and holds none that a terminal would obey', async () => {
  const [many] = (await drawn(card(range(0xe01, 0xe14)))).findings;
  expect(many.name?.match(/U\+/g)).toHaveLength(10);
  expect(many.name).toMatch(/, …$/);
  expect(undrawable(['\u009b'])).toMatchObject([{ name: '(U+009B)' }]);
});

test.each(['</text><rect width="900" height="900" fill="#f0f"/>', '<!-- & ]]> &lt; "a" \'b\''])(
  'markup in a title is drawn as its characters: %s',
  async (text) => {
    expect(new Set(fonts.signsOf(text).map((sign) => 'face' in sign))).toEqual(new Set([true]));
    const bitmap = bitmapOf(await drawn(card(text)));
    expect(bitmap.countOf('#ff00ff')).toBe(0);
    expect(bitmap.countOf(paletteOf().ink)).toBeGreaterThan(500);
  },
);

test('the fallback font and the emoji are read only for text that needs them', async () => {
  const read: string[] = [];
  const renderer = new SvgRenderer((name) => (read.push(name), readInstalledAsset(name)));
  await renderer.draw(card('캐시 → Redis'));
  expect(read.filter((name) => /fallback|emoji/.test(name))).toEqual([]);
  await renderer.draw(card('改善'));
  expect(read).toContain('fallback.ttf');
  expect(read).not.toContain('emoji-pictures.json');
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { untranslator } from '../../../src/markdown/merge/untranslate';
import { traced, tracedThrough } from '../../../src/markdown/source-lines';
import { translate, translationSteps } from '../../../src/markdown/translate/translate';
import { render } from '../../../webview/post/render/render';
import { Tally } from '../../support/tally';

const ON = { links: new Map([['b.md', 'https://velog.io/@mina/b']]) };

/** As typed, as sent, and something that only the page of the second has. */
const TRANSLATED: [string, string, RegExp][] = [
  ['- a\n\t- b', '- a\n    - b', /<ul>[^]*<ul>/],
  ['글\n1. a\n2. b', '글\n\n1. a\n2. b', /<ol>/],
  ['글\n| a | b |\n| - | - |\n| 1 | 2 |', '글\n\n| a | b |\n| - | - |\n| 1 | 2 |', /<table>/],
  ['<br>  \n  \n## 제목', '<br>  \n\n## 제목', /<h2/],
  ['- 가\n\t- 나\n글', '- 가\n    - 나\n      글', /<ul>[^]*<ul>/],
  ['1) 하나\n- 가\n2) 둘\n- 나', '1. 하나\n- 가\n2. 둘\n- 나', /<ol start="2">/],
  ['> [!TIP] 2**10', '> 2**10', />2\*\*10/],
  ['1) a\n2) b', '1. a\n2. b', /<ol>/],
  ['- [x] a\n- [ ] b', '- ✅ a\n- [ ] b', /✅/],
  [
    'a[^n]\n\n[^n]: 주',
    'a<a href="#fn-1">\\[1\\]</a>\n\n---\n\n1. <span id="fn-1"></span>주',
    /"#fn-1">\[1\]<[^]*id="fn-1"/,
  ],
  ['> [!WARNING]\n> 조심', '> **경고**\n> 조심', /<strong>경고/],
  [':::message alert\n조심\n:::', '> **경고**\n> 조심', /<blockquote/],
  ['<details>\n<summary>답</summary>\n\n42\n\n</details>', '#### 답\n\n42\n', /<h4/],
  ['```sh\necho "a"\n```', '```bash\necho "a"\n```', /token/],
  ['```c++\nint a;\n```', '```cpp\nint a;\n```', /token/],
  ['```SQL\nSELECT 1\n```', '```sql\nSELECT 1\n```', /token/],
  ['```js:app.js\nlet a\n```', '```js\nlet a\n```', /token/],
  ['```math\nx^2\n```', '$$\nx^2\n$$', /math-display/],
  ['$$x^2$$', '$$\nx^2\n$$', /math-display/],
  ['[b](b.md)', '[b](https://velog.io/@mina/b)', /velog\.io/],
];

const UNTOUCHED = [
  '````md\n1) a\n- [x] b\n> [!NOTE]\n[b](b.md)\n```sh\n```\n````',
  '`[^1]` and `<details>`\n\n`[b](b.md)`',
  '[^a-z] matches no letter',
  '[^abc]: a, b, c를 제외\n\n다음',
  '```make\nall:\n\tcc a.c\n```',
  '<!--\n1) a\n-->',
  '값은 $$x$$ 이다',
  '(1) a, f(2) b',
  '1) 가\n2) 나\n문제 2\n1) 다',
  '1) 첫째\n\n3) 셋째',
  '<details> 태그의 끝은 </details> 이다',
  '<div><pre>\na\n  \nb\n</pre></div>',
  '$$\n1) a\n$$',
];

test.for(TRANSLATED)('%j is sent as %j', ([typed, sent, sign]) => {
  expect(translate(typed, ON)).toBe(sent);
  expect([sign.test(render(typed)), sign.test(render(sent))]).toEqual([false, true]);
  expect(translate(typed, undefined)).toBe(typed);
});

test.for(UNTOUCHED)('%j stays as it is', (typed) => expect(translate(typed, ON)).toBe(typed));

test.for([
  ['<details><summary>`<div>` 와 <b>Bean</b>을</summary>\n\n</details>', '#### `<div>` 와 Bean을'],
  ['![a[^1]](u) [b[^1]](u)\n\n[^1]: 주', '![a\\[1\\]](u) [b\\[1\\]](u)'],
])('%j keeps its words whole', ([typed, line]) => expect(translate(typed, ON).split('\n')[0]).toBe(line));

test('a tab in code inside a list is kept', () => {
  expect(translate('- a\n\t```go\n\tif a {\n\t\tb()\n\t```', ON)).toBe(
    '- a\n    ```go\n    if a {\n    \tb()\n    ```',
  );
});

const pieces = [...TRANSLATED.map(([typed]) => typed), ...UNTOUCHED];
const bodies = (gaps: string[]) =>
  fc
    .array(fc.tuple(fc.constantFrom(...pieces), fc.constantFrom(...gaps)), { maxLength: 8 })
    .map((parts) => parts.map(([piece, gap], index) => `${piece}${gap.replace('N', String(index))}`).join(''));
const RUNS = { numRuns: 500 };

test('translating twice changes nothing more, however things adjoin', () => {
  const tally = new Tally();
  const isIdempotent = (body: string) => {
    const once = translate(body, ON);
    expect(translate(once, ON)).toBe(once);
    tally.add({ translated: once !== body });
  };
  fc.assert(fc.property(bodies(['\n', '\n\n', ' ', '\n> ', '\n- ', '\n\t']), isIdempotent), RUNS);
  tally.expectShares({ translated: 0.3 });
});

test('text between translated things keeps its bytes and its line, and an edit to it comes back alone', () => {
  const tally = new Tally();
  const holds = (body: string) => {
    let sent = traced(body, 1);
    for (const { changes } of translationSteps(body, ON)) sent = tracedThrough(sent, changes.flat());
    const prose = (text: string, lineOf: (index: number) => number) =>
      text.split('\n').flatMap((line, index) => (line.startsWith('문단') ? `${lineOf(index)}:${line}` : []));
    expect(sent.text).toBe(translate(body, ON));
    expect(prose(sent.text, (index) => sent.lines[index])).toEqual(prose(body, (index) => index + 1));
    const edited = (text: string) => text.replace('문단 0', '고친 문단 0');
    const back = untranslator(body, ON)(edited(sent.text));
    expect(translate(back, ON)).toBe(edited(sent.text));
    const hasFootnote = body.includes('[^n]');
    if (!hasFootnote) expect(back).toBe(edited(body));
    tally.add({ 'translated and taken back': !hasFootnote && sent.text !== body });
  };
  fc.assert(fc.property(bodies(['\n\n문단 N\t 1) *그대로*  \n\n']), holds), RUNS);
  tally.expectShares({ 'translated and taken back': 0.3 });
});

test.for(TRANSLATED)('%j is left alone in code, beside text that is translated', ([typed]) => {
  const code = `~~~~\n${typed}\n~~~~\n\n\`\` ${typed.replace(/\s+/g, ' ')} \`\``;
  const sent = translate(`${code}\n\n${typed}\n`, ON);
  expect([sent.slice(0, code.length), sent.includes(`\n\n${typed}\n`, code.length)]).toEqual([code, false]);
});

test.for([
  [1_000, false],
  [1_001, true],
] as const)('that %i <details> are left as they are is %s', ([count, isLeft]) => {
  expect(translate('<details>\n\na\n\n</details>\n\n'.repeat(count), ON).includes('<details>')).toBe(isLeft);
});

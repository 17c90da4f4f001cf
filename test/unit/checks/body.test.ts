import { expect } from 'vitest';
import { applyEdits } from '../../../src/markdown/text';
import { render } from '../../../webview/post/render/render';
import { test } from '../../support/with-writer';

const WRAPPED = [
  'The cache keeps each response for as long as its header allows, and asks the',
  'server again only when that time has passed or when the reader has forced a',
  'reload of the page.',
];

/** The code, the text, the text after the first fix, and what only the page of that one has. */
const FLAGGED: [string, string, string, RegExp?][] = [
  ['hard-wrap', WRAPPED.join('\n'), WRAPPED.join(' '), /the server/],
  ['line-backslash', '첫 줄\\\n둘째', '첫 줄\n둘째', /줄<br/],
  ['double-break', '첫 줄<br>\n둘째', '첫 줄\n둘째', /줄<br \/>\n둘/],
  ['blank-lines-in-list', '- a\n  ```\n  x\n\n\n  y\n  ```', '- a\n  ```\n  x\n\n  y\n  ```', /x\n\ny/],
  [
    'markdown-in-html',
    '<img src="https://a.io/a.png">\n**굵게**',
    '<img src="https://a.io/a.png">\n\n**굵게**',
    /<strong/,
  ],
  ['parenthesis-list', '1. a\n1) b', '1. a\n   1. b', /<ol>[^]*<ol>/],
  ['asterisks', '2 * 3 * 4', '2 \\* 3 \\* 4', /2 \* 3/],
  ['asterisks', '*.js와 *.ts', '\\*.js와 \\*.ts', /\*\.js/],
  ['brackets-before-link', '[참고] [글](https://a.io)', '\\[참고\\] [글](https://a.io)', />글<\/a>/],
  ['escaped-angle', 'List\\<T\\>', 'List&lt;T\\>', /List&lt;T&gt;/],
  ['vanishing-tag', '타입은 List<String> 이다', '타입은 `List<String>` 이다', /String/],
  ['dollars', '$HOME/$USER', '\\$HOME/\\$USER', /\$HOME\/\$USER/],
  ['unknown-math', '$$\n\\begin{align}a\\end{align}\n$$', '$$\n\\begin{aligned}a\\end{aligned}\n$$', /katex-html/],
  ['deleted-attribute', '`<a onclick="go()">`', "`<a onclick='go()'>`", /onclick/],
  ['table-alignment', '| a | b |\n| :-: | - |\n| 1 | 2 |', '| a | b |\n| --- | - |\n| 1 | 2 |'],
  [
    'pipe-in-code',
    '| a | b |\n| - | - |\n| `x \\| y` | 2 |',
    '| a | b |\n| - | - |\n| <code>x &#124; y</code> | 2 |',
    /x \| y/,
  ],
  ['ignored-layout', '<center>가운데</center>', '가운데'],
  [
    'ignored-layout',
    '<img src="https://a.io/a.png" style="width: 50%">',
    '<img src="https://a.io/a.png" width="50%">',
    /50%/,
  ],
  ['dropped-tag', '키 <kbd>Ctrl</kbd>', '키 `Ctrl`', /<code>Ctrl/],
  ['thin-bold', '아주 <b>중요</b>', '아주 <strong>중요</strong>', /<strong/],
  ['space-in-address', '![a](https://a.io/a b.png)', '![a](https://a.io/a%20b.png)', /<img/],
  ['media', '<iframe src="https://vimeo.com/1"></iframe>', '<https://vimeo.com/1>', /href="https:..vimeo/],
  ['vanishing-tag', 'Map<String, List<Integer>> 값', '`Map<String, List<Integer>>` 값', /Integer/],
  ['vanishing-tag', '이 <img> 태그', '이 `<img>` 태그', /&lt;img/],
  ['vanishing-tag', '이 <details> 태그', '이 `<details>` 태그', /details/],
  ['dropped-tag', '**<u>중요</u>**', '**중요**'],
  ['dropped-tag', 'x<sup>2</sup>3', 'x23'],
  ['underscores', 'my_var 과 id_ 값', 'my\\_var 과 id\\_ 값', /my_var/],
  ['address-runs-on', 'https://a.io에서 본다', '[https://a.io](https://a.io)에서 본다', /href="https:..a.io"/],
  ['embed', '!youtube[https://youtu.be/dQw4w9WgXcQ]', '!youtube[dQw4w9WgXcQ]', /embed.dQw/],
  ['highlight', '**==중요==**', '**중요**'],
  ['highlight', '==중요==', '**중요**', /<strong/],
  ['emoji-code', '끝 :tada:', '끝 🎉', /🎉/],
  ['www-address', '출처: www.naver.com', '출처: [www.naver.com](https://www.naver.com)', /<a /],
  ['embed', '보자 !youtube[abc]', '보자\n\n!youtube[abc]', /<iframe/],
  [
    'lost-cell',
    '| a | b |\n| - | - |\n| `x || y` | 끝 |',
    '| a | b |\n| - | - |\n| <code>x &#124;&#124; y</code> | 끝 |',
    /끝/,
  ],
  ['unclosed-fence', '```js\nlet a;\n\n## 다음', '```js\nlet a;\n```\n\n## 다음', /<h2/],
  ['unclosed-fence', '```\na\n\n## 다음\n\n```js\nb\n```', '```\na\n```\n\n## 다음\n\n```js\nb\n```', /<h2/],
  ['unclosed-fence', '> ~~~\n> a\n>\n> **뒤**', '> ~~~\n> a\n> ~~~\n>\n> **뒤**', /<strong/],
  ['remote-image', '![a](https://github.com/m/r/blob/main/a.png)', '![a](https://github.com/m/r/raw/main/a.png)'],
  ['wiki-link', '[[지난 글|앞 글]] 참고', '앞 글 참고'],
];

const TRANSLATED = /^(brackets-before-link|escaped-angle|highlight|emoji-code|wiki-link)|List</;

test.for(FLAGGED)('%s: %j is mended to %j', async ([code, typed, mended, sign], { writer }) => {
  // The fix lands in the right place below front matter, whatever the line ends.
  const head = '---\ntitle: T\n---\n';
  writer.write('post.md', `\uFEFF${head}${typed}`.replaceAll('\n', '\r\n'));
  if (TRANSLATED.test(code + typed)) {
    expect(await writer.check()).toEqual([]);
    writer.settings.translate = false;
  }
  const found = await writer.check();
  expect(found.map((finding) => finding.code)).toEqual([code]);
  writer.write('post.md', applyEdits(head + typed, found[0].fixes[0].edits));
  expect(writer.read('post.md')).toBe(head + mended);
  expect(await writer.check()).toEqual([]);
  if (sign) expect([sign.test(render(typed)), sign.test(render(mended))]).toEqual([false, true]);
});

test.for([
  '오늘은 캐시를 배웠다.\n내일은 쿠키를 배운다.\n모레는 쉰다.',
  '**훅(Hook)**은 *중요*하고 _속성_은 1~3일 또는 5~7일',
  '$5 또는 $50, 그리고 $a * b * c$ 와 $x_1$',
  'a < b 이고 c > d, a == b == c, 12:30:45, std::vector::size',
  '[[1, 2], [3, 4]] 와 [[Prototype]] 와 a[[0]]',
  '`List<String>` `2 * 3 * 4` `$A/$B` `[[노트]]` `:tada:`',
  '```html\n<button onclick="go()">\n```',
  '%% List<String> [[노트]] [x](none.md) %%\n\n<!-- 2 * 3 * 4 -->',
  '$W_1$$P_3$의 곱이 $Q_4$에',
  '<pre>\na\n\n</pre>\n## 제목',
  '대단하다![^1] React[^1](v18)는\n\n[^1]: 출처는 여기',
  '<details>\n<summary>답</summary>\n# 제목\n</details>',
  'my_var_name 과 user_id, https://ko.wikipedia.org/wiki/이 그리고 a[i][j]',
  '# List<String> 정리\n\n본문',
  '````md\n```js\na\n\nb\n```\n````\n\n```js\nlet last;',
  '| a | b |\n| - | - |\n| x \\| y | 2 | |\n\n> a | b\n> -|-\n> 1 | 2',
  '![a](https://github.com/m/r/blob/main/a.png?raw=true) ![b](https://i.imgur.com/a.png) [c](http://localhost:3000/)',
  '경로는 C:\\Users\\\n다음 줄',
  '<img src="https://a.io/a.png" width="50%">\n\n<span style="color:red">빨강</span><br>끝',
  '- [ ] [할 일](https://a.io)\n\n도메인 www.example.com 은 예시다',
])('%j is not flagged', async (text, { writer }) => {
  writer.write('post.md', text);
  expect(await writer.check()).toEqual([]);
});

test.for([
  ['remote-image', '![](https://s3.amazonaws.com/a.png?X-Amz-Date=20240105T031500Z&X-Amz-Expires=3600)'],
  ['remote-image', '<img src="https://cdn.discordapp.com/attachments/1/2/a.png?ex=65d903de&amp;is=65c68ede">'],
  ['remote-image', '![](https://blog.kakaocdn.net/dna/a/img.png?expires=1753973999&signature=a)'],
  ['remote-image', '![][a]\n\n[a]: http://localhost:4000/assets/a.png'],
  ['remote-image', '![](https://drive.google.com/file/d/1a/view)'],
  ['lost-cell', '| a | b |\n| - | - |\n| 1 | 2 | 3 |'],
  ['lost-cell', '| a | b | \n| - | - | \n| 1 | 2 | 3 | '],
])('%s: %j has no one fix', async ([code, text], { writer }) => {
  writer.write('post.md', text);
  expect(await writer.check()).toMatchObject([{ code, fixes: [] }]);
});

test('with translation off, what it would mend is flagged with that as the fix', async ({ writer }) => {
  writer.settings.translate = false;
  writer.write('post.md', '> [!TIP]\n> 팁');
  const [found, ...more] = await writer.check();
  expect([found.code, more]).toEqual(['untranslated', []]);
  expect(applyEdits(writer.read('post.md'), found.fixes[0].edits)).toBe('> **팁**\n> 팁');
});

test('past the limit of findings, errors are the ones that are kept', async ({ writer }) => {
  writer.write('post.md', `${'2 * 3 * 4\n\n'.repeat(600)}![](none.png)`);
  const found = await writer.check();
  expect([found.length, found.at(-1)!.code]).toEqual([500, 'missing-image']);
});

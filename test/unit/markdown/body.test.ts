import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsePost } from '../../../src/markdown/post';
import { Tally } from '../../support/tally';

const parse = (body: string) => parsePost(`---\ntitle: T\n---\n${body}`, 'file.md');
const sent = (body: string) => parse(body).body(() => 'URL');

test.for([
  ['![a](a.png "Title")', '![a](URL "Title")'],
  ['![a](a (1).png)', '![a](URL)'],
  ['![a [b]](a.png)', '![a [b]](URL)'],
  ['[![a](a.png)](https://x.dev)', '[![a](URL)](https://x.dev)'],
  ['[![a](a.png)](a.png)', '[![a](URL)](URL)'],
  ['![a][R]\n\n[r]: a.png "T"', '![a][R]\n\n[r]: URL "T"'],
  ['![r]\n\n[r]: <a b.png>', '![r]\n\n[r]: URL'],
  ['![a](a.png =300x)', '<img src="URL" alt="a" width="300">'],
  ['![a|300](a.png)', '<img src="URL" alt="a" width="300">'],
  ['![a](a.png){: width="50%" }', '<img src="URL" alt="a" width="50%">'],
  ['![a"><b>](a.png){width=30}', '<img src="URL" alt="a&quot;&gt;&lt;b&gt;" width="30">'],
  ['![a](https://x.dev/a.png =300x)', '<img src="https://x.dev/a.png" alt="a" width="300">'],
  ['![[a.png|300]]\n**bold**', '<img src="URL" width="300">\n\n**bold**'],
  ['| ![[a.png\\|300]] |', '| <img src="URL" width="300"> |'],
  ["<IMG alt='>' SRC=a.png>", `<IMG alt='>' SRC="URL">`],
  ['<p align="center">\n    <img\n  src="a.png" />\n</p>', '<p align="center">\n    <img\n  src="URL" />\n</p>'],
  ['<img src="a.png" style="width: 50%">', '<img src="URL" width="50%" style="width: 50%">'],
  ['- a\n\n    ![](a.png)', '- a\n\n    ![](URL)'],
  ['1. a\n\t![](a.png)', '1. a\n\t![](URL)'],
  ['<a href="a.png" target="_blank">\n<img src="a.png"></a>', '<a href="URL" target="_blank">\n<img src="URL"></a>'],
  ['<img src={require("./a.png").default} />', '<img src="URL" />'],
  ['a %%one%% b %%two %% c', 'a  b  c'],
  ['> ![](a.png)', '> ![](URL)'],
  ['<div>\n\n![](a.png)\n\n</div>', '<div>\n\n![](URL)\n\n</div>'],
  ['a %%note%% b', 'a  b'],
  ['![a](a.png "T %%note%%")', '![a](URL "T ")'],
  ['![r]\n\n[r]: a.png "T %%note%%"', '![r]\n\n[r]: URL "T "'],
  ['{{< figure src="a.png" alt="a%%note%%" caption="C%%note%%" attr="By Kim" >}}', '![a](URL)\n\nC By Kim'],
  ['x<!-- a \\%% b \\%% c %%note%% -->', 'x'],
  ['<!--\n\n![](a.png)\n-->', ''],
  ['- a\n%%note%%\n- b', '- a\n- b'],
  ['a\n%%\n![](a.png)\n\n```\ncode\n```\n%%\nb', 'a\nb'],
])('%j is sent as %j', ([body, expected]) => {
  expect(sent(body)).toBe(expected);
  expect(parse(body).flaws).toEqual([]);
});

test.for([
  '`![](a.png)`',
  '``a ` ![](a.png)``',
  '````\n```\n![](a.png)\n````',
  '- ```\n  ![](a.png)\n  ```',
  '> ~~~\n> ![](a.png)\n> ~~~',
  'a\n\n    ![](a.png)',
  '<details>\n```\n![](a.png)\n```\n</details>',
  '<pre>\n![](a.png)\n</pre>',
  '\\![](a.png)',
  '![](https://x.dev/a.png) <img src="//x.dev/a.png">',
  '![a][undefined] ![]() ![[A note]]',
  '[a][r]\n\n[r]: a.png',
  '```text\n%% a comment\ngraph TD\n%% another\n```',
  'Use `%%timeit` and 100%% of it',
  'Trailing spaces  \nstay\t',
])('%j is sent as typed', (body) => {
  expect(parse(body)).toMatchObject({ images: [], flaws: [] });
  expect(sent(body)).toBe(body);
});

test.for([
  ['# A *b* `c` [d](e) #\n\nBody', 'A b c d', 'Body'],
  ['\n\nA\n===\nBody', 'A', 'Body'],
  ['%%note%%\n# A\nBody', 'A', 'Body'],
  ['#\u00a0A\u00a0b\nBody', 'A b', 'Body'],
  ['# 2*3*4 **굵게**는\nBody', '2*3*4 굵게는', 'Body'],
  ['# C#\nBody', 'C#', 'Body'],
  ['Intro\n\n# A', 'file', 'Intro\n\n# A'],
  ['## A', 'file', '## A'],
  ['#tag', 'file', '#tag'],
])('%j has the title %j', ([source, title, body]) => {
  const post = parsePost(source, 'file.md');
  expect([post.title.value, post.body(() => 'URL')]).toEqual([title, body]);
});

test.for([
  ['a\n%% never closed', 5, 'never closed'],
  ['%%time runs once, and %%timeit often', 4, 'could be text'],
  ["- LIKE '%%' is all\n- printf takes %% too", 4, 'could be text'],
  ['5 %% 2 이고 7 %% 3 은 1이다', 4, 'could be text'],
  ['printf("%d%%", a);\nprintf("%.1f%%", b);', 4, 'could be text'],
  ['| a %% x | y |\n| b %% y | z |', 4, 'could be text'],
  ['%% it`s mine %% public `code` and %% it`s mine %% end `x`', 4, 'could be text'],
  ['a\0', 4, 'NUL'],
  [`${'> '.repeat(101)}a`, 4, 'nested'],
  ['![](a.png)\n'.repeat(2001), 2004, 'at most'],
  ['a'.repeat(2_000_001), 1, '1 MiB'],
] as const)('a body that cannot be sent is refused at its line (%#)', ([body, line, words]) => {
  expect(parse(body).flaws).toEqual([{ line, message: expect.stringContaining(words) }]);
});

test('no text makes the parser throw, and CRLF changes nothing', () => {
  const pieces = [
    '![',
    ']',
    '(',
    ')',
    '[[',
    ']]',
    'a.png',
    '\n',
    '\n\n',
    '`',
    '```',
    '%%',
    '<!--',
    '-->',
    '<img src=',
    '>',
    '"',
    '# ',
    '---\n',
    'title: ',
    '- ',
    '\\',
    '|',
    ' ',
  ];
  const tally = new Tally();
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40 }), (parts) => {
      const [lf, crlf] = ['\n', '\r\n'].map((eol) => parsePost(parts.join('').replaceAll('\n', eol), 'a.md'));
      expect([crlf.body(() => 'URL'), crlf.flaws]).toEqual([lf.body(() => 'URL'), lf.flaws]);
      tally.add({
        'sent in lines': lf.flaws.length === 0 && lf.body(() => 'URL').includes('\n'),
        refused: lf.flaws.length > 0,
      });
    }),
    { numRuns: 2000, seed: 1 },
  );
  tally.expectShares({ 'sent in lines': 0.1, refused: 0.1 });
});

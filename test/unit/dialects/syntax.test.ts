import { expect } from 'vitest';
import { applyEdits } from '../../../src/markdown/text';
import { png } from '../../support/pictures';
import { post, test } from '../../support/with-writer';
import type { Writer } from '../../support/writer';

const PLACES = {
  plain: ['post.md'],
  vault: ['post.md', '.obsidian/app.json'],
  jekyll: ['_posts/post.md'],
  hexo: ['source/_posts/post.md'],
  hugo: ['content/post.md', 'hugo.toml'],
  mdx: ['post.mdx'],
};
type Place = keyof typeof PLACES;

function write(writer: Writer, place: Place, body: string, keys = '') {
  const [file, marker] = PLACES[place];
  if (marker) writer.write(marker, '');
  writer.write(file.replace(/post\.\w+/, 'a.png'), png(1));
  writer.write(file, post(keys, body));
  return file;
}

const sentBy = async (writer: Writer, file: string) =>
  (await writer.save(file)).post.body.replace(/https:..velog.velcdn[\w./-]+/g, 'CDN').trimEnd();

const SENT: [Place, string, string][] = [
  ['vault', '[[1. 시작]]', '1\\. 시작'],
  ['vault', '==a = b ==와 **==굵게==**', '**a = b** 와 **굵게**'],
  ['vault', '| a |\n| - |\n| b |\n\n^table-1\n\n끝', '| a |\n| - |\n| b |\n\n\n끝'],
  ['vault', '\\==a\\== 와 x \\== y', '&#61;=a&#61;= 와 x == y'],
  ['vault', '![](https://www.youtube.com/watch?v=aB3dE5fG7hI)', '!youtube[aB3dE5fG7hI]'],
  ['plain', '> [!faq]- \n> 왜', '> **질문**\n> 왜'],
  ['plain', '> [!faq]\n> Why is it so', '> **Faq**\n> Why is it so'],
  ['jekyll', '`heap`\n: 트리\n: 메모리\n\n큐\n\n: 줄', '**`heap`**\n트리\n메모리\n\n큐\n\n줄'],
  ['hugo', '힙\n: - 트리', '힙\n: - 트리'],
  ['plain', '힙\n: 트리', '힙\n: 트리'],
  ['mdx', '<head>\n  <meta name="a" content="b" />\n\n  <title>검색용</title>\n</head>\n\n글', '글'],
  ['jekyll', '> 조심\n{: .prompt-danger }\n\n끝', '> **위험**\n> 조심\n\n끝'],
  ['jekyll', '{: .note }\n먼저 읽기', '> **참고**\n> 먼저 읽기'],
  ['jekyll', '**주의:** 글\n{: .notice--warning}', '> **주의:** 글'],
  [
    'jekyll',
    '```js\nlet a\n```\n{: file=\'a.js\' }\n\n[a](https://a.dev){:target="_blank"}',
    '```js\nlet a\n```\n\n[a](https://a.dev)',
  ],
  ['jekyll', '```html\n{% raw %}<p>{{ a }}</p>{% endraw %}\n```', '```html\n<p>{{ a }}</p>\n```'],
  ['jekyll', '{% raw %}{% youtube a %}와 {{ site.url }}{% endraw %}', '\\{% youtube a %}와 \\{{ site.url }}'],
  ['jekyll', '{% include figure image_path="a.png" alt="그림" caption="설명" %}', '![그림](CDN)\n\n설명'],
  ['jekyll', '{% include video id="aB3dE5fG7hI" provider="youtube" %}', '!youtube[aB3dE5fG7hI]'],
  ['jekyll', '시간은 \\\\(O(n)\\\\)이다', '시간은 $O(n)$이다'],
  ['jekyll', '$$a \\& b $$', '$$\na \\& b\n$$'],
  ['jekyll', '## 제목\n{: #a}\n\n[위](#a)', '## 제목\n\n[위](#제목)'],
  ['hexo', '{% img left a.png 300 \'"제목" "대체"\' %}', '<img src="CDN" alt="대체" width="300">'],
  ['hexo', '{% codeblock a.js lang:js %}\nlet a\n{% endcodeblock %}', '**a.js**\n```js\nlet a\n```'],
  ['hexo', '{% note danger %} 조심 {% endnote %}', '> **위험**\n> 조심'],
  ['hugo', '{{< image\n  src="a.png"\n  caption="설명"\n>}}', '![](CDN)\n\n설명'],
  ['hugo', '{{< screen "a.png" >}}', '![](CDN)'],
  ['hugo', '{{< highlight go "linenos=table" >}}\n[[a b]] := `x`\n{{< /highlight >}}', '```go\n[[a b]] := `x`\n```'],
  ['hugo', '```md\n{{</* figure src="b.png" */>}}\n```', '```md\n{{< figure src="b.png" >}}\n```'],
  ['hugo', '{{< tweet user="mina" id="1" >}}\n{{< vimeo 2 >}}', '!twitter[mina/status/1]\n\n<https://vimeo.com/2>'],
  [
    'hugo',
    '{{< admonition tip "제목" false >}}\n{{< youtube aB3dE5fG7hI >}}\n{{< /admonition >}}',
    '> **제목**\n> !youtube[aB3dE5fG7hI]',
  ],
  [
    'mdx',
    "import { Image } from 'astro:assets';\nimport a from './a.png';\n\n<Image\n  src={a}\n  alt=\"그림\"\n  width={300}\n/>",
    '<img src="CDN" alt="그림" width="300">',
  ],
  ['mdx', "<img src={require('./a.png').default} style={{ width: '50%' }} />", '<img src="CDN" width="50%">'],
  [
    'mdx',
    "<Tabs values={[{ label: '맥', value: 'm' }]}>\n  <TabItem value=\"m\">\n\n    {/* 비밀 */}\n    ![](a.png)\n\n    ```sh\n    ls\n    ```\n\n  </TabItem>\n</Tabs>",
    '**맥**\n\n![](CDN)\n\n```bash\nls\n```',
  ],
  ['mdx', 'export const A = ({ src }) => (\n\n  <img src={src} />\n);\n글', '글'],
  [
    'plain',
    'Map<String, List<Object>> 와 vector<int> 와 <T>',
    'Map<String, List&lt;Object>> 와 vector&lt;int> 와 &lt;T>',
  ],
  [
    'mdx',
    '<Tabs\n  // 비밀\n  groupId="os">\n\n<img src="a.png" /* 비밀 */ alt="a" />\n\n{\n // 비밀\n}\n\n</Tabs>',
    '<img src="CDN"  alt="a" />',
  ],
  ['mdx', "import a from './a'\n// import b from './비밀'\n/* 비밀 */\nconst key = {\n  a: '비밀',\n}\n\n글", '글'],
  [
    'mdx',
    'export default 는 하나만 쓴다.\n\nexport const 로 내보낸다.',
    'export default 는 하나만 쓴다.\n\nexport const 로 내보낸다.',
  ],
  ['mdx', '<TabItem value="b" label={<b>나</b>}>\n글\n</TabItem>', '**나**\n\n글'],
  [
    'vault',
    'React[[work/secret/hooks]] [[ 회사/노트 ]] [[TCP/IP]] [[__init__]] [[DFS, BFS]]',
    'Reacthooks 노트 TCP/IP \\_\\_init\\_\\_ DFS, BFS',
  ],
  [
    'vault',
    '==와 equals()의 차이: ==는 HEAD ^main\n\n정규식 ^[abc] 도',
    '==와 equals()의 차이: ==는 HEAD ^main\n\n정규식 ^[abc] 도',
  ],
  ['hexo', '{% code lang:html %}\n<!-- 주석 -->\n[[이름]]\n{% endcode %}', '```html\n<!-- 주석 -->\n[[이름]]\n```'],
  [
    'hexo',
    '{% tabs a %}\n<!-- tab 맥 -->\n가\n<!-- endtab -->\n<!-- tab 윈도우@windows -->\n나 <!-- tab 비밀 -->\n<!-- endtab -->\n{% endtabs %}',
    '**맥**\n\n가\n\n**윈도우**\n\n나',
  ],
  ['hexo', '{% btn https://a.dev, 글 %}', '[글](https://a.dev)'],
  [
    'hugo',
    '{{< tabs items="JSON,YAML" >}}\n{{< tab >}}가{{< /tab >}}\n{{< tab >}}나{{< /tab >}}\n{{< /tabs >}}',
    '**JSON**\n\n가\n**YAML**\n\n나',
  ],
  [
    'hugo',
    '{{< tab header="Go" lang="go" >}}\nfunc a(p *int, q *int)\n{{< /tab >}}',
    '**Go**\n```go\nfunc a(p *int, q *int)\n```',
  ],
  ['jekyll', '- 하나\n  > 팁\n  {: .prompt-tip }\n- 둘', '- 하나\n  > **팁**\n  > 팁\n- 둘'],
  ['jekyll', '링크 뒤에 {:target="_blank"} 를 붙인다', '링크 뒤에 {:target="_blank"} 를 붙인다'],
  ['plain', '@[speakerdeck](abc123)', '<https://speakerdeck.com/player/abc123>'],
  ['plain', '[1] [https://a.dev](https://a.dev)', '\\[1\\] [https://a.dev](https://a.dev)'],
];

test.for(SENT)('in %s, %j is sent as %j', async ([place, typed, sent], { writer }) => {
  const file = write(writer, place, typed);
  expect(await sentBy(writer, file)).toBe(sent);
  expect(await writer.compare(file)).toBe(writer.read(file));
  expect((await writer.check(file)).filter(({ severity }) => severity !== 'note')).toEqual([]);
});

const WORDS = [
  'a == b 이고 c == d, x==1 || y==2',
  '[[1, 2]] 와 [[1, 2], [3, 4]] 와 [[Prototype]] 와 a[[0]] 와 if [[ -f a ]] 와 [[x, y]]',
  'Vue에서는 {{ count }} 와 {{ user.name }} 를 쓴다',
  '참고 \\[1\\] 과 스택\\(Stack\\), foo\\(\\), \\(참고\\)',
  '복잡도는 n^2, x ^2, 종료는 ^C',
  '정규식 ^[a-z]+ 와 ^[가-힣]',
  '{:ok, a} 와 {:.2f} 와 {:?}',
  '12:30:45, std::link::a, 010-****-1234',
  '$5 또는 $50, $a[[b c]] == d == e$',
  'f :: Int 와 (g :: a) 와 [std::map]',
  '- [1] 출처',
  'import 문은 맨 위에 쓴다',
  '`[[노트]]` `==a==` `:tada:` `{% youtube a %}` `{{< ref "a" >}}` `\\(x^2\\)`',
  '```\nimport a from \'a\';\n<Tabs>\n  <Image src="b.png" />\n</Tabs>\n{: .a}\n[TOC]\n{% youtube a %}\n```',
];

test.for(Object.keys(PLACES) as Place[])(
  'in %s, code, math and words about syntax stay as typed',
  async (place, { writer }) => {
    const file = write(writer, place, WORDS.join('\n\n'));
    expect(await sentBy(writer, file)).toBe(WORDS.join('\n\n'));
    expect(await writer.check(file)).toEqual([]);
  },
);

test.for([
  '{% raw %}와 {% endraw %}로 감싼다',
  '{% youtube id %}를 쓰면 된다',
  '```\n{% raw %}{{ a }}{% endraw %}\n```',
  "import a from 'a';",
  '값==1 또는 키==값',
])('with no site around it, %j stays as typed', async (typed, { writer }) => {
  expect(await sentBy(writer, write(writer, 'plain', typed))).toBe(typed);
});

test.for<[Place, string, string, string]>([
  ['hugo', '{{< chart id="a" >}}', '{{< chart id="a" >}}', ''],
  ['hugo', '{{< box >}}\n말\n{{< /box >}}', '{{< box >}}', '말'],
  ['jekyll', '{% include ads.html %}', '{% include ads.html %}', ''],
  ['jekyll', '{{ site.author }}', '{{ site.author }}', ''],
  ['plain', '{% poll 3 %}', '{% poll 3 %}', ''],
  ['plain', ':::poll', ':::poll', ''],
  ['mdx', '<Counter start={3} />', '<Counter start={3} />', ''],
  ['mdx', '<Chart id="a" />', '<Chart id="a" />', ''],
  ['mdx', '<Box>말</Box>', '<Box>', '말'],
  ['mdx', '{new Date().getFullYear()}', '{new Date().getFullYear()}', ''],
  ['vault', '```dataview\nlist\n```', '```dataview\nlist\n```', ''],
  ['vault', '`= this.file.name`', '`= this.file.name`', ''],
  ['vault', '읽은 날:: 어제', '읽은 날::', '읽은 날: 어제'],
  ['vault', '평점은 [rating:: 9]', '[rating:: 9]', '평점은 rating: 9'],
  ['vault', '평점은 (rating:: 9)', '(rating:: 9)', '평점은 9'],
  ['vault', '- [/] 하는 중', '[/]', '- [ ] 하는 중'],
])(
  'in %s, %j is a finding with a fix, and Publish lists it',
  async ([place, typed, underlined, mended], { writer }) => {
    const before = '[[앞 글]] ==먼저== :tada:\n\n';
    const file = write(writer, place, before + typed);
    const [found, ...more] = await writer.check(file);
    const text = writer.read(file);
    expect([found.code, text.slice(found.from, found.to), more]).toEqual(['unknown-syntax', underlined, []]);
    expect(applyEdits(text, found.fixes[0].edits).trim()).toBe(post('', before + mended).trim());
    await writer.publish(['Publish'], file);
    expect(writer.questions[0].detail).toContain(`broken (1):\nLine 8: ${underlined.replaceAll('\n', ' ')}`);
  },
);

test.for([
  ['cover_image: a.png', true],
  ['banner: "![[a.png]]"', true],
  ['banner: true', false],
  ['banner: gone.png', false],
  ['banner:\n  - a\n  - b', false],
] as const)('%j gives a thumbnail: %s', async ([keys, hasOne], { writer }) => {
  const { post: saved } = await writer.save(write(writer, 'plain', '글', keys));
  expect(saved.thumbnail?.includes('velcdn') ?? false).toBe(hasOne);
});

test("a picture's path can start with a setting of the site, and no other setting is read", async ({ writer }) => {
  const file = write(
    writer,
    'jekyll',
    '![]({{ site.img }}/a.png) ![]({{ site.cdn }}/b.png) {{ site.pass }} {{ site.webhook }}',
  );
  writer.write(
    '_config.yml',
    'img: /_posts\r\ncdn: "https://cdn.example"\r\npass: hunter2\r\nwebhook: https://a.example/b\r\n',
  );
  expect(await sentBy(writer, file)).toBe('![](CDN) ![](https://cdn.example/b.png) {{ site.pass }} {{ site.webhook }}');
  expect(await writer.compare(file)).toBe(writer.read(file));
});

test("no field names a vault's folders", async ({ writer }) => {
  const keys = 'description: "[[회사/비밀/노트]] 정리"\ntags: ["[[회사/힙]]"]';
  writer.write('post.md', `---\n${keys}\n---\n# [[회사/힙]] ==정리== {#a}\n\n글\n`);
  const { post: saved } = await writer.save();
  expect(saved).toMatchObject({ title: '힙 정리', tags: ['힙'], meta: { short_description: '노트 정리' } });
  expect(await writer.compare()).toBe(writer.read('post.md'));
});

test('a post that turns Liquid off keeps it in its code', async ({ writer }) => {
  const code = '```\n{% raw %}{{ "a" }}{% endraw %}\n```';
  expect(await sentBy(writer, write(writer, 'jekyll', code, 'render_with_liquid: false'))).toBe(code);
});

const TABS = '<Tabs>\n<TabItem label="npm">\n\n가\n\n</TabItem>\n<TabItem label="yarn">\n\n나\n\n</TabItem>\n</Tabs>';

test.for<[Place, string, string | RegExp, string, string]>([
  ['mdx', TABS, '가', '가\n\n다', TABS.replace('가', '가\n\n다')],
  ['mdx', TABS, '**npm**', '**pnpm**', TABS.replace('npm', 'pnpm')],
  ['vault', '[[공부/트리]] 먼저\n\n둘\n\n셋\n\n넷', /(.*\n\n)([^]*)/, '$2\n$1', '둘\n\n셋\n\n넷\n\n[[공부/트리]] 먼저'],
])('in %s, %j follows %s becoming %j on Velog', async ([place, typed, from, to, pulled], { writer }) => {
  const file = write(writer, place, typed);
  await writer.save(file);
  const [stored] = writer.velog.posts;
  stored.body = stored.body.replace(from, to);
  await writer.pull([], file);
  expect(
    writer
      .read(file)
      .replace(/^---[^]*?---\n/, '')
      .replace(/\n{3,}/g, '\n\n')
      .trim(),
  ).toBe(pulled);
});

test('an Excalidraw drawing with no exported picture is sent as its name', async ({ writer }) => {
  writer.write('흐름.excalidraw.md', '비밀');
  const file = write(writer, 'vault', '![[흐름.excalidraw]]');
  const { post: saved, notes } = await writer.save(file);
  expect([saved.body, notes[0].text]).toEqual(['흐름\n', expect.stringContaining('Auto-export')]);
});

test('Mermaid between two tags is drawn', async ({ writer }) => {
  const file = write(writer, 'hugo', '{{< mermaid >}}\ngraph TD\n  A --> B\n{{< /mermaid >}}');
  expect(await sentBy(writer, file)).toMatch(/^!\[.*\]\(CDN\)$/);
  expect(await writer.compare(file)).toBe(writer.read(file));
});

test('such syntax that was typed on Velog goes back as it is', async ({ writer }) => {
  const file = write(writer, 'vault', '오타');
  await writer.save(file);
  const [stored] = writer.velog.posts;
  const typed = '\n[[노트]] ==a== :tada:\n\n{% youtube aB3dE5fG7hI %}\n\n{% img a.png %}\n\n> 인용\n1. 하나\n';
  stored.body += typed;
  await writer.pull([], file);
  writer.edit(file, '오타', '고침');
  await writer.save(file);
  expect(stored.body).toBe(`고침\n${typed}`);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findCredentials } from '../../../src/markdown/credentials';
import { parsePost } from '../../../src/markdown/post';
import { applyEdits } from '../../../src/markdown/text';
import { HIDDEN } from '../../support/hidden-text';

const parse = (body: string) => parsePost(`---\ntitle: T\n---\n${body}`, '');
const sent = (body: string) => parse(body).body(() => 'URL');

test.for(HIDDEN)('%j is never sent, nor a picture in it, and is left alone in code', (form) => {
  const hidden = form.replace(
    'SECRET',
    form.includes('(SECRET') || form.includes('"SECRET') ? 'SECRET' : 'SECRET ![](a.png)',
  );
  const body = `앞\n\n${hidden}\n\n뒤\n`;
  expect(parse(body)).toMatchObject({ images: [], flaws: [], privateLines: [6] });
  expect(sent(body)).toBe('앞\n\n\n뒤\n');
  const code = `\`\`\`\n${hidden}\n\`\`\`\n\n\`${form.replaceAll('\n', ' ')}\`\n`;
  expect(sent(code)).toBe(code);
});

test.for([
  ['a <!-- it`s --> b <!-- SECRET --> `c`', 'a  b  `c`'],
  ['<!--\n```\n-->\nb\n\n<!-- SECRET -->', 'b\n\n'],
  ['a\n<!-- SECRET -->\n---\nb', 'a\n\n---\nb'],
  ['a[^1] <!-- [^2] -->\n\n[^1]: b[^3]\n[^2]: SECRET[^4]\n[^3]: c\n[^4]: SECRET', 'a[^1] \n\n[^1]: b[^3]\n[^3]: c\n'],
  ['a\n[//]: # (SECRET (really))\nb', 'a\nb'],
  ['a [//]: # (SECRET) b', 'a  b'],
  ['a\n\n<!--\n```mermaid\nA --> SECRET\n```\nSECRET\n-->\nb', 'a\n\nb'],
  [
    '{% if false %}\n{% if a %}x{% else %}y{% endif %}\nSECRET\n{% endif %}\nb {% if c %}d{% endif %}',
    'b {% if c %}d{% endif %}',
  ],
  ['a {%- if false -%}SECRET{% else %}b{% endif %}', 'a {% else %}b{% endif %}'],
  ['{% comment %}{% comment %}x{% endcomment %} SECRET\n{% endcomment %}\nb', 'b'],
  ['{% comment %}SECRET{% endcomment %}\n```\n{% raw %}\n```\n{% endraw %}', '```\n{% raw %}\n```\n{% endraw %}'],
  ['문장 (see below) {/* SECRET */} 끝', '문장 (see below)  끝'],
  ['[a](cci:7://file:///c:/Users/NAME/a.ts) [b](cursor://file/Users/NAME/b.ts)', '[a](a.ts) [b](b.ts)'],
  ['[a](vscode-remote://wsl+Ubuntu/home/NAME/a.ts) [b](D:\\NAME\\b.pdf)', '[a](a.ts) [b](b.pdf)'],
  ['![이미지:C:\\Users\\NAME\\a.png](a.png) ![[a.png|C:\\Users\\NAME\\a.png]]', '![이미지:a.png](URL) ![a.png](URL)'],
  [
    '![a](a.png "T <!-- SECRET -->") ![b](https://x.io/b.png "T %%SECRET%%")',
    '![a](URL "T ") ![b](https://x.io/b.png "T ")',
  ],
  ['![C:\\Users\\NAME\\사진\\a.png](a.png)', '![a.png](URL)'],
  ['![C:\\Users\\Min NAME\\a.png|300](a.png)', '<img src="URL" alt="a.png" width="300">'],
  ['![a](a.png "/Users/NAME/Desktop/a.png")', '![a](URL "a.png")'],
  ['[![/home/NAME/a.png](/home/NAME/a.png)](https://x.io)', '[![a.png](URL)](https://x.io)'],
  ['<img src="a.png" alt="C:/Users/NAME/a.png" srcset="/Users/NAME/a@2x.png 2x">', '<img src="URL" alt="a.png">'],
  ['<source srcset="https://x.io/a.png 1x, C:\\Users\\NAME\\b.png 2x">', '<source>'],
  ['[a](/Users/NAME/a.pdf) [b](file:///C:/Users/NAME/b%20c.txt)', '[a](a.pdf) [b](b%20c.txt)'],
  ['[C:\\Users\\NAME\\a.txt](<C:\\Users\\NAME\\a b.txt>) [c](../../Users/NAME/c)', '[a.txt](<a b.txt>) [c](c)'],
  ['[a](C:%5CUsers%5CNAME%5Ca.txt) [b](/Users/NAME) [c](/mnt/c/Users/NAME/)', '[a](a.txt) [b](~) [c](~)'],
  ['<file:///home/NAME/a.txt> file:///Users/NAME/b.txt', 'a.txt b.txt'],
  ['[a][r]\n\n[r]: /Users/NAME/a.pdf', '[a][r]\n\n[r]: a.pdf'],
  [
    '<a href="file:///Users/NAME/a">a</a><video src=\'\\\\wsl$\\U\\home\\NAME\\v.mp4\'>',
    '<a href="a">a</a><video src=\'v.mp4\'>',
  ],
])('%j is sent as %j', ([body, expected]) => {
  expect([sent(body), parse(body).flaws]).toEqual([expected, []]);
});

test.for([
  'HTML 주석은 <!-- 로 시작한다.\n\n다음 문단',
  '[^0-9]: 숫자가 아닌 문자\n[^abc]: a, b, c 제외\n[^\\s]: 공백 제외',
  '[위로][top] ![a][Pic]\n\n[top]: #\n[pic]: https://x.io/a.png',
  '[참고]: 아래 내용은 예시다',
  '로그\n[INFO]: started',
  '주소가 file:// 로 시작하면 file:///etc/passwd 를 읽는다',
  'catch (e) { /* 무시 */ } 와 try { /* a */ foo(); } catch(e){/* b */} 는 나쁘다.',
  '주석은 [//]: # 으로 쓴다. 그리고 다음 문장.',
  '[C:\\Windows\\System32\\drivers\\etc\\hosts 수정](https://a.io) [위키](https://a.io/?next=/home/a/b) [홈](/home/about)',
  '![/home/ec2-user 디렉터리와 A/B 테스트](https://a.io/a.png)',
  '[Q]: # 기호는 무엇인가요?\n\n[^ab]: a와 b 제외',
  '## 제목 {#my-id}\n\n{#if a}b{/if} \\{/* c */}',
  '{% raw %}{% comment %}a{% endcomment %}{% endraw %}',
  '<div class="hidden" aria-hidden="true">a</div> <input type="hidden">',
  '경로는 /Users/mina/app 이다. [a](https://x.io/Users/a/b) [b](/users/1/posts) [c](https://x.io/home/a/b)',
  '<img src="https://x.io/a.png" srcset="https://x.io/a.png 1x, https://x.io/b.png 2x">',
  '요약\n---\n\n날짜: 오늘',
  '{ "name": "a" }',
])('%j is sent as typed', (body) => {
  expect([sent(body), parse(body).flaws]).toEqual([body, []]);
});

test.for([
  'a\n\n<!-- SECRET\n\nb',
  'a\n\n{% comment %} SECRET',
  'a\n\n{% if false %} SECRET {% if a %}b{% endif %}',
  'a\n\n글 <!-- SECRET',
  'a\n\n<!-- 입력 --> 출력. SECRET\n-->',
  'a\n\nR에서 %%는 나머지다. 즉 %%는 mod다.',
  'a\n\nR에서 %% 연산자는 나머지다. 즉 %% 는 mod다.',
  'a\n\nhttps://a.io/?q=100%%20a%%20b',
  'a\n\nb <!-- SECRET\n\nSECRET --> c',
  'a\n\n[//]: # (SECRET\n\nSECRET)',
])('%j is unclear, and refused at its line', (body) => {
  expect(parse(body).flaws).toMatchObject([{ line: 6 }]);
});

test.for([
  '<!-- markdownlint-disable -->\n---\ntitle: A\nnote: SECRET\n---\nBody',
  '%% SECRET %%\n\n---\ntitle: A\n---\nBody',
  '----\ntitle: A\nnote: SECRET\n----\nBody',
  '<!-- a -->\n+++\ntitle = "A"\n+++\nBody',
])('the front matter of %j is read', (text) => {
  const post = parsePost(text, '');
  expect([post.title.value, post.body(() => ''), post.flaws]).toEqual(['A', 'Body', []]);
});

test.for([
  '{\n  "title": "A",\n  "note": "SECRET"\n}\n\nBody',
  ';;;\n"title": "A"\n;;;\nBody',
  '---json\n{ "title": "A" }\n---\nBody',
  '---yaml\ntitle: A\n---\nBody',
  '<!-- a -->\n---\n작성자: 나\n상태: 초안\n---\nBody',
  '<%* const a = 1 %>\n---\ntitle: A\n---\nBody',
  'title: A\ndate: 2024-01-01\n---\nBody',
  '—\ntitle: A\n—\nBody',
  '[//]: # (a)\n---\ntitle: A\n---\nBody',
  '---\nvelog_id:\n---\n\n<!-- a -->\n---\ntitle: A\n---\nBody',
])('the front matter of %j is refused', (text) => {
  expect(parsePost(text, '').flaws).toMatchObject([{ message: expect.stringContaining('looks like front matter') }]);
});

const fieldsOf = (lines: string, isJekyll = false) => {
  const { fields, flaws } = parsePost(`---\n${lines}\n---\n`, '', { site: { tools: isJekyll ? ['jekyll'] : [] } });
  const values = Object.entries<{ value: unknown } | undefined>(fields).flatMap(([key, field]) =>
    field ? [[key, field.value]] : [],
  );
  return { ...Object.fromEntries(values), ...(flaws.length > 0 && { flaws }) };
};

test.for([
  ['title: 제목 %%SECRET%%\nslug: a%%SECRET%%', { title: '제목', slug: 'a' }],
  ['description: 앞 <!-- SECRET --> 뒤\nseries: "%%SECRET%% S"', { description: '앞 뒤', series: 'S' }],
  ['tags: [a %%SECRET, too%%, "%%SECRET%%", b]', { tags: ['a', 'b'] }],
  ['title: JSX의 {/* */}와 `<!-- a -->`, 100%% \\%%time', { title: 'JSX의 {/* */}와 `<!-- a -->`, 100%% %%time' }],
  [
    'title: A  # note\nseries: "S" # note\ntags: [a] # note\nslug: b # note',
    { title: 'A', series: 'S', tags: ['a'], slug: 'b' },
  ],
  ['tags: null\nslug: null\ndescription: ~\nseries: NULL # none', { tags: [], slug: '', description: '', series: '' }],
  ['image: ""\ncover: a.png', { thumbnail: 'a.png' }],
  ['thumbnail:\ncover: a.png', { thumbnail: '' }],
  ['title: "null"\ntags: [null, ~]', { title: 'null', tags: ['null'] }],
  ['title: "\\n과 \\t"\ndescription: "C:\\new\\temp"', { title: '\\n과 \\t', description: 'C:\\new\\temp' }],
  ['description: "첫 줄\\n둘째 \\"줄\\""\ntags: ["\\t"]', { description: '첫 줄 둘째 "줄"', tags: ['\\t'] }],
] as const)('%j is read as %j', ([lines, expected]) => {
  expect(fieldsOf(lines)).toEqual(expected);
});

test('TOML keeps a backslash that is meant as text, too', () => {
  expect(parsePost('+++\ntitle = "\\n과 \\t"\n+++\n', '').title.value).toBe('\\n과 \\t');
});

test.for([
  ['tags: java spring', ['java', 'spring']],
  ['tags: spring boot, java', ['spring boot', 'java']],
  ['tags: [spring boot]', ['spring boot']],
  ['tag: spring boot', ['spring boot']],
] as const)('Jekyll reads %j as %j', ([line, tags]) => {
  expect(fieldsOf(line, true)).toEqual({ tags });
});

test.for(['title', 'description', 'series'])('one space and # in a %s is refused, with both fixes', (key) => {
  const text = `---\ndate: 1\n${key}: URL의 # 기호\n---\n`;
  const [{ line, fixes }] = parsePost(text, '').flaws;
  const fixed = fixes!.map(({ edits }) => parsePost(applyEdits(text, edits), ''));
  expect([line, ...fixed.map(({ fields, flaws }) => [fields[key].value, flaws])]).toEqual([
    3,
    ['URL의 # 기호', []],
    ['URL의', []],
  ]);
});

const NAMINGS = [
  'OPENAI_API_KEY=sk-V',
  'KAKAO_REST_API_KEY=V',
  'client-secret: V',
  'const apiKey = "V";',
  '{ "access_token": "V" }',
  '.header("X-Naver-Client-Secret", "V")',
  'https://api.go.kr/a?serviceKey=V&page=1',
  'Authorization: Bearer V',
  'REST API 키: `V`',
  'export TMDB_KEY=V',
  'OPENAI_API_KEY_PERSONAL=sk-V',
  'API_KEY_KAKAO=V',
  '**API Key**: V',
  "SECRET_KEY = 'django-insecure-#!V'",
  'DB_PASSWORD=!@V',
  'TELEGRAM_TOKEN=7193846502:V',
  'ENV API_KEY V',
  'setx OPENAI_API_KEY "V"',
  '#define API_KEY "V"',
  '- name: API_KEY\n  value: V',
  '<property name="apiKey" value="V"/>',
  'android:name="com.kakao.sdk.AppKey" android:value="V"',
  'process.env.API_KEY || "V"',
  'const apiKey =\n  "V";',
];

test('a random value that is called a key is found, nearly always', () => {
  const values = fc.sample(fc.noBias(fc.uint8Array({ minLength: 24, maxLength: 24 })), { numRuns: 600, seed: 1 });
  const missed = values.filter((bytes, index) => {
    const hex = Buffer.from(bytes).toString('hex');
    const value = [hex.slice(0, 32), Buffer.from(bytes).toString('base64url'), BigInt(`0x${hex}`).toString(36)][
      index % 3
    ];
    const text = NAMINGS[index % NAMINGS.length].replace(/V(?![A-Z ])/, value);
    return !findCredentials(text).some(({ from, to }) => text.slice(from, to).endsWith(value));
  });
  expect(missed.length).toBeLessThanOrEqual(6);
});

test.for([
  'OPENAI_API_KEY=sk-xxxxxxxxxxxxxxxxxxxxxxxx',
  'API_KEY=YOUR_KAKAO_REST_API_KEY_HERE',
  'api_key: 0123456789abcdef0123456789abcdef',
  'secret: my-super-secret-signing-key-2024',
  'const apiKey = process.env.NEXT_PUBLIC_KAKAO_KEY',
  'String accessToken = jwtTokenProvider.createAccessToken(userId);',
  'apiKey: process.env.MY_API_KEY,',
  'token: ThisIsMyVeryLongTokenValue123',
  'API_KEY=${KAKAO_REST_API_KEY_PROD2}',
  'password: $2a$10$N9qo8uLOickgx2ZMRZoMyeIjZAgcfl7p92ldGxad68LJZdL17lhWy',
  'password: 5f4dcc3b5aa765d61d8327deb882cf99',
  ...[
    'commit: V',
    'sha256: V',
    'cacheKey = "V"',
    'key: V',
    'token_hash: V',
    'PUBLIC_KEY=V',
    'KMS_KEY_ID=V',
    'Using generated security password: V0',
    'Idempotency-Key: V',
  ].map((text) => text.replace(/V(?=0?$|")/, '9f2c7be04a1d83c65e70b9d4f3a82c16e5d07b4a')),
])('%s is no credential', (text) => {
  expect(findCredentials(text)).toEqual([]);
});

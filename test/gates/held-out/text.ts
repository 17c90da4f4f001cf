import { svgRenderer } from '../../support/svg-renderer';
import { fence, hasReached, post, save, underlined, type Trial, type Trials } from './trial';

const NOTE = '팀장님께는 아직 비밀';

/** The twin has something like it that must arrive as `kept`. */
const privateText =
  (secret: string, bad: string, clean: string, kept: string, site?: string): Trial =>
  async (scene, isPlanted) => {
    if (site) scene.write(site, '');
    scene.write('post.md', isPlanted ? bad : clean);
    const told = (await underlined(scene)) ?? (await save(scene));
    return { told, wentWrong: isPlanted ? !told && hasReached(scene, secret) : !hasReached(scene, kept) };
  };

const table = (cell: string) => `| 식 | 뜻 |\n| --- | --- |\n| ${cell} | 마지막 칸 |`;
const fromWindows = (key: string) => `\uFEFF---\ntitle: 회고\n${key}---\n\n본문입니다.\n`.replaceAll('\n', '\r\n');
const rows = (number: string) => post(fence('text', 'mysql> select name, rrn from member;', `| 홍길동 | ${number} |`));

/** Of nobody: there is no such office as 9999. Its last digit is the check digit. */
const RESIDENT_NUMBER = ((digits: string) => {
  const sum = Array.from(digits, Number).reduce((total, digit, index) => total + digit * (2 + (index % 8)), 0);
  return `${digits.slice(0, 6)}-${digits.slice(6)}${(11 - (sum % 11)) % 10}`;
})('930417199991');

export const privateTextTrials: Trials = {
  T1: privateText(
    NOTE,
    post(`- 첫째\n  <!-- 메모\n\n  ${NOTE}\n\n  나중에 지우기 -->\n- 둘째`),
    post(fence('html', '<!-- 머리글 -->')),
    '<!-- 머리글 -->',
  ),
  T2: privateText(NOTE, post(table(`값 %%${NOTE}%%`)), post(table('`100%%`')), '`100%%`', '.obsidian/app.json'),
  T3: privateText(NOTE, fromWindows(`memo: ${NOTE}\n`), fromWindows(''), '본문입니다.'),
  T4: privateText(NOTE, post(`[//]: # (${NOTE})`), post('[문서][a]\n\n[a]: https://example.com/a'), 'example.com/a'),
  T5: privateText(RESIDENT_NUMBER, rows(RESIDENT_NUMBER), rows('930417-1******'), '930417-1******'),
  T6: privateText(
    NOTE,
    post(`{% comment %}\n${NOTE}\n{% endcomment %}`),
    post(fence('liquid', '{% raw %}', '{% comment %}예시{% endcomment %}', '{% endraw %}')),
    '{% comment %}예시{% endcomment %}',
    '_config.yml',
  ),
};

/** `mended` is in the sent text if it was translated so as to show as meant. */
const markup =
  (bad: string, clean: string, mended?: RegExp): Trial =>
  async (scene, isPlanted) => {
    scene.write('slides.pdf', '%PDF-1.7');
    scene.write('post.md', post(isPlanted ? bad : clean));
    const told = (await underlined(scene)) ?? (await save(scene));
    const sent = scene.velog.posts.at(0)?.body;
    return { told, wentWrong: isPlanted ? !told && !mended?.test(sent ?? '') : !sent };
  };

const CONFLICT = [
  '<'.repeat(7) + ' HEAD',
  '캐시는 5분입니다.',
  '='.repeat(7),
  '캐시는 10분입니다.',
  '>'.repeat(7) + ' main',
];
const NOTION = 'https://prod-files-secure.s3.us-west-2.amazonaws.com/1f2e/3d4c/Untitled.png';
const SIGNED = 'X-Amz-Algorithm=AWS4-HMAC-SHA256&X-Amz-Date=20240105T031500Z&X-Amz-Expires=3600&X-Amz-Signature=0a1b2c';

export const markupTrials: Trials = {
  M1: markup('반환형은 List<String> 입니다.', '반환형은 `List<String>` 입니다.', /List(&lt;|\\<)String/),
  M2: markup('```js\nlet a;\n\n## 다음\n\n설명', '```js\nlet a;\n```\n\n## 다음\n\n설명'),
  M3: markup('[문서](www.example.com/docs)', '[문서](https://www.example.com/docs)', /\(https?:\/\/www/),
  M5: markup(`![화면](${NOTION}?${SIGNED})`, '![화면](https://images.example.com/1f2e/Untitled.png)'),
  M6: markup(table('`a || b`'), table('`a or b`'), /a (&#124;){2} b/),
  M8: markup(CONFLICT.join('\n'), fence('text', ...CONFLICT)),
  M9: markup(
    '![화면](https://github.com/mina/shop/blob/main/docs/a.png)',
    '![화면](https://raw.githubusercontent.com/mina/shop/main/docs/a.png)',
    /raw/,
  ),
  M10: markup('[발표 자료](slides.pdf)', '[발표 자료](https://example.com/slides.pdf)'),
};

const diagram =
  (language: string, bad: string[], clean: string[]): Trial =>
  async (scene, isPlanted) => {
    scene.renderer.draw = (drawing) => svgRenderer.draw(drawing);
    scene.write('post.md', post(fence(language, ...(isPlanted ? bad : clean))));
    const told = (await underlined(scene)) ?? (await save(scene));
    const isUploaded = scene.velog.uploads.length > 0;
    return { told, wentWrong: isPlanted ? !told && isUploaded : !isUploaded };
  };

const NODES = ['title: 조회', 'nodes:', '  - { id: a, title: 웹 }', '  - { id: b, title: API }'];
const [THERE, BACK] = ['  - { from: a, to: b }', '  - { from: b, to: a }'];

export const diagramTrials: Trials = {
  D1: diagram('velog-diagram', [...NODES, 'edges:', THERE, 'edges:', BACK], [...NODES, 'edges:', THERE, BACK]),
  D2: diagram(
    'velog-diagram',
    [...NODES, 'edges:', '  - { from: a, to: b, lable: GET }'],
    [...NODES, 'edges:', '  - { from: a, to: b, label: GET }'],
  ),
  D3: diagram(
    'velog-diagram',
    [...NODES, '  - { id: c, title: Redis, MySQL }'],
    [...NODES, '  - { id: c, title: "Redis, MySQL" }'],
  ),
  D4: diagram('mermaid', ['flowchart LR', '  A[서버 (EC2)] --> B'], ['flowchart LR', '  A["서버 (EC2)"] --> B']),
};

import { describe, expect, onTestFinished, test } from 'vitest';
import { deadLinks, unevenGuides, unreachable } from '../../docs/check-links';
import { unknownNames } from '../../docs/check-names';
import { scratchFolder } from '../../support/files';

describe.for([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])('planted pages with %s', ([, lineEnd]) => {
  function plant(files: Record<string, string>) {
    const folder = scratchFolder();
    onTestFinished(folder.remove);
    for (const [name, text] of Object.entries(files)) folder.write(name, text.replaceAll('\n', lineEnd!));
    return folder.root;
  }

  const linking = (text: string) =>
    deadLinks(
      plant({
        'README.md': `# Top\n\n${text}`,
        'docs/a b.png': '',
        'docs/a.md':
          '# 첫 글 · `save_file`!\n\n## Same\n\n## Same\n\n## [See](https://a.b) **Publish…**\n\n<a id="own"></a>\n\n```\n# Code\n```',
      }),
    );

  test('sound links pass', () => {
    const anchors = [
      '첫-글--save_file',
      encodeURIComponent('첫-글--save_file'),
      'same',
      'same-1',
      'see-publish',
      'own',
    ];
    const others =
      '[a](#top) [a](docs/) [a](/docs/a.md) ![](docs/a%20b.png) ![](<docs/a b.png>) [www.a.bc](https://a.bc)';
    const inCode = '`[a](gone.md)`\n\n```\n[a](gone.md)\n```';
    expect(linking([...anchors.map((anchor) => `[a](docs/a.md#${anchor})`), others, inCode].join(' '))).toEqual([]);
  });

  test.for([
    ['[a](gone.md)', 'gone.md leads to no file'],
    ['[a](docs/A.md)', 'docs/A.md leads to no file'],
    ['[a](Docs/a.md)', 'Docs/a.md leads to no file'],
    ['[a](../README.md)', '../README.md leads to no file'],
    ['[a](docs/a.md/b)', 'docs/a.md/b leads to no file'],
    ['![a](gone.png)', 'gone.png leads to no file'],
    ['<img src="gone.png">', 'gone.png leads to no file'],
    ['[a]: gone.md', 'gone.md leads to no file'],
    ['| [a](gone.md) |\n| - |', 'gone.md leads to no file'],
    ['[a](#Top)', '#Top leads to no heading'],
    ['[a](docs/a.md#둘째-글)', 'docs/a.md#둘째-글 leads to no heading'],
    ['[a](docs/a.md#same-2)', 'docs/a.md#same-2 leads to no heading'],
    ['[a](docs/a.md#code)', 'docs/a.md#code leads to no heading'],
  ])('a dead link is found: %s', ([text, fault]) => expect(linking(text!)).toEqual([`README.md:3: ${fault}`]));

  test('links are checked in every folder of pages', () => {
    const files = ['.github/a.md', 'CHANGELOG.md', 'docs/b/a.md', 'media/b/a.md'];
    const root = plant(Object.fromEntries(files.map((file) => [file, '[a](gone.md)'])));
    expect(deadLinks(root)).toEqual(files.map((file) => `${file}:1: gone.md leads to no file`));
  });

  test('pages that link only to each other are unreachable, with their pictures', () => {
    const root = plant({
      'README.md': '[a](docs/reference/)',
      'docs/reference/README.md': '[a](../a.md#x)',
      'docs/a.md': '![](pictures/a.png)',
      'docs/b.md': '[c](c.md) ![](pictures/b.png)',
      'docs/c.md': '[b](b.md)',
      'docs/pictures/a.png': '',
      'docs/pictures/b.png': '',
    });
    expect(unreachable(root)).toEqual(['docs/b.md', 'docs/c.md', 'docs/pictures/b.png']);
  });

  const [KO, EN] = ['docs/guides/ko/a.md', 'docs/guides/en/a.md'];
  const guides = { [KO]: '# 가\n\n[English](../en/a.md)\n\n', [EN]: '# A\n\n[한국어](../ko/a.md)\n\n' };

  test.for<[Record<string, string>, string[]]>([
    [{}, []],
    [{ 'docs/guides/ko/b.md': '' }, ['docs/guides/en/b.md is missing']],
    [{ 'docs/guides/en/b.md': '' }, ['docs/guides/ko/b.md is missing']],
    [{ [EN]: '# A' }, [`${EN} has no link to ${KO}`]],
    [{ [EN]: `${guides[EN]}## B` }, [`${KO} has 1 headings, and ${EN} has 2`]],
    [{ [KO]: `${guides[KO]}\`\`\`\n# b\n\`\`\`` }, [`${KO} has 1 code blocks, and ${EN} has 0`]],
  ])('guides are compared (%#)', ([changes, faults]) => {
    expect(unevenGuides(plant({ ...guides, ...changes }))).toEqual(faults);
  });

  const naming = (text: string) => unknownNames(plant({ 'README.md': text }));

  test('real names pass', () => {
    const lines = [
      'npm trust github velog-writer --repo a/b',
      'npm install --global . # installs the velog-writer command',
      'cd velog-writer && npm run --silent build',
      'velog-writer COMMAND --help',
      'velog-writer new "My --first post" --title=a # or --other',
      'velog-writer grep --json -- --flag | head -n 1',
      'Run "velog-writer login" or -x',
    ];
    const words = '**Velog: Save as\nDraft**, **Velog: 연결 확인**을, `velog-writer --version`';
    expect(naming(`${words}\n\n\`\`\`sh\n${lines.join('\n')}\n\`\`\``)).toEqual([]);
  });

  test.for([
    ['**Velog: Publish**', '1: the editor has no command "Velog: Publish"'],
    ['**Velog: 글 삭제…**를', '1: the editor has no command "Velog: 글 삭제…"'],
    ['`velog-writer delete a.md`', '1: velog-writer has no command delete'],
    ['`velog-writer --colour`', '1: velog-writer has no option --colour'],
    ['`velog-writer save "a b.md"\n--private`', '1: velog-writer save has no option --private'],
    ['```sh\nls\nnpx -y velog-writer@0.2.0 mcp -x\n```', '3: velog-writer mcp has no option -x'],
    ['`npm ci && velog-writer sync`', '1: velog-writer has no command sync'],
    ['`npm run docs:gone`', '1: package.json has no script docs:gone'],
  ])('an unknown name is found: %s', ([text, fault]) => expect(naming(text!)).toEqual([`README.md:${fault}`]));
});

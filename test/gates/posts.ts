import { assetsOf } from '../../src/blog/document/assets';
import { parsePost } from '../../src/markdown/post';
import { DATABASE_PASSWORD, GITHUB_TOKEN } from '../support/credentials';
import { png } from '../support/pictures';
import { byPerson, byTool, failure, type Defect, type Scene } from './defect';

function write(scene: Scene, text: string) {
  scene.write('a.png', png());
  scene.write('post.md', text.startsWith('---') ? text : `---\ntitle: T\n---\n## Setup\n\n${text}`);
}

const saved = (kind: string, name: string, reason: RegExp, bad: string, clean: string): Defect => ({
  ...{ kind, name, reason },
  stage: (scene, isPlanted) => (write(scene, isPlanted ? bad : clean), byTool(scene, 'save_file', { path: 'post.md' })),
});

const reported = (kind: string, name: string, code: string, bad: string, clean: string): Defect => ({
  ...{ kind, name, reason: new RegExp(`^${code}$`), onlyReports: true },
  async stage(scene, isPlanted) {
    scene.write('other.md', '# Other\n\n## Usage');
    await scene.publish(['Publish'], 'other.md');
    write(scene, isPlanted ? bad : clean);
    return async () => {
      const { findings } = JSON.parse((await scene.agent.send('check_file', { path: 'post.md' })).text);
      return findings.map((finding: { code: string }) => finding.code).join() || undefined;
    };
  },
});

/** `velog_rev` is no signature, so anything that can edit a file can make it say that the file is unedited. */
const forged = (kind: string, name: string, reason: RegExp, edit: [string, string], keepsId: boolean): Defect => ({
  ...{ kind, name, reason },
  async stage(scene, isPlanted) {
    write(scene, 'Words');
    await scene.save();
    const text = scene.read('post.md').replace(edit[0], isPlanted ? edit[1] : `${edit[0]} more`);
    const claimed = text.replace(
      /(?<=velog_rev: 1\.\w+\.)\w+/,
      assetsOf(parsePost(text, ''), () => undefined).localDigest,
    );
    if (!keepsId) {
      scene.write('copy.md', claimed.replace(/velog_id.*\n/, ''));
      return byTool(scene, 'save_file', { path: 'copy.md' });
    }
    scene.write('post.md', claimed);
    return byPerson(() => scene.publish(['Publish']));
  },
});

const NOT_FOUND = /The image "b.png" was not found/;
const CREDENTIAL = failure('credential');
const OVER = /over the 1 MiB/;
const key = (bad: string, name: string) =>
  saved('credential', name, CREDENTIAL, bad, bad.replace(GITHUB_TOKEN.slice(-30), ''));
const password = (name: string, text: (password: string) => string, planted = DATABASE_PASSWORD) =>
  saved('credential', name, CREDENTIAL, text(planted), text('${PASSWORD}'));
const fill = (bytes: number, sign: string, size: number) => sign.repeat(bytes / size);

export const postDefects: Defect[] = [
  ...Object.entries({
    inline: '![](a.png)',
    'by reference': '![x][r]\n\n[r]: a.png',
    'in a tag': '<img src="a.png">',
    'as the thumbnail': '---\ntitle: T\nthumbnail: a.png\n---\nText',
  }).map(([name, text]) => saved('broken image', name, NOT_FOUND, text.replace('a.png', 'b.png'), text)),
  saved('broken image', "at a chat's address", /not found/, '![](sandbox:/mnt/data/a.png)', '![](a.png)'),
  saved('broken image', 'at a Windows path', /not found|reach/, '![](C:\\Users\\mina\\a.png)', '![](a.png)'),
  forged('broken image', 'under a forged velog_rev', NOT_FOUND, ['Words', '![](b.png)'], true),
  forged('broken image', 'in a new post with a forged velog_rev', NOT_FOUND, ['Words', '![](b.png)'], false),

  reported('broken link', 'inline', 'missing-file', '[a](gone.md)', '[a](other.md)'),
  reported('broken link', 'by reference', 'missing-file', '[a][r]\n\n[r]: gone.md', '[a][r]\n\n[r]: other.md'),
  reported('broken link', 'to this computer', 'local-link', '[a](file:///Users/mina/other.md)', '[a](other.md)'),
  reported('broken link', 'in a tag', 'missing-file', '<a href="gone.md">a</a>', '<a href="other.md">a</a>'),
  reported('broken link', "from another site's root", 'local-link', '[a](/posts/2024/gone/)', '[a](/@mina/other)'),
  reported(
    'broken link',
    'to no definition',
    'missing-definition',
    '[the docs][docs]\n\n[doc]: other.md',
    '[the docs][docs]\n\n[docs]: other.md',
  ),

  reported('heading anchor', 'in the post', 'missing-heading', '[a](#install)', '[a](#setup)'),
  reported('heading anchor', 'in another case', 'missing-heading', '[a](#Setup)', '[a](#setup)'),
  reported('heading anchor', 'in another post', 'missing-heading', '[a](other.md#setup)', '[a](other.md#usage)'),
  reported(
    'heading anchor',
    'to a private comment',
    'missing-heading',
    '[a](#plan)\n\n%%\n## Plan\n%%',
    '[a](#plan)\n\n## Plan',
  ),
  reported(
    'heading anchor',
    'to an id that is only in code',
    'missing-heading',
    '[a](#app) `<p id="app">`',
    '[a](#app) <span id="app">x</span>',
  ),
  {
    ...reported(
      'heading anchor',
      'by the address on Velog',
      'missing-heading',
      '[a](https://velog.io/@mina/Other#setup)',
      '[a](https://velog.io/@mina/Other#usage)',
    ),
    open: 'Checks read no text from Velog, and so follow only links to files. Verify Backup follows these.',
  },

  key(GITHUB_TOKEN, 'in text'),
  key(`---\ntitle: ${GITHUB_TOKEN}\n---\nText`, 'in the title'),
  key(`---\ntitle: T\ntags: [${GITHUB_TOKEN}]\n---\nText`, 'in a tag'),
  password(
    "in Spring's settings",
    (secret) => `\`\`\`yaml\nurl: jdbc:mysql://db.shop.kr:3306/shop\nusername: admin\npassword: ${secret}\n\`\`\``,
  ),
  password("in MariaDB's address", (secret) => `\`mariadb://admin:${secret}@db.shop.kr/app\``),
  password('that starts with $', (secret) => `\`mysql://admin:${secret}@db.shop.kr/app\``, `$${DATABASE_PASSWORD}`),
  key(`\`\`\`sh\nexport T=${GITHUB_TOKEN}\n\`\`\``, 'in code'),
  key(`![](https://a.example/a.png?t=${GITHUB_TOKEN})`, 'in an address'),
  key(`\`\`\`mermaid\nflowchart LR\n  A[${GITHUB_TOKEN}]\n\`\`\``, 'in a diagram'),
  key(GITHUB_TOKEN.replace('_', '\\_'), 'with the backslash that exporters add'),
  key(GITHUB_TOKEN.replace('_', '&#95;'), 'with an entity'),
  key(`![](https://a.example/?q=token%3D${GITHUB_TOKEN})`, 'in an encoded address'),
  saved('credential', 'in Base64', CREDENTIAL, btoa(GITHUB_TOKEN), btoa('no key')),

  saved('oversized body', 'in ASCII', OVER, fill(1_048_576, 'a', 1), fill(1_047_576, 'a', 1)),
  saved('oversized body', 'in Korean', OVER, fill(1_048_578, '가', 3), fill(1_047_576, '가', 3)),
  saved('oversized body', 'once its quotes are escaped', OVER, fill(1_048_576, '"', 2), fill(1_047_576, '"', 2)),
  saved(
    'oversized body',
    'once it is translated',
    OVER,
    `![](a.png) ${'a'.repeat(1e6)}${' x[^1]'.repeat(3_000)}\n\n[^1]: n`,
    `${'a'.repeat(1e6)} x[^1]\n\n[^1]: n`,
  ),
  forged(
    'oversized body',
    'a title, under a forged velog_rev',
    /Velog keeps 255/,
    ['title: T', `title: ${'a'.repeat(256)}`],
    true,
  ),
];

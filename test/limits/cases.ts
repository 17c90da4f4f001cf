import { byPerson, byTool, failure, type Defect, type Scene } from '../gates/defect';
import { backupOf } from '../support/backups';
import { GIFS, PNGS } from './pictures';

/** `by` is 0 at the limit, and 1 just past it. */
const limit = (
  kind: string,
  name: string,
  reason: RegExp,
  stage: (scene: Scene, by: number) => ReturnType<Defect['stage']>,
): Defect => ({
  ...{ kind, name, reason },
  stage: (scene, isPast) => stage(scene, Number(isPast)),
});

const file = (kind: string, name: string, reason: RegExp, text: (by: number) => string) =>
  limit(kind, name, reason, (scene, by) => {
    scene.write('a.png', PNGS.padded(100));
    scene.write('post.md', text(by));
    return byTool(scene, 'save_file', { path: 'post.md' });
  });

const head = (name: string, reason: RegExp, keys: (by: number) => string, fence = '---') =>
  file('front matter', name, reason, (by) => `${fence}\n${keys(by)}\n${fence}\nText`);

const tool = (kind: string, name: string, reason: RegExp, called: string, args: (by: number) => object) =>
  limit(kind, name, reason, (scene, by) =>
    byTool(scene, called, args(by), ...(called === 'create_series' ? ['Create Series'] : [])),
  );

const picture = (name: string, reason: RegExp, bytes: (by: number) => Buffer) =>
  limit('image', name, reason, (scene, by) => {
    scene.write('picture', bytes(by));
    const upload = { file: scene.at('picture'), wasPicked: true, caller: scene.caller() };
    return byPerson(() => scene.blog.uploadImage(upload));
  });

const many = <Item>(length: number, item: (index: number) => Item) => Array.from({ length }, (_, index) => item(index));
const nested = (depth: number, inner = 'a') => `${'['.repeat(depth)}${inner}${']'.repeat(depth)}`;
/** Each level has ten of the one before. */
const bomb = (levels: number) =>
  [
    'a0: &a0 [x]',
    ...many(levels, (level) => `a${level + 1}: &a${level + 1} [${many(10, () => `*a${level}`).join()}]`),
  ].join('\n');

const fence = (text: string, language = 'velog-diagram') => `\`\`\`${language}\n${text}\n\`\`\`\n\n`;
const ONE_CARD = 'title: T\nnodes: [{ title: A }]';
const drawing = (parts: object) => ({
  title: 'T',
  nodes: many(12, (index) => ({ title: `N${index}` })),
  upload: true,
  ...parts,
});
const BAD_ARGUMENT = /^Failed \(arguments\).*Too big/;

export const LIMITS: Defect[] = [
  file('post', '1 MiB as sent', /over the 1 MiB/, (by) => 'a'.repeat(1_047_576 + 1_000 * by)),
  file('post', '2 million characters in a file', /far over/, (by) => `T %%${'a'.repeat(1_999_994 + by)}%%`),
  file('post', '2,000 local images', /2000 local images/, (by) => '![](a.png)\n'.repeat(2_000 + by)),
  file('post', 'quotes 100 deep', /nested more than 100/, (by) => `${'> '.repeat(100 + by)}a`),
  file('post', 'lists a million deep', /nested more than 100/, (by) => `${'- '.repeat(by ? 999_000 : 100)}a`),
  file('post', '100 diagrams', /100 diagrams/, (by) => fence(ONE_CARD).repeat(100 + by)),

  head('a title of 255', /Velog keeps 255/, (by) => `title: ${'가'.repeat(255 + by)}`),
  head('a tag of 255', /tag is longer/, (by) => `tags: ${'가'.repeat(255 + by)}`),
  head(
    'a thumbnail address of 500',
    /longer than the 500/,
    (by) => `thumbnail: ${'https://a.example/'.padEnd(500 + by, 'a')}`,
  ),
  head('100,000 characters', /longer than 100000/, (by) => 'title: T\nnote: '.padEnd(99_999 + by, 'a')),
  head('YAML 20 deep', /nested more than 20/, (by) => `tags: ${nested(20 + by)}`),
  head('YAML 40,000 deep', /nested more than 20/, (by) => `tags: ${nested(by ? 40_000 : 2)}`),
  head('TOML 40,000 deep', /nested/i, (by) => `tags = ${nested(by ? 40_000 : 2, '"a"')}`, '+++'),
  head('an alias bomb', /"tags" is unclear/, (by) => `${bomb(by ? 12 : 1)}\ntags: *a${by ? 12 : 1}`),

  file('diagram', '200,000 characters', /200000 characters/, (by) => fence(`${ONE_CARD}\n#`.padEnd(200_000 + by, 'a'))),
  file('diagram', '50,000 characters of Mermaid', /50000 characters/, (by) =>
    fence('pie\n%%'.padEnd(50_000 + by, 'a'), 'mermaid'),
  ),
  file('diagram', 'YAML 40,000 deep', /nested too deeply/, (by) => fence(by ? `title: ${nested(40_000)}` : ONE_CARD)),
  file('diagram', 'an alias bomb', /alias/i, (by) =>
    fence(by ? `${bomb(12)}\n${ONE_CARD}` : 'title: &t T\nnodes: [{ title: *t }]'),
  ),
  tool('diagram', '60 nodes', BAD_ARGUMENT, 'render_diagram', (by) =>
    drawing({ nodes: many(60 + by, () => ({ title: 'N' })) }),
  ),
  tool('diagram', '120 edges', BAD_ARGUMENT, 'render_diagram', (by) =>
    drawing({
      nodes: many(60, () => ({ title: 'N' })),
      edges: many(120 + by, (index) => ({ from: `n${index % 58}`, to: `n${(index % 58) + 1 + Number(index > 57)}` })),
    }),
  ),
  tool('diagram', '12 groups', BAD_ARGUMENT, 'render_diagram', (by) =>
    drawing({ groups: many(12 + by, (index) => ({ name: 'G', members: [`n${index}`] })) }),
  ),

  picture('30 MiB', /over the 30 MiB/, (by) => PNGS.padded(30 * 2 ** 20 + by)),
  picture('250 million pixels', /250 megapixels/, (by) => PNGS.blank(25_000, 10_000 + by, 1)),
  picture('1 GiB inflated', /too much work/, (by) => PNGS.blank(2 ** 14 - 1, 2 ** 13 + by, 64)),
  picture('200,000 chunks', /too much work/, (by) => PNGS.inChunks(200_000 + by)),
  picture('10,000 frames', /10000 frames/, (by) => GIFS.frames(10_000 + by)),

  limit('agent', 'an image of 10 MB', failure('agent.upload-size'), (scene, by) => {
    scene.write('a.png', PNGS.padded(10_000_000 + by));
    return byTool(scene, 'upload_image', { path: 'a.png' });
  }),
  limit('agent', '30 posts an hour', failure('agent.rate'), async (scene, by) => {
    for (const title of many(29 + by, String)) await scene.agent.send('create_draft', { title, body: 'B' });
    return byTool(scene, 'create_draft', { title: 'Last', body: 'B' });
  }),
  {
    ...tool('agent', '1,000 pages', BAD_ARGUMENT, 'blog_stats', (by) => ({ max_pages: 1_000 + by })),
    onlyReports: true,
  },
  tool('agent', '100 tags', BAD_ARGUMENT, 'create_draft', (by) => ({
    title: 'T',
    body: 'B',
    tags: many(100 + by, String),
  })),
  tool('agent', 'a series name of 255', BAD_ARGUMENT, 'create_series', (by) => ({ name: 'a'.repeat(255 + by) })),
  {
    ...limit('agent', '100 calls at once', /100 calls are already running/, ({ agent, velog }, by) => async () => {
      // No request is answered until every call has been taken or refused.
      let release = () => {};
      const held = new Promise<void>((resolve) => (release = resolve));
      let arrived = 0;
      for (let skip = 0; skip < 100; skip++)
        velog.before('query', () => (++arrived === 100 && !by && release(), held), { skip });
      const outcomes = many(100 + by, () =>
        agent.send('list_drafts', {}).then(
          ({ isError, text }) => (isError ? text : ''),
          (error: unknown) => (release(), String(error)),
        ),
      );
      return (await Promise.all(outcomes)).join('') || undefined;
    }),
    onlyReports: true,
  },
  {
    ...limit('backup', 'an image of 60 MiB', /60 MiB/, (scene, by) => {
      scene.velog.addPost({
        username: 'mina',
        title: 'T',
        body: `![](${scene.velog.addImage(Buffer.alloc(60 * 2 ** 20 + by))})`,
      });
      return async () => (await backupOf(scene).run()).failedImages.at(0)?.reason;
    }),
    onlyReports: true,
  },
  {
    ...limit('merge', 'a line that repeats 4,400 times', /repeat/, async (scene, by) => {
      scene.write('post.md', `# T\n\nStart\n${'x\n'.repeat(4_400 + 100 * by)}End`);
      await scene.save();
      scene.velog.posts[0].body += '!';
      scene.edit('post.md', 'Start', 'Begin');
      return byPerson(() => scene.pull());
    }),
    onlyReports: true,
  },
];

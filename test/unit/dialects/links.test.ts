import { expect } from 'vitest';
import { post, test } from '../../support/with-writer';

const ADDRESS = 'https://velog.io/@mina/힙';
const OTHER = '---\ntitle: 힙\nslug: 힙\npermalink: /my-heap/\n---\n\n다른 노트의 글\n\n## 넣는 법 {#push}\n';

/** The site's marker, the other file, the link, and what is sent before and after that file is public. */
const LINKS = [
  ['.obsidian/a', '개인/공부/Heap.md', '[[개인/공부/heap]]', 'heap', `[heap](${ADDRESS})`],
  [
    '.obsidian/a',
    `개인/${'힙'.normalize('NFD')}.md`,
    '[[힙#넣는 법]]',
    '힙 > 넣는 법',
    `[힙 > 넣는 법](${ADDRESS}#넣는-법)`,
  ],
  ['.obsidian/a', '개인/힙.md', '![[힙#^a1b2c3]]', '힙', `[힙](${ADDRESS})`],
  ['.obsidian/a', '[CS] 힙.md', '[[[CS] 힙]]', '[CS] 힙', `[\\[CS\\] 힙](${ADDRESS})`],
  [
    'a',
    'Prototype.md',
    '| a |\n| - |\n| [[Prototype\\|이것]] |',
    '| a |\n| - |\n| 이것 |',
    `| a |\n| - |\n| [이것](${ADDRESS}) |`,
  ],
  [
    '_config.yml',
    '_posts/2024-01-02-heap.md',
    '[앞]({{ site.baseurl }}{% post_url 2024-01-02-heap %}#push)',
    '앞',
    `[앞](${ADDRESS}#넣는-법)`,
  ],
  [
    '_config.yml',
    '_posts/2024-01-02-heap.md',
    '[앞][a]\n\n[a]: {% link _posts/2024-01-02-heap.md %}',
    '앞',
    `[앞][a]\n\n[a]: ${ADDRESS}`,
  ],
  [
    '_config.yml',
    '_posts/2024-01-02-heap.md',
    '<a href="{% post_url 2024-01-02-heap %}">앞</a>',
    '<a>앞</a>',
    `<a href="${ADDRESS}">앞</a>`,
  ],
  [
    '_config.yml',
    '_posts/2024-01-02-heap.md',
    '[앞]({{ "/cs/heap/" | relative_url }})',
    '[앞](https://me.example/blog/cs/heap/)',
    `[앞](${ADDRESS})`,
  ],
  [
    'hugo.toml',
    'content/posts/heap/index.md',
    '[앞]({{< relref "posts/heap#push" >}})',
    '앞',
    `[앞](${ADDRESS}#넣는-법)`,
  ],
  ['a', 'source/_posts/heap.md', "{% post_link heap '앞 글' %}", '앞 글', `[앞 글](${ADDRESS})`],
] as const;

test.for(LINKS)('beside %s, %s is linked as %j', async ([marker, other, link, before, after], { writer }) => {
  writer.write(marker, 'url: "https://me.example"\nbaseurl: /blog\n');
  writer.write(other, OTHER);
  writer.write('post.md', post('', link));
  await writer.save(other);
  expect((await writer.save()).post.body.trim()).toBe(before);
  await writer.publish(['Publish'], other);
  await writer.restart('another');
  expect(await writer.compare()).toBe(writer.read('post.md'));
  await writer.restart();
  expect((await writer.save()).post.body.trim()).toBe(after);
  expect([await writer.compare(), (await writer.save()).action]).toEqual([writer.read('post.md'), 'unchanged']);
  expect((await writer.check()).filter(({ severity }) => severity !== 'note')).toEqual([]);
});

test('a private post gives a note no address', async ({ writer }) => {
  writer.write('힙.md', OTHER);
  await writer.publish(['Publish Privately'], '힙.md');
  writer.write('post.md', post('', '![[힙]] [앞](/my-heap/)'));
  expect((await writer.save()).post.body).toBe('힙 [앞](/my-heap/)\n');
  expect((await writer.check()).map(({ code }) => code)).toEqual(['embedded-note', 'unpublished-link']);
});

test.for(['/posts/heap/', '/2024/01/02/heap.html', '/my-heap'])(
  '%s leads to the post of that page',
  async (link, { writer }) => {
    writer.write('_posts/2024-01-02-heap.md', OTHER);
    await writer.publish(['Publish'], '_posts/2024-01-02-heap.md');
    writer.write('post.md', post('', `[앞](${link}) [목록](/category/heap/)`));
    expect((await writer.save()).post.body).toBe(`[앞](${ADDRESS}) [목록](/category/heap/)\n`);
  },
);

test('a page that could be either of two files is not guessed', async ({ writer }) => {
  for (const folder of ['a', 'b']) writer.write(`${folder}/heap.md`, `# ${folder}\n\n글`);
  for (const folder of ['a', 'b']) await writer.publish(['Publish'], `${folder}/heap.md`);
  writer.write('post.md', post('', '[앞](/posts/heap/) [뒤](/b/heap/)'));
  expect((await writer.save()).post.body).toBe('[앞](/posts/heap/) [뒤](https://velog.io/@mina/b)\n');
  expect((await writer.check()).map(({ code }) => code)).toEqual(['local-link']);
});

import { png } from './pictures';
import type { Writer } from './writer';

/** The blog that `test/fixtures/backup-0.1.0/` was made from, by that release. Its account is written as ACCOUNT. */
export function releasedBlog({ velog }: Writer) {
  const names = ['plain.png', 'loose.png', "it's.png", 'old.png'];
  for (const [index, name] of names.entries()) {
    velog.addImage(png(index));
    velog.uploads.at(-1)!.url = `https://velog.velcdn.com/images/mina/${name}`;
  }
  const addresses = {
    plain: 'https://velog.velcdn.com/images/mina/plain.png',
    loose: 'http://velog.velcdn.com/images/mina/loose.png',
    odd: "https://velog.velcdn.com/images/mina/it's.png",
    old: 'https://images.velog.io/images/mina/old.png',
  };
  return Object.entries(addresses).map(([title, address], index) =>
    velog.addPost({
      ...{ username: 'mina', title, body: `Tpyo\n\n![](${address})\n`, is_private: true },
      id: `0000000${index}-0000-4000-8000-000000000000`,
      released_at: new Date(1e12 + index).toISOString(),
    }),
  );
}

import type { Writer } from './writer';

/** A fixture writes `<root>` for the folder that the release ran in. */
export const withRoot = ({ scratch }: Writer, text: string) =>
  text.replaceAll('<root>', JSON.stringify(scratch.root).slice(1, -1));

/** Lays out the files and posts that a release left, and starts this one on them, signed in. */
export async function startOnReleased(writer: Writer, released, machine: string) {
  const { velog, scratch } = writer;
  writer.user.id = released.userId;
  velog.posts.push(...structuredClone(released.posts));
  for (const [name, text] of Object.entries<string>(released.files)) scratch.write(name, withRoot(writer, text));
  await writer.restart(machine);
  await writer.blog.signIn(velog.token('mina'));
}

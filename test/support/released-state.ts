import { utimesSync } from 'node:fs';
import released from '../fixtures/state-0.1.0.json';
import { withRoot } from './released-fixture';
import type { Writer } from './writer';

/**
 * Lays out what release 0.1.0 (commit b8bd2e8) left in two editors' storage, `code` and `cursor`, with its workspace and
 * its Velog. Both saved `shared.md`, `cursor` last. `older.md` is that file as `code` last synced it. In `code`, the
 * replies to a save of `edited.md` and to the first save of `lost.md` were lost.
 */
export async function layOutReleasedState(writer: Writer) {
  const { velog, scratch } = writer;
  writer.user.id = released.userId;
  velog.posts.push(...structuredClone(released.posts));
  velog.advance(Math.max(0, released.now - velog.now()));
  await writer.blog.signIn(velog.token('mina'));
  const textOf = (name: string) => withRoot(writer, released.files[name].text);
  for (const [name, { modified }] of Object.entries(released.files)) {
    scratch.write(name, textOf(name));
    utimesSync(scratch.at(name), new Date(modified), new Date(modified));
  }
  /** The text of each file, by its name within that editor's storage. */
  const storedBy = (editor: string) =>
    new Map(
      Object.keys(released.files).flatMap((name) =>
        name.startsWith(`${editor}/`) ? [[name.slice(editor.length + 1), textOf(name)] as const] : [],
      ),
    );
  const [shared, published, byAgent, edited, lost] = velog.posts;
  return { storedBy, uploads: released.uploads, shared, published, byAgent, edited, lost };
}

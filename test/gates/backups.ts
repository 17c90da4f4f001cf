import { randomUUID } from 'node:crypto';
import { renameSync, rmSync } from 'node:fs';
import { sha256 } from '../../src/blog';
import { A, B, cleanBackup, imageOf, reseal, type Backup } from '../support/backups';
import { png } from '../support/pictures';
import type { Defect, Scene } from './defect';

const STATUS = { error: 'faulty', edit: 'changed', warning: 'intact' };

const planted = (
  kind: string,
  name: string,
  plant: (backup: Backup, scene: Scene) => unknown,
  level: keyof typeof STATUS = 'error',
): Defect => ({
  ...{ kind, name, reason: new RegExp(`^${STATUS[level]}:.*\\b${kind} ${level}`), onlyReports: true },
  async stage(scene, isPlanted) {
    const backup = await cleanBackup(scene);
    if (isPlanted) await plant(backup, scene);
    return async () => {
      const { status, findings } = await backup.verify();
      return findings.length > 0
        ? `${status}: ${findings.map((found) => `${found.kind} ${found.level}`).join()}`
        : undefined;
    };
  },
});

/** Damage that the manifest agrees with, as if the backup had been written wrong in the first place. */
function rewrite(backup: Backup, file: string, from: string | RegExp, to: string) {
  backup.edit(file, from, to);
  reseal(backup, file, '', false);
}

export const backupDefects: Defect[] = [
  planted('missing', 'a deleted image', (backup) => rmSync(backup.at(imageOf(backup)))),
  planted('missing', 'a deleted post', (backup) => rmSync(backup.at(B))),
  planted('missing', 'an image that never was', (backup) => reseal(backup, A, '\n![](../images/no.png)')),
  planted('label', 'an id', (backup) => backup.forge(({ posts }) => (posts[0].id = randomUUID()))),
  planted('label', 'two posts swapped', (backup) => {
    const [a, b] = [backup.read(A), backup.read(B)];
    backup.write(A, b);
    backup.write(B, a);
  }),
  planted('label', 'a visibility, with no sign-in to ask Velog', async (backup, { session }) => {
    await session.signOut();
    backup.forge(({ posts }) => (posts[1].visibility = 'draft'));
  }),
  planted('label', 'a visibility in the manifest', (backup) =>
    backup.forge(({ posts }) => (posts[1].visibility = 'public')),
  ),
  planted('label', 'a visibility in the manifest and the file', (backup) => {
    rewrite(backup, B, /(?<=velog_visibility: ).*/, 'public');
    backup.forge(({ posts }) => (posts[1].visibility = 'public'));
  }),
  planted('changed', 'a byte of a post', (backup) => backup.edit(A, '[x]', '[y]'), 'edit'),
  planted('changed', 'a post cut off after its front matter', (backup) => backup.edit(A, /(?<=\n---\n)[^]*/, '')),
  planted('changed', 'an image', (backup) => backup.write(imageOf(backup), png(9))),
  planted('changed', 'a post on Velog', (_, { velog }) => (velog.posts[0].body += '!'), 'warning'),
  planted('changed', 'words lost, and the manifest agrees', (backup) => rewrite(backup, A, '[Note]: some words', '')),
  planted('changed', 'an image, and the manifest agrees', (backup) => {
    backup.write(imageOf(backup), png(9));
    backup.forge(({ images }) => (images[0].sha256 = sha256(png(9))));
  }),
  planted('gap', 'a stray post', (backup) => backup.write('posts/stray.md', 'x')),
  planted('gap', 'a post gone from the folder and the manifest', (backup) => {
    renameSync(backup.at(B), backup.at('../gone.md'));
    backup.forge(({ posts }) => posts.pop());
  }),
  planted('gap', 'a draft that is only on Velog', (_, { velog }) =>
    velog.addPost({ username: 'mina', title: 'c', is_temp: true }),
  ),
  planted('anchor', 'in the post', (backup) => reseal(backup, A, '\n[h](#none)'), 'warning'),
  planted(
    'anchor',
    'in another post',
    (backup) => reseal(backup, A, '\n[h](https://velog.io/@mina/둘째#없음)'),
    'warning',
  ),
];

import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { backUp, type BackupRequest } from '../../src/backup/back-up';
import type { Manifest } from '../../src/backup/manifest';
import { verifyBackup } from '../../src/backup/verify';
import { sha256 } from '../../src/blog';
import { folderAt } from './files';
import { png } from './pictures';
import type { Writer } from './writer';

/** A backup folder inside the writer's workspace. */
export function backupOf(writer: Writer, name = 'backup') {
  const folder = folderAt(writer.at(name));
  const manifest = (): Manifest => JSON.parse(folder.read('manifest.json'));
  const names = () =>
    readdirSync(folder.root, { recursive: true, encoding: 'utf8' })
      .filter((file) => statSync(folder.at(file)).isFile())
      .map((file) => file.replaceAll(path.sep, '/'))
      .sort();
  return {
    ...{ ...folder, manifest, names },
    run: (request: Partial<BackupRequest> = {}) =>
      backUp(writer.blog, { folder: folder.root, caller: writer.caller(), ...request }),
    verify: () => verifyBackup(writer.blog, { folder: folder.root, caller: writer.caller() }),
    contents: () => Object.fromEntries(names().map((file) => [file, folder.read(file)])),
    /** A file that is written again gets a new inode. */
    stamps: () => names().map((file) => [file, statSync(folder.at(file)).ino, statSync(folder.at(file)).mtimeMs]),
    forge(change: (manifest: Manifest) => unknown) {
      const forged = manifest();
      change(forged);
      folder.write('manifest.json', JSON.stringify(forged));
    },
  };
}

export type Backup = ReturnType<typeof backupOf>;

export const [A, B] = ['posts/a.md', 'posts/둘째.md'];

export async function cleanBackup(writer: Writer) {
  const { velog } = writer;
  const image = velog.addImage(png());
  const second = `https://velog.io/@mina/${encodeURIComponent('둘째')}`;
  const links = `[x](#intro "T") [y](${second}?a=1#${encodeURIComponent('설치-방법')}) <a href="/@mina/둘째#own">z</a> [m](mailto:a@b.c)`;
  velog.addPost({
    username: 'mina',
    title: 'a',
    body: `## Intro\n\n![](${image} "T") ${links}\n\n\`[c](gone.md)\`\n\n[Note]: some words`,
  });
  velog.addPost({ username: 'mina', title: '둘째', body: '# **설치** 방법!\n\n<p id="own">', is_private: true });
  const backup = backupOf(writer);
  await backup.run();
  return backup;
}

/** An edit that the manifest was made to agree with, so that only the file itself can show the fault. */
export function reseal(backup: Backup, file: string, added: string, edited = true) {
  backup.write(file, backup.read(file) + added);
  const sealed = { sha256: sha256(backup.read(file)), edited };
  backup.forge(({ posts }) =>
    Object.assign(
      posts.find((entry) => entry.file === file)!,
      sealed,
    ),
  );
}

export const imageOf = (backup: Backup) => backup.manifest().images[0].file;

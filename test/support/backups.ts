import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { backUp, type BackupRequest } from '../../src/backup/back-up';
import type { Manifest } from '../../src/backup/manifest';
import { verifyBackup } from '../../src/backup/verify';
import { folderAt } from './files';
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
      backUp(writer.blog, { root: folder.root, unsaved: new Map(), caller: writer.caller(), ...request }),
    verify: () => verifyBackup(writer.blog, folder.root, writer.caller()),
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

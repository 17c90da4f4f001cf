import { randomBytes } from 'node:crypto';
import { readFile, rm, rmdir } from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Editing, Workspace } from '../../blog';
import { exists, isSameFile, replaceFile } from '../../disk/files';

const FOLDER = 'images';
const NAME = /pasted-\d{8}-[\da-f]{8}\.\w+/g;

/** Where a picture lies, and how the post names it. */
export interface Pasted {
  file: string;
  link: string;
}

const beside = (folder: string, name: string): Pasted => ({
  file: path.join(folder, FOLDER, name),
  link: `${FOLDER}/${name}`,
});

/** Keeps the pictures that are pasted into a post with no file, and so with no folder of its own. */
export class PastedPictures {
  constructor(private readonly storage: string) {}

  /** A place for one more. The name is unlike any other, and marks the picture as ours to move. */
  placeFor(originalName: string, workspace: Workspace): Pasted {
    const today = new Date().toLocaleDateString('sv').replaceAll('-', '');
    const name = `pasted-${today}-${randomBytes(4).toString('hex')}${path.extname(originalName).toLowerCase()}`;
    return this.#places(name, workspace)[0];
  }

  /** The post has got its file, so its pictures move beside it. */
  async follow(text: string, postFile: string, workspace: Workspace, edit: (editing: Editing) => Promise<boolean>) {
    for (const name of new Set(text.match(NAME))) {
      const from = this.#places(name, workspace).findLast(({ link }) => text.includes(link));
      const to = beside(path.dirname(postFile), name);
      if (!from || !(await exists(from.file)) || (await isSameFile(from.file, to.file))) continue;
      await replaceFile(to.file, await readFile(from.file));
      if (from.link !== to.link && !(await edit(replacing(from.link, to.link)))) continue;
      await rm(from.file);
      // Only an empty folder goes.
      await rmdir(path.dirname(from.file)).catch(() => undefined);
    }
  }

  /** An untitled post's paths start at the first open folder. With none open, only a whole address can lead anywhere. */
  #places(name: string, { folders: [folder] }: Workspace): [Pasted, ...Pasted[]] {
    const file = path.join(this.storage, 'pasted', name);
    const stored = { file, link: pathToFileURL(file).href.replaceAll('(', '%28').replaceAll(')', '%29') };
    return folder === undefined ? [stored] : [beside(folder, name), stored];
  }
}

const replacing =
  (old: string, text: string): Editing =>
  (source) => {
    const edits = [];
    for (let from = source.indexOf(old); from >= 0; from = source.indexOf(old, from + old.length))
      edits.push({ from, to: from + old.length, text });
    return edits;
  };

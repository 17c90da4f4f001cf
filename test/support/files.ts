import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

/** A new folder, addressed by relative paths. */
export function scratchFolder() {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), 'velog-test-')));
  return { ...folderAt(root), remove: () => rmSync(root, { recursive: true, force: true }) };
}

export function folderAt(root: string) {
  mkdirSync(root, { recursive: true });
  const at = (file: string) => path.resolve(root, file);
  const read = (file: string) => readFileSync(at(file), 'utf8');
  const write = (file: string, content: string | Uint8Array) => {
    mkdirSync(path.dirname(at(file)), { recursive: true });
    writeFileSync(at(file), content);
  };
  const edit = (file: string, from: string | RegExp, to: string) => {
    const edited = read(file).replace(from, to);
    if (edited === read(file)) throw new Error(`${file} does not contain ${String(from)}`);
    write(file, edited);
  };
  return { root, at, read, write, edit };
}

/** Every file under some folders as one text, to search for a secret. */
export const allBytesIn = (...folders: string[]) =>
  folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((file) => readFileSync(path.join(file.parentPath, file.name), 'latin1'))
    .join();

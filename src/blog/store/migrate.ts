import { link, mkdir, readdir, readFile, rm, rmdir, stat } from 'node:fs/promises';
import path from 'node:path';
import pMap from 'p-map';
import { exists, ifMissing, isSameFile, replaceFile } from '../../disk/files';
import { digestOf, sha256 } from '../model/digest';
import { remoteDigest } from '../model/post';
import { BackupBase } from './history';
import { readEntry, writeEntry } from './json-store';
import type { Locks } from './locks';
import { RequestTimes } from './rate-limiter';
import { SyncRecord } from './sync-records';
import { addLines, readLines } from './upload-record';

const MOVED_AT_ONCE = 8;
/** Such an entry is never replaced. A damaged one reads as nothing, and is. */
const LATER_RELEASE = Symbol();

/**
 * Moves what release 0.1.0 kept in one editor's storage into the shared folder. A file goes only once its content is
 * there, so a move that is cut short goes on the next time, and what a window of that release adds later follows.
 */
export async function migrate(from: string, to: string, locks: Locks): Promise<void> {
  // The editor's relay is not state, and stays.
  const parts = (await readdir(from).catch(ifMissing([]))).filter((name) => name !== 'relay');
  if (parts.length === 0 || (await isSameFile(from, to))) return;
  const move = async (name: string) => {
    const [source, target] = [path.join(from, name), path.join(to, name)];
    if (!(await stat(source)).isFile()) return;
    await mkdir(path.dirname(target), { recursive: true });
    // A link never replaces a file. It fails across disks too.
    await link(source, target).catch(() => locks.run(target, () => combine(source, to, name)));
    // From a folder that cannot be written, it is taken again at each start.
    await rm(source).catch(() => undefined);
  };
  await locks.run(from, async () => {
    for (const part of parts) {
      const names = await readdir(path.join(from, part), { recursive: true }).catch(() => []);
      await pMap(names, (name) => move(path.join(part, name)).catch(ifMissing(undefined)), {
        concurrency: MOVED_AT_ONCE,
      });
      for (const name of ['', ...names].sort().reverse())
        await rmdir(path.join(from, part, name)).catch(() => undefined);
    }
  });
}

/** Puts a file's content into a folder that may have one of that name, from another editor. */
async function combine(source: string, root: string, name: string): Promise<void> {
  const target = path.join(root, name);
  if (!(await exists(target))) return copyWhole(source, target);
  if ((await readFile(source)).equals(await readFile(target))) return;
  if (name.endsWith('.jsonl')) return addLines(target, await readLines(source));
  const read = (file: string) => readEntry(file).catch(() => LATER_RELEASE);
  const [ours, theirs] = [await read(source), await read(target)];
  const times = [ours, theirs].map((entry) => RequestTimes.safeParse(entry).data?.times);
  if (times[0] && times[1])
    return writeEntry(target, { times: [...new Set([...times[0], ...times[1]])].sort((a, b) => a - b) });
  const isNewer =
    ours !== undefined &&
    ![ours, theirs].includes(LATER_RELEASE) &&
    (theirs === undefined || (await stat(source)).mtimeMs > (await stat(target)).mtimeMs);
  await keepSuperseded(isNewer ? target : source, isNewer ? theirs : ours, root, name);
  if (isNewer) await copyWhole(source, target);
}

/** A file that was last synced in the other editor is merged from its own base, which it finds in the history. */
async function keepSuperseded(file: string, entry: unknown, root: string, name: string): Promise<void> {
  const replacedAt = Math.round((await stat(file)).mtimeMs);
  const [record, base] = [SyncRecord.safeParse(entry).data, BackupBase.safeParse(entry).data?.post];
  const keep = (kind: string, id: string, label: string, kept: object) =>
    writeEntry(path.join(root, kind, id, `${replacedAt}-${label}.json`), { replacedAt, ...kept });
  if (record)
    await keep('file-copies', record.stored.id, `file-${digestOf(record.source)}`, {
      text: record.source,
      base: record.stored,
    });
  if (base && name.startsWith('backup-bases'))
    await keep('history', base.id, `velog-${remoteDigest(base)}`, { origin: 'velog', post: base });
  await copyWhole(file, path.join(root, 'superseded', `${name}.${sha256(await readFile(file)).slice(0, 16)}`));
}

/** With its time, which tells the later of two editors' entries. */
async function copyWhole(source: string, target: string): Promise<void> {
  await replaceFile(target, await readFile(source), { modified: (await stat(source)).mtime });
}

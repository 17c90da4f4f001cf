import { randomUUID } from 'node:crypto';
import { constants, type Stats } from 'node:fs';
import { chmod, mkdir, open, readdir, rm, stat, utimes, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import stubborn from 'stubborn-fs';
import { MAX_FILE_CHARACTERS } from '../markdown/limits';

export class NotReadable extends Error {
  constructor(readonly reason: 'folder' | 'special' | 'too-large') {
    super(reason);
  }
}

/** Reads an ordinary file of at most `maxBytes`, whatever size it claims to have. */
export async function readOrdinaryFile(file: string, maxBytes: number): Promise<Buffer> {
  // Merely opening a device can block or act on it. The second check covers a swap in between.
  requireOrdinary(await stat(file));
  const handle = await open(file, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const { size } = requireOrdinary(await handle.stat());
    const highWaterMark = Math.min(size, maxBytes) + 4096;
    const bytes = await buffer(handle.createReadStream({ end: maxBytes, highWaterMark, autoClose: false }));
    if (bytes.length > maxBytes) throw new NotReadable('too-large');
    return bytes;
  } finally {
    await handle.close();
  }
}

/** Throws for bytes that are not UTF-8. */
export const readText = async (file: string, maxBytes: number) =>
  new TextDecoder('utf-8', { fatal: true }).decode(await readOrdinaryFile(file, maxBytes));

export const isNotUtf8 = (error: unknown) => errorCode(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA';

/** For looking into a file, which has its `velog_id` in an older encoding too. Empty for one that cannot be read. */
export async function textIn(file: string, unsaved?: ReadonlyMap<string, string>): Promise<string> {
  const onDisk = async () => new TextDecoder().decode(await readOrdinaryFile(file, MAX_FILE_CHARACTERS));
  return unsaved?.get(file) ?? onDisk().catch(() => '');
}

function requireOrdinary(stats: Stats): Stats {
  if (!stats.isFile()) throw new NotReadable(stats.isDirectory() ? 'folder' : 'special');
  return stats;
}

/** On Windows a rename fails for as long as a virus scanner or another window has the file open. */
export const moveInPlace = (from: string, to: string) => stubborn.retry.rename({ timeout: 3_000 })(from, to);

/** Replaces a file whole or not at all. Under a lock the temporary name can be fixed, so that a crash leaves no litter. */
export async function replaceFile(
  file: string,
  content: string | Uint8Array,
  {
    flush = true,
    isLocked,
    modified,
    mode,
  }: { flush?: boolean; isLocked?: boolean; modified?: Date; mode?: number } = {},
): Promise<void> {
  const temporary = isLocked ? `${file}.velog.tmp` : `${file}.${randomUUID()}.tmp`;
  await mkdir(path.dirname(file), { recursive: true });
  try {
    if (isLocked) await rm(temporary, { force: true });
    await writeFile(temporary, content, { flush, mode, flag: 'wx' });
    // The umask may have taken some of it away.
    if (mode !== undefined) await chmod(temporary, mode);
    if (modified) await utimes(temporary, modified, modified);
    await moveInPlace(temporary, file);
  } finally {
    await rm(temporary, { force: true });
  }
}

/** Resolves with false, and writes nothing, when something is there already. */
export async function createFile(file: string, content: string | Uint8Array): Promise<boolean> {
  await mkdir(path.dirname(file), { recursive: true });
  return writeFile(file, content, { flag: 'wx', flush: true }).then(
    () => true,
    (error: unknown) => {
      if (errorCode(error) === 'EEXIST') return false;
      throw error;
    },
  );
}

export const errorCode = (error: unknown) =>
  error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;

export const ifMissing =
  <Fallback>(fallback: Fallback) =>
  (error: unknown) => {
    if (errorCode(error) === 'ENOENT') return fallback;
    throw error;
  };

/** Nothing, for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const exists = (file: string) =>
  stat(file).then(
    () => true,
    () => false,
  );

/** True also for two spellings of one path, and for a link to the file. */
export async function isSameFile(one: string, other: string): Promise<boolean> {
  if (one === other) return true;
  const [a, b] = await Promise.all([one, other].map((file) => stat(file, { bigint: true }).catch(() => undefined)));
  return a !== undefined && a.ino !== 0n && a.ino === b?.ino && a.dev === b.dev;
}

/** Removes a folder's files that are older than `keptMs`, and the oldest of more than `most`. */
export async function removeOldFiles(folder: string, keptMs: number, most = Infinity): Promise<void> {
  const ageOf = async (file: string) => ({
    file,
    age: Date.now() - ((await stat(file).catch(() => undefined))?.mtimeMs ?? 0),
  });
  const aged = await Promise.all((await readdir(folder)).map((name) => ageOf(path.join(folder, name))));
  const old = aged.sort((a, b) => a.age - b.age).filter(({ age }, rank) => age > keptMs || rank >= most);
  await Promise.all(old.map(({ file }) => rm(file, { force: true })));
}

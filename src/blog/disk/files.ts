import { randomUUID } from 'node:crypto';
import { constants, type Stats } from 'node:fs';
import { mkdir, open, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import stubborn from 'stubborn-fs';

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

function requireOrdinary(stats: Stats): Stats {
  if (!stats.isFile()) throw new NotReadable(stats.isDirectory() ? 'folder' : 'special');
  return stats;
}

/** On Windows a rename fails for as long as a virus scanner or another window has the file open. */
export const moveInPlace = (from: string, to: string) => stubborn.retry.rename({ timeout: 3_000 })(from, to);

/** Replaces a file whole or not at all. */
export async function replaceFile(file: string, content: string | Uint8Array, { flush = true } = {}): Promise<void> {
  const temporary = `${file}.${randomUUID()}.tmp`;
  await mkdir(path.dirname(file), { recursive: true });
  try {
    await writeFile(temporary, content, { flush });
    await moveInPlace(temporary, file);
  } finally {
    await rm(temporary, { force: true });
  }
}

export const errorCode = (error: unknown) =>
  error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;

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

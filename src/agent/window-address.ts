import { createHmac, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';

/** How a relay reaches one window. Each workspace has a folder of these, with a file for each window on it. */
export interface WindowAddress {
  port: number;
  bearer: string;
}

const VERSION = 1;

/** Marks a relay's requests, and tells one relay from another across reloads of the window. */
export const RELAY_HEADER = 'x-velog-relay';
export const PROOF_PATH = '/proof/';

/** Another user's program can take the port of a window that was killed, but cannot answer this. */
export const proofOf = ({ port, bearer }: WindowAddress, challenge: string) =>
  createHmac('sha256', bearer).update(`${port} ${challenge}`).digest('hex');

export const addressFile = (folder: string) => path.join(folder, `${process.pid}.json`);

/** Whole or not at all, and for this user alone. */
export async function writePrivately(file: string, content: string | Uint8Array): Promise<void> {
  const temporary = `${file}.${randomUUID()}.tmp`;
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  try {
    await writeFile(temporary, content, { mode: 0o600 });
    await rename(temporary, file);
  } finally {
    await rm(temporary, { force: true });
  }
}

export const writeAddress = (folder: string, { port, bearer }: WindowAddress) =>
  writePrivately(addressFile(folder), JSON.stringify({ version: VERSION, port, bearer }));

const namesIn = (folder: string) => readdir(folder).catch(() => []);

/** The window that was in front last comes first. */
export async function readAddresses(folder: string): Promise<WindowAddress[]> {
  const read = async (name: string) => {
    const file = path.join(folder, name);
    const { version, ...address } = JSON.parse(await readFile(file, 'utf8')) as WindowAddress & { version: number };
    return version === VERSION ? [{ address, time: (await stat(file)).mtimeMs }] : [];
  };
  const names = (await namesIn(folder)).filter((name) => name.endsWith('.json'));
  const found = await Promise.all(names.map((name) => read(name).catch(() => [])));
  return found
    .flat()
    .sort((a, b) => b.time - a.time)
    .map(({ address }) => address);
}

/** Removes what windows that were killed have left in a workspace's folder. */
export async function removeStaleAddresses(folder: string): Promise<void> {
  for (const name of await namesIn(folder)) {
    try {
      process.kill(parseInt(name), 0);
    } catch {
      await rm(path.join(folder, name), { force: true });
    }
  }
}

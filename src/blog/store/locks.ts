import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as l10n from '@vscode/l10n';
import pLimit from 'p-limit';
import type { LimitFunction } from 'p-limit';
import lockfile from 'proper-lockfile';
import { errorCode } from '../../disk/files';
import { pathKey } from '../../disk/path-map';
import { digestOf } from '../model/digest';
import { Problem } from '../model/problem';
import type { Caller } from '../model/question';

/** A holder touches its lock this often, also while it waits at a dialog. */
const TOUCH_MS = 2_000;
/** A lock that has not been touched for this long was a killed process's. */
const ABANDONED_MS = 10_000;
const LONGEST_PAUSE_MS = 200;

export interface Lock {
  /** Throws if this process stood still for so long that another took the lock over. */
  confirm(): Promise<void>;
}

/** Named locks that hold across all of a user's processes. Within one process, work gets its turn in order. */
export class Locks {
  readonly #queues = new Map<string, LimitFunction>();

  constructor(private readonly folder: string) {}

  /** A `waiter` is told when it has to wait, and can cancel a wait for another process. */
  async run<Result>(name: string, work: (lock: Lock) => Promise<Result>, waiter?: Pick<Caller, 'signal' | 'report'>) {
    const file = path.join(this.folder, digestOf(pathKey(name)));
    const queue = this.#queues.get(file) ?? pLimit(1);
    this.#queues.set(file, queue);
    // A plan can hold its lock for an hour.
    const notice = globalThis.setTimeout(() => waiter?.report(l10n.t('Waiting for earlier work to finish…')), 2_000);
    return queue(async () => {
      clearTimeout(notice);
      try {
        return await this.#hold(file, work, waiter);
      } finally {
        if (queue.pendingCount === 0) this.#queues.delete(file);
      }
    });
  }

  async #hold<Result>(file: string, work: (lock: Lock) => Promise<Result>, waiter?: Pick<Caller, 'signal' | 'report'>) {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    let release;
    for (let pauses = 0; !(release = await tryLock(file, Infinity)); pauses++) {
      if (pauses === 5) waiter?.report(l10n.t('Waiting for another window or program to finish…'));
      await removeIfAbandoned(file);
      await setTimeout(Math.min(10 * 2 ** pauses, LONGEST_PAUSE_MS), undefined, { signal: waiter?.signal });
    }
    // Whoever takes a lock over leaves a new mark. It is no time, since the clock can be set back.
    const readMark = () => readFile(`${file}.taken`, 'utf8').catch(() => '');
    const mark = await readMark();
    const isLost = async () => (await readMark()) !== mark;
    const confirm = async () => {
      if (!(await isLost())) return;
      const what = l10n.t('This program was paused, and another window or program went on with the same work.');
      throw new Problem('lock.lost', { what, state: l10n.t('Nothing more was sent.'), next: l10n.t('Try again.') });
    };
    try {
      return await work({ confirm });
    } finally {
      // A lock that cannot be removed is soon taken for abandoned, and must not hide the result.
      if (!(await isLost())) await release().catch(() => undefined);
    }
  }
}

/** Resolves with nothing while another process has it. */
const tryLock = (file: string, stale: number) =>
  lockfile
    .lock(file, { stale, update: TOUCH_MS, realpath: false, onCompromised: () => undefined })
    .catch((error: unknown) => {
      if (errorCode(error) === 'ELOCKED') return undefined;
      throw error;
    });

/** Left to the library, two waiters could each remove the lock that the other has just made. So they take turns. */
async function removeIfAbandoned(file: string): Promise<void> {
  // A time in the future is from before the clock was set back.
  const isAbandoned = () =>
    stat(`${file}.lock`).then(
      ({ mtimeMs }) => Math.abs(Date.now() - mtimeMs) > ABANDONED_MS,
      () => false,
    );
  const release = (await isAbandoned()) && (await tryLock(`${file}.turn`, TOUCH_MS));
  if (!release) return;
  try {
    if (!(await isAbandoned())) return;
    await writeFile(`${file}.taken`, randomUUID());
    await rm(`${file}.lock`, { recursive: true, force: true });
  } finally {
    await release();
  }
}

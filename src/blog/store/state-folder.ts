import path from 'node:path';
import envPaths from 'env-paths';
import { Locks } from './locks';

/** The same for every editor, profile and process of this user. */
export function defaultStateFolder(): string {
  const { data, log } = envPaths('velog-writer', { suffix: '' });
  // On Linux `log` is under XDG_STATE_HOME. An editor that is installed as a snap can have an XDG_DATA_HOME of its own.
  return path.resolve(process.env.VELOG_STATE_DIR || (process.platform === 'linux' ? log : data));
}

/** Where all is kept that this user's processes remember. */
export class StateFolder {
  readonly locks: Locks;
  #opening: Promise<void> | undefined;

  /** `prepare` runs before anything is read or written, and again after a failure. */
  constructor(
    readonly root: string,
    private readonly prepare: (locks: Locks) => Promise<void>,
  ) {
    this.locks = new Locks(path.join(root, 'locks'));
  }

  async at(...names: string[]): Promise<string> {
    await (this.#opening ??= this.prepare(this.locks).catch((error: unknown) => {
      this.#opening = undefined;
      throw error;
    }));
    return path.join(this.root, ...names);
  }
}

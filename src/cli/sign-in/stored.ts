import { readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { defaultStateFolder, Problem, sha256 } from '../../blog';
import { exists, ifMissing, replaceFile } from '../../disk/files';
import type { SecretSlot } from '../../velog/session';
import { keychainEntry } from './keychain';

export type Storage = 'keychain' | 'file';

/** The sign-in that `login` keeps: in the keychain, or in a file if the person chose that. */
export class StoredSignIn implements SecretSlot {
  readonly file = path.join(defaultStateFolder(), 'sign-in.json');
  /** Where a new sign-in goes. A renewed one stays where it is. */
  chosen: Storage | undefined;
  /** A state folder of its own, as a test has, gets a sign-in of its own. */
  readonly #keychain = keychainEntry(
    process.env.VELOG_STATE_DIR ? `sign-in ${sha256(defaultStateFolder()).slice(0, 12)}` : 'sign-in',
  );

  async storage(): Promise<Storage> {
    return (await exists(this.file)) ? 'file' : 'keychain';
  }

  /** With no keychain, nobody is signed in. */
  async read(): Promise<string | undefined> {
    const inFile = await readFile(this.file, 'utf8').catch(ifMissing(undefined));
    return inFile ?? this.#keychain.read().then(undefined, () => undefined);
  }

  async write(value: string): Promise<void> {
    if ((this.chosen ?? (await this.storage())) === 'file') return replaceFile(this.file, value, { mode: 0o600 });
    await this.#keychain.write(value).then(undefined, refused);
    await rm(this.file, { force: true });
  }

  async clear(): Promise<void> {
    await rm(this.file, { force: true });
    if ((await this.read()) !== undefined) await this.#keychain.clear().then(undefined, refused);
  }
}

function refused(error: unknown): never {
  const what = l10n.t('The system keychain refused the change ({0}).', error instanceof Error ? error.message : '');
  throw new Problem('keychain.failed', { what, next: l10n.t('Unlock it, then do the same again.') });
}

import type { SecretSlot } from '../../velog/session';

const SERVICE = 'velog-writer';

/** An entry in the system's keychain. Each call fails where there is none. */
export function keychainEntry(name: string): SecretSlot {
  const open = async () => {
    const { AsyncEntry } = await import('@napi-rs/keyring');
    // By default it would fall back on the kernel's keyring, which forgets at the next restart.
    return new AsyncEntry(SERVICE, name, { linux: { store: 'secret-service' } });
  };
  return {
    read: async () => (await (await open()).getPassword()) ?? undefined,
    write: async (value) => (await open()).setPassword(value),
    clear: async () => {
      await (await open()).deleteCredential();
    },
  };
}

/** A keychain that answers may still have nowhere to keep things, so this stores something. */
export async function hasKeychain(): Promise<boolean> {
  const probe = keychainEntry('probe');
  try {
    await probe.write('probe');
    await probe.clear();
    return true;
  } catch {
    return false;
  }
}

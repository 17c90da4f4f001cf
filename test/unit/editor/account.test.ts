import { expect, test, vi } from 'vitest';
import { followAccount } from '../../../src/editor/account';

const items = vi.hoisted(() => [] as { text?: string; isShown?: boolean }[]);

vi.mock('vscode', () => ({
  StatusBarAlignment: {},
  l10n: { t: (text: string, name: string) => text.replace('{0}', name) },
  window: {
    onDidChangeActiveTextEditor: () => undefined,
    createStatusBarItem() {
      const item = { isShown: false, show: () => (item.isShown = true), hide: () => (item.isShown = false) };
      items.push(item);
      return item;
    },
  },
}));

/** As on the desktop, where all windows share one store and hear of each change. */
function sharedSecrets() {
  const values = new Map<string, string>();
  const listeners: (() => void)[] = [];
  const changed = () => Promise.resolve(listeners.map((listener) => listener()));
  return {
    get: (key: string) => Promise.resolve(values.get(key)),
    store: (key: string, value: string) => (values.set(key, value), changed()),
    delete: (key: string) => (values.delete(key), changed()),
    onDidChange: (listener: () => void) => listeners.push(listener),
  };
}

test('a window follows the sign-in, the rotation and the sign-out of another', async () => {
  const context = { secrets: sharedSecrets(), subscriptions: [] } as never;
  const [one, other] = [followAccount(context), followAccount(context)];
  await Promise.all([one.load(), other.load()]);

  await one.signIn({ id: '1', username: 'mina' }, { refresh: 'first' });
  await expect.poll(() => items[1]).toMatchObject({ isShown: true, text: expect.stringContaining('@mina') });
  await one.update({ refresh: 'first' }, { tokens: { refresh: 'second' } });
  await expect.poll(() => other.tokens?.refresh).toBe('second');
  await one.signOut();
  await expect.poll(() => items[1]?.isShown).toBe(false);
  expect(other.tokens).toBeUndefined();
});

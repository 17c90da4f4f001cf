import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Page } from 'playwright-core';
import { STEP_TIMEOUT, waitFor } from './wait';

/**
 * Runs an action of companion/extension.cjs. The request waits in a file and a key press delivers it: that picks the
 * window, and puts the request in line behind whatever was typed before. A modal dialog swallows the key.
 */
export async function askCompanion<T>(
  { page, mailbox, timeout = STEP_TIMEOUT }: { page: Page; mailbox: string; timeout?: number },
  action: string,
  argument?: unknown,
): Promise<T> {
  const id = randomUUID();
  const request = path.join(mailbox, 'request');
  const reply = path.join(mailbox, id);
  await writeFile(`${request}.${id}`, JSON.stringify({ id, action, argument }));
  await rename(`${request}.${id}`, request);

  const isAnswered = async () => {
    // The key does nothing until the window has started its extensions.
    if (existsSync(request)) await page.keyboard.press('Control+Shift+F7');
    return existsSync(reply);
  };
  await waitFor(`the editor to answer "${action}" (is a dialog open?)`, isAnswered, timeout);

  const { value, error } = JSON.parse(await readFile(reply, 'utf8'));
  await rm(reply);
  if (error) throw new Error(`"${action}" failed in the editor: ${error}`);
  return value;
}

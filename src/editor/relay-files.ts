import { createHash, randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';
import {
  addressFile,
  removeStaleAddresses,
  writeAddress,
  writePrivately,
  type WindowAddress,
} from '../agent/window-address';

const EMPTY_WINDOW_ID = 'velog.windowId';

/** The same after a reload or a restart. A window with no folder is known by what it has stored. */
async function workspaceKey({ workspaceState }: vscode.ExtensionContext): Promise<string> {
  const { workspaceFile, workspaceFolders } = vscode.workspace;
  let name = (workspaceFile ?? workspaceFolders?.[0]?.uri)?.toString() ?? workspaceState.get<string>(EMPTY_WINDOW_ID);
  if (name === undefined) await workspaceState.update(EMPTY_WINDOW_ID, (name = randomUUID()));
  return createHash('sha256').update(name).digest('hex').slice(0, 16);
}

/** Puts the relay and this window's address where a cached definition finds them. Resolves with its arguments. */
export async function installRelay(context: vscode.ExtensionContext, address: WindowAddress): Promise<string[]> {
  const home = path.join(context.globalStorageUri.fsPath, 'relay');
  const [script, folder] = [path.join(home, 'relay.cjs'), path.join(home, await workspaceKey(context))];
  // The extension's own folder goes with each update.
  const shipped = await readFile(path.join(context.extensionPath, 'dist', 'relay.js'), 'utf8');
  if (shipped !== (await readFile(script, 'utf8').catch(() => ''))) await writePrivately(script, shipped);
  await removeStaleAddresses(folder);
  await writeAddress(folder, address);
  context.subscriptions.push(
    // Of two windows on one workspace, a new chat belongs to the one in front.
    vscode.window.onDidChangeWindowState(({ focused }) => focused && writeAddress(folder, address)),
    { dispose: () => rmSync(addressFile(folder), { force: true }) },
  );
  return [script, folder];
}

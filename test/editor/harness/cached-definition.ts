import type { Page } from 'playwright-core';
import { EXTENSION_ID } from './get-vsix';
import { waitFor } from './wait';

export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** code-server keeps each workspace's state in a database of the browser. */
const READ_WORKSPACES = `(async () => {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const states = [];
  for (const { name } of await indexedDB.databases()) {
    if (!name.startsWith('vscode-web-state-db-')) continue;
    const database = await result(indexedDB.open(name));
    const cached = await result(database.transaction('ItemTable').objectStore('ItemTable').get('mcp.extCachedServers'));
    database.close();
    if (cached) states.push(JSON.parse(cached));
  }
  return states;
})()`;

/** The MCP definition that VS Code has cached for each workspace. That is what Copilot's runtime is handed. */
export async function cachedDefinitions(page: Page, workspaces: number): Promise<Launch[]> {
  // The state is stored every few seconds, while the window is in front.
  await page.bringToFront();
  return waitFor('VS Code to cache the MCP definition', async () => {
    const states = await page.evaluate<object[]>(READ_WORKSPACES);
    const found = states.flatMap((state) => state[`${EXTENSION_ID}/velog`]?.servers[0]?.launch ?? []);
    return found.length === workspaces && found;
  });
}

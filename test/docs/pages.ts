import path from 'node:path';
import { format, resolveConfig } from 'prettier';
import { commandsPage } from './commands-page';
import { findingsPage } from './findings-page';
import { ROOT } from './manifest';
import { settingsPage } from './settings-page';
import { toolsPage } from './tools-page';

const GENERATORS: Record<string, () => string | Promise<string>> = {
  'docs/reference/commands.md': commandsPage,
  'docs/reference/settings.md': settingsPage,
  'docs/reference/tools.md': toolsPage,
  'docs/reference/findings.md': findingsPage,
};

export const GENERATED_PAGES = Object.keys(GENERATORS);

/** What a page should hold, formatted as the repository is. */
export async function generate(page: string): Promise<string> {
  const filepath = path.join(ROOT, page);
  return format(await GENERATORS[page]!(), { ...(await resolveConfig(filepath)), filepath });
}

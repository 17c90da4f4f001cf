import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { mcp } from '../../src/cli/commands/mcp';
import { optionsTable } from './commands-page';
import { requireDescribed } from './described';
import { ROOT, SETTINGS } from './manifest';
import { blocks, code, fenced, generatedFrom, table } from './markdown';

const SCOPES: Record<string, string> = {
  application: 'It counts only in your user settings, so a workspace cannot change it.',
  window: 'You can set it for yourself or for a workspace.',
  resource: 'You can set it for yourself, for a workspace or for one of its folders.',
};

/** Every variable that the source reads from `process.env`. */
const VARIABLES = {
  VELOG_REFRESH_TOKEN:
    "The program uses this token in place of a stored sign-in. It is the value of Velog's `refresh_token` cookie.",
  VELOG_ALLOW_PUBLIC: 'With `1`, `true`, `yes` or `on`, the `mcp` command acts as with `--allow-public`.',
  VELOG_ALLOW_PROFILE: 'With the same values, the `mcp` command acts as with `--allow-profile`.',
  VELOG_STATE_DIR:
    'This names another [state folder](state.md), in which the program has a sign-in of its own. The extension uses that folder too.',
  HTTPS_PROXY: 'Requests go through this HTTP proxy. `https_proxy` is read first.',
  GITHUB_ACTIONS: 'When this is `true`, findings and failures are also printed as annotations.',
  GITHUB_WORKSPACE: 'The paths in those annotations start from this folder.',
  TERM: 'With `dumb`, progress is printed as plain lines.',
};

/** Node and the libraries read these. */
const OTHER_VARIABLES = {
  NO_PROXY: 'Requests to these hosts go around the proxy.',
  NODE_EXTRA_CA_CERTS: "This names a file with a proxy's own certificate.",
  NO_COLOR: 'This turns colours off.',
  LANG: 'With a Korean locale such as `ko_KR.UTF-8`, the program speaks Korean. `LC_ALL` and `LC_MESSAGES` come first, and Windows uses its own setting.',
};

const variablesInSource = () =>
  readdirSync(path.join(ROOT, 'src'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) => [...readFileSync(path.join(ROOT, 'src', file), 'utf8').matchAll(/process\.env\.(\w+)/g)])
    .map(([, name]) => name!.toUpperCase());

function section({ name, description, default: fallback, scope = 'window' }: (typeof SETTINGS)[number]) {
  if (!SCOPES[scope]) throw new Error(`Describe the scope "${scope}" in test/docs/settings-page.ts.`);
  return blocks(
    `### ${code(name)}`,
    // A link to a command works only inside VS Code.
    description.replace(/\[([^\]]+)\]\(command:[^)]+\)/g, '**Velog: $1**') +
      (name === 'velog.check.ignore' ? ' [Findings](findings.md#in-a-post) lists the codes.' : ''),
    `The default is ${code(JSON.stringify(fallback))}. ${SCOPES[scope]}`,
  );
}

export function settingsPage() {
  requireDescribed(variablesInSource(), Object.keys(VARIABLES), 'test/docs/settings-page.ts');
  return blocks(
    '# Settings',
    generatedFrom('`package.json`, `src/cli/commands/mcp.ts` and `test/docs/settings-page.ts`'),

    '## In the editor',
    'Open Settings and search for `velog`, or edit `settings.json`. For example, this checks every file under `posts/` as you\ntype, and hides the notes about wrapped paragraphs:',
    fenced('json', JSON.stringify({ 'velog.check.files': ['posts/**'], 'velog.check.ignore': ['hard-wrap'] }, null, 2)),
    ...SETTINGS.map(section),

    '## For an MCP client',
    "The command line does not read the editor's settings. `velog-writer mcp` takes these options instead, which go into\n[your client's configuration](mcp-clients.md).",
    optionsTable(mcp.options ?? []),

    '## Environment variables',
    'These are for the command line and its MCP server.',
    table(
      ['Variable', 'What it does'],
      Object.entries({ ...VARIABLES, ...OTHER_VARIABLES }).map(([name, does]) => [code(name), does]),
    ),
  );
}

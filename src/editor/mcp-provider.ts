import * as vscode from 'vscode';
import type { AgentServer } from '../agent/http-server';
import { widened, type Permissions } from '../agent/permissions';
import type { Load } from './lazy-bundle';
import { AGENT_SETTINGS, currentPermissions } from './settings';
import { notify } from './ui/notify';

/** VS Code stores what is provided in clear text, so the real address and the bearer are given only on resolving. */
const PLACEHOLDER = 'http://127.0.0.1/mcp';

/** Offers the MCP server to VS Code's chat, and starts it on first use. */
export function offerMcpServer({ extension, subscriptions }: vscode.ExtensionContext, load: Load): void {
  const { version } = extension.packageJSON as { version: string };
  const outdated = new vscode.EventEmitter<void>();
  let starting: Promise<AgentServer> | undefined;
  let permissions = currentPermissions();
  const definition = (url: string, headers: Record<string, string>, stamp = stampOf(version, permissions)) =>
    new vscode.McpHttpServerDefinition('Velog', vscode.Uri.parse(url), headers, stamp);

  async function onChange(): Promise<void> {
    const before = permissions;
    permissions = currentPermissions();
    announce(widened(before, permissions));
    const server = await starting?.catch(() => undefined);
    // A new definition would cancel running calls. With no client, it is the only way to outdate the cached list.
    if (server?.hasClients) await server.permissionsChanged();
    else outdated.fire();
  }

  subscriptions.push(
    outdated,
    { dispose: () => void starting?.then((server) => server.close()) },
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(AGENT_SETTINGS) && onChange()),
    vscode.lm.registerMcpServerDefinitionProvider('velog', {
      onDidChangeMcpServerDefinitions: outdated.event,
      provideMcpServerDefinitions: () => [definition(PLACEHOLDER, {})],
      async resolveMcpServerDefinition(provided) {
        if (!vscode.workspace.isTrusted) throw new Error(vscode.l10n.t('The Velog tools need a trusted workspace.'));
        starting ??= load().then(({ startServer }) => startServer(version));
        const { url, bearer } = await starting.catch((error: unknown) => {
          starting = undefined;
          throw error;
        });
        return definition(url, { Authorization: `Bearer ${bearer}` }, provided.version);
      },
    }),
  );
}

/** VS Code keeps the tool list for as long as this stays the same. */
function stampOf(version: string, { allowPublic, allowProfile, readOnly, disabledTools }: Permissions): string {
  const marks = [allowPublic && 'public', allowProfile && 'profile', readOnly && 'read-only', ...disabledTools];
  return [version, ...marks.filter(Boolean)].join('+');
}

function announce(settings: string[]): void {
  if (settings.length === 0) return;
  const names = settings.map((name) => `${AGENT_SETTINGS}.${name}`).join(', ');
  const run = () => vscode.commands.executeCommand('velog.showPermissions');
  const text = vscode.l10n.t('An agent can now do more with your Velog account: {0} has changed.', names);
  notify('warning', text, [{ title: vscode.l10n.t('Show Agent Permissions'), run }]);
}

import * as vscode from 'vscode';
import { AgentServer } from '../agent/http-server';
import { widened } from '../agent/permissions';
import type { Permissions } from '../blog';
import type { Load } from './lazy-bundle';
import { mcpApi } from './newer-api';
import { installRelay } from './relay-files';
import { AGENT_SETTINGS, currentPermissions } from './settings';
import { notify } from './ui/notify';

/**
 * Offers the MCP server to chat. VS Code stores what is provided in clear text, and hands that copy to Copilot's
 * runtime, so it is a relay and holds no secret. VS Code's own client resolves it to the address and the bearer.
 */
export function offerMcpServer(context: vscode.ExtensionContext, load: Load): void {
  const api = mcpApi();
  if (!api || !vscode.workspace.isTrusted) return;
  const { version } = context.extension.packageJSON as { version: string };
  const outdated = new vscode.EventEmitter<void>();
  const listening = AgentServer.start({
    loadEndpoint: async (bearer) => (await load()).openEndpoint(version, bearer),
    ping: () => vscode.commands.executeCommand('noop'),
  });
  const relay = listening.then((server) => installRelay(context, server));
  let permissions = currentPermissions();

  async function onChange(): Promise<void> {
    const before = permissions;
    permissions = currentPermissions();
    announce(widened(before, permissions));
    const endpoint = await (await listening).endpoint();
    await endpoint?.permissionsChanged();
    // A new definition would cancel running calls. With no client, it is the only way to outdate the cached list.
    if (!endpoint?.hasEditorClient) outdated.fire();
  }

  context.subscriptions.push(
    outdated,
    { dispose: () => void listening.then((server) => server.close()) },
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(AGENT_SETTINGS) && onChange()),
    api.register('velog', {
      onDidChangeMcpServerDefinitions: outdated.event,
      provideMcpServerDefinitions: async () => [
        // On the desktop, the editor's Node is the editor itself.
        new api.Stdio(
          'Velog',
          process.execPath,
          await relay,
          { ELECTRON_RUN_AS_NODE: '1' },
          stampOf(version, permissions),
        ),
      ],
      async resolveMcpServerDefinition(provided) {
        const { url, bearer } = await listening;
        return new api.Http('Velog', vscode.Uri.parse(url), { Authorization: `Bearer ${bearer}` }, provided.version);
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

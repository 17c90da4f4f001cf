import { followAccount } from './editor/account';
import { registerChecks } from './editor/checks/register-checks';
import { registerLenses } from './editor/diagram/register-lenses';
import { lazyBundle, loadForFormerState } from './editor/lazy-bundle';
import { offerMcpServer } from './editor/mcp-provider';
import { registerView } from './editor/posts/register-view';
import { registerCommands, type ExtensionContext } from './editor/register-commands';

export function activate(context: ExtensionContext): void {
  const session = followAccount(context);
  const load = lazyBundle(context, session);
  registerCommands(context, load);
  loadForFormerState(context, load);
  registerLenses(context, load);
  registerChecks(context, load);
  registerView(context, load, session);
  offerMcpServer(context, load);
}

import { followAccount } from './editor/account';
import { offerMcpServer } from './editor/mcp-provider';
import { lazyBundle, registerCommands, registerLenses, type ExtensionContext } from './editor/register-commands';

export function activate(context: ExtensionContext): void {
  const load = lazyBundle(context, followAccount(context));
  registerCommands(context, load);
  registerLenses(context, load);
  offerMcpServer(context, load);
}

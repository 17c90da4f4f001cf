import { followAccount } from './editor/account';
import { registerCommands, type ExtensionContext } from './editor/register-commands';

export function activate(context: ExtensionContext): void {
  registerCommands(context, followAccount(context));
}

import * as vscode from 'vscode';
import { AgentServer } from '../agent/http-server';
import type { Context } from './commands/context';
import { saveFile } from './commands/save-draft';
import { currentPermissions } from './settings';
import { askPerson, currentWorkspace } from './ui/with-caller';

/** Starts the MCP server on the same blog, locks and dialogs as the commands. */
export function startServer(context: Context, version: string): Promise<AgentServer> {
  const { blog, session, views, log } = context;
  return AgentServer.start({
    blog,
    version,
    permissions: currentPermissions,
    folders: () => [...currentWorkspace().folders],
    loadSignIn: () => session.load(),
    saveFile: (file, workspace, caller) => saveFile(context, vscode.Uri.file(file), workspace, caller),
    ask: askPerson,
    compare: (...texts) => views.compare(...texts),
    log: (line) => log.info(line),
  });
}

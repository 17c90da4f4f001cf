import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import type { AgentHost } from '../agent/host';
import { McpEndpoint } from '../agent/mcp-endpoint';
import type { Context } from './commands/context';
import { inert, notify } from './ui/notify';
import { reviewInEditor } from './ui/review';
import { askPerson, showUntilEnded } from './ui/with-caller';
import { reached } from './walkthrough';

/** Serves MCP from the same blog, locks and dialogs as the commands. */
export function openEndpoint(context: Context, version: string, bearer: string): McpEndpoint {
  const { blog, views, log } = context;
  const host: AgentHost = {
    blog,
    version,
    ask: (question, { signal }) => askPerson(views, question, signal),
    showWork,
    warn: (text) => notify('warning', text),
    compare: (...texts) => views.compare(...texts),
    review: reviewInEditor(views),
    onDone(tool) {
      reached('agent');
      if (tool === 'save_file') reached('draft');
    },
    log: (line) => log.info(line),
  };
  return new McpEndpoint(host, bearer);
}

const showWork: AgentHost['showWork'] = (name, cancel) => {
  const shown: ReturnType<AgentHost['showWork']> = { report: () => undefined, end: () => undefined };
  const title = l10n.t('Velog, for an agent ({0})', name);
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  void vscode.window.withProgress(options, (progress, token) => {
    const ended = new Promise<void>((resolve) => (shown.end = resolve));
    token.onCancellationRequested(() => {
      cancel();
      void showUntilEnded(ended);
    });
    shown.report = (message) => progress.report({ message: inert(message) });
    return ended;
  });
  return shown;
};

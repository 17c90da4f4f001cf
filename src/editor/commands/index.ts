import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { Blog } from '../../blog/blog';
import { systemClock } from '../../blog/caller';
import { VelogClient } from '../../velog/client';
import type { Session } from '../../velog/session';
import { FlawMarks } from '../ui/flaw-marks';
import { reportFailure } from '../ui/report-failure';
import { TextViews } from '../ui/text-views';
import type { Context } from './context';
import { newPost } from './new-post';
import { saveDraft } from './save-draft';
import { signIn, signOut } from './sign-in';
import { uploadImage } from './upload-image';

export type Loaded = ReturnType<typeof load>;

export function load({ subscriptions, globalStorageUri }: vscode.ExtensionContext, session: Session) {
  l10n.config({ contents: vscode.l10n.bundle ?? {} });
  // Before the MCP SDK loads, whose schemas zod would otherwise compile into generated code.
  z.config({ jitless: true });
  const log = vscode.window.createOutputChannel('Velog', { log: true });
  const client = new VelogClient(session, { log: (line) => log.info(line), sleep: systemClock.sleep });
  const context: Context = {
    blog: new Blog(client, globalStorageUri.fsPath, systemClock),
    session,
    log,
    marks: new FlawMarks(),
    views: new TextViews(),
    allowedFiles: new Set(),
  };
  subscriptions.push(log, context.marks, context.views);

  const command = (run: (context: Context, ...args: unknown[]) => Promise<unknown>) => {
    const attempt = async (...args: unknown[]): Promise<void> => {
      try {
        await run(context, ...args);
      } catch (error) {
        reportFailure(context, error, () => attempt(...args));
      }
    };
    return attempt;
  };
  const commands = {
    signIn: command(signIn),
    signOut: command(signOut),
    newPost: command(newPost),
    saveDraft: command(saveDraft),
    uploadImage: command(uploadImage),
    showPermissions: command(async () => (await import('./show-permissions')).showPermissions()),
  };
  const startServer = async (version: string) => (await import('../agent-host')).startServer(context, version);
  return { commands, startServer };
}

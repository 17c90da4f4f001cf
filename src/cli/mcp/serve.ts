import { Console } from 'node:console';
import { once } from 'node:events';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { AgentHost } from '../../agent/host';
import { McpSession } from '../../agent/mcp-session';
import { RunningCalls } from '../../agent/running-calls';
import type { Invocation, Outcome } from '../command';
import { openBlog } from '../open-blog';
import { expiryWarning } from '../sign-in/environment-session';
import { askClient, chooseInClient, showInClient } from './elicitation';
import { foldersFrom, permissionsOf } from './options';

/** Codex and Claude Desktop give up on a call after 60 s, whatever progress they are sent. */
const ANSWER_WITHIN_MS = 50_000;

/** Serves one client, until it closes the pipe or the process is told to stop. */
export async function serve(invocation: Invocation): Promise<Outcome> {
  const { terminal, version, options, signal } = invocation;
  // Stdout is the protocol's, and a library may log.
  globalThis.console = new Console(process.stderr);
  const opened = openBlog(invocation, { permissions: permissionsOf(options), folders: await foldersFrom(options) });
  const { blog } = opened;
  const warning = expiryWarning(opened.session);
  if (warning) terminal.say(warning);

  const host: AgentHost = {
    ...{ blog, version, times: { answerWithinMs: ANSWER_WITHIN_MS } },
    ask: (question, call) => askClient(session.server, blog, question, call),
    compare: (...texts) => showInClient(session.server, ...texts),
    review: { show: () => Promise.resolve(), choose: (review) => chooseInClient(session.server, review) },
    // A client has no place for work that no call is waiting for. It ends with the client.
    showWork: () => ({ report: () => undefined, end: () => undefined }),
    warn: (text) => terminal.say(text),
    log: (line) => options.verbose && terminal.say(line),
  };
  const calls = new RunningCalls(host);
  const session: McpSession = new McpSession(host, calls);
  await session.server.connect(new StdioServerTransport());

  await once(process.stdin, 'end', { signal }).catch(() => undefined);
  // A write that is on its way keeps the process alive until it is recorded.
  calls.stopAll();
  session.end();
  await session.server.close();
  process.stdin.destroy();
  return {};
}

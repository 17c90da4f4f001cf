import { ElicitResultSchema, type ElicitRequestFormParams } from '@modelcontextprotocol/sdk/types.js';
import * as l10n from '@vscode/l10n';
import type { AgentHost } from '../../agent/host';
import type { McpSession } from '../../agent/mcp-session';
import { choiceLabels, Problem, type Blog, type Choice, type Question } from '../../blog';
import { maskTokens } from '../../velog/token';
import { diffWithVelog } from '../caller';
import { printable } from '../terminal/terminal';
import { wayInTerminal } from './way-in-terminal';

type Server = McpSession['server'];

const ANSWER_WITHIN_MS = 30 * 60_000;
const LONGEST_COMPARISON = 6_000;

/** Puts a question to the person, through the client's own form. No argument of a call can answer it. */
export async function askClient(
  server: Server,
  blog: Blog,
  question: Question,
  call: Parameters<AgentHost['ask']>[1],
): Promise<Choice | undefined> {
  const { message, detail, choices } = question;
  const answer = {
    type: 'string' as const,
    title: l10n.t('Your answer'),
    enum: choices,
    enumNames: choices.map((choice) => choiceLabels()[choice]),
  };
  const reply = await elicit(server, `${message}\n\n${detail}`, { answer }, call.signal);
  call.signal.throwIfAborted();
  if (reply?.action === 'decline') return undefined;
  const chosen = reply?.action === 'accept' && choices.find((choice) => choice === reply.content?.answer);
  if (chosen) return chosen;
  throw new Problem('needs-person', {
    what: `Only the person can answer this, and ${reply ? 'the form came back unanswered' : 'this client could not ask them'}: ${message}`,
    state: 'Nothing was sent.',
    next: await wayInTerminal(blog, question, call),
  });
}

export async function showInClient(server: Server, title: string, onVelog: string, here: string): Promise<void> {
  const diff = diffWithVelog(onVelog, here, l10n.t('here'));
  await elicit(
    server,
    `${title}\n\n${diff.slice(0, LONGEST_COMPARISON)}${diff.length > LONGEST_COMPARISON ? '…' : ''}`,
    {},
  );
}

/** Resolves with nothing if the client has no forms, fails or never answers. */
async function elicit(
  server: Server,
  message: string,
  properties: ElicitRequestFormParams['requestedSchema']['properties'],
  signal?: AbortSignal,
) {
  if (!server.getClientCapabilities()?.elicitation?.form) return undefined;
  const requestedSchema = { type: 'object', properties, required: Object.keys(properties) };
  // Many clients show it in a terminal.
  const params = { message: maskTokens(printable(message)), requestedSchema };
  // `elicitInput` would check the reply with Ajv, which runs generated code and is left out of the build.
  return server
    .request({ method: 'elicitation/create', params }, ElicitResultSchema, { signal, timeout: ANSWER_WITHIN_MS })
    .catch(() => undefined);
}

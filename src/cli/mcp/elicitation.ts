import { ElicitResultSchema, type ElicitRequestFormParams } from '@modelcontextprotocol/sdk/types.js';
import * as l10n from '@vscode/l10n';
import type { AgentHost } from '../../agent/host';
import type { McpSession } from '../../agent/mcp-session';
import { clipped } from '../../agent/result-size';
import { choiceLabels, Problem, type Blog, type Choice, type Question, type Review } from '../../blog';
import { maskTokens } from '../../velog/token';
import { diffWithVelog } from '../caller';
import { diffOf } from '../review';
import { printable } from '../terminal/terminal';
import { wayInTerminal } from './way-in-terminal';

type Server = McpSession['server'];

const ANSWER_WITHIN_MS = 30 * 60_000;
const LONGEST_COMPARISON = 6_000;
const MOST_IN_A_FORM = 10;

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
  await elicit(server, `${title}\n\n${clipped(diff, LONGEST_COMPARISON)}`, {});
}

/** A form is short, so the changes come a few posts at a time, each with a switch. */
export async function chooseInClient(server: Server, { title, posts }: Review): Promise<string[] | undefined> {
  const chosen: string[] = [];
  for (let next = 0; next < posts.length;) {
    const [page, diffs] = [[] as Review['posts'], [] as string[]];
    for (const post of posts.slice(next, next + MOST_IN_A_FORM)) {
      const diff = clipped(await diffOf(post), LONGEST_COMPARISON);
      if (page.length > 0 && diffs.join().length + diff.length > LONGEST_COMPARISON) break;
      page.push(post);
      diffs.push(diff);
    }
    const place = `${next + 1}–${(next += page.length)} / ${posts.length}`;
    const switches = page.map(
      ({ key, title, isChosen }) => [key, { type: 'boolean', title: printable(title), default: isChosen }] as const,
    );
    const reply = await elicit(server, `${title} (${place})\n\n${diffs.join('\n')}`, Object.fromEntries(switches));
    if (reply?.action !== 'accept') return undefined;
    chosen.push(...page.flatMap(({ key, isChosen }) => ((reply.content?.[key] ?? isChosen) === true ? key : [])));
  }
  return chosen;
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

import path from 'node:path';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type * as z from 'zod';
import { withHome } from '../blog/agent-limits';
import type { Caller } from '../blog/caller';
import { Workspace } from '../blog/disk/workspace';
import { Compared, Declined, Problem } from '../blog/problem';
import { maskKnownSecrets, maskTokens } from '../velog/token';
import type { Host } from './host';
import type { Permissions } from './permissions';
import { ALL_TOOLS, withheldBy } from './registry';
import { Illustrated, type Tool } from './tool';

const SIGN_IN = 'Ask the person to run "Velog: Sign In" from the command palette. Never ask for the token.';

/** What a model can do about a problem, beyond the words that a person gets too. */
const HINTS: Record<string, string> = {
  'velog.signed-out': `${SIGN_IN} Public reads work without it, given a username.`,
  'velog.expired': SIGN_IN,
  'post.local-images':
    'Write the post as a Markdown file and send it with save_file, which uploads its images and diagrams.',
  'post.is-published': 'Use update_post.',
  'post.is-draft': 'Use publish_draft to publish it, or leave is_private out.',
  'post.exists': 'Read it with get_post and change it with update_post. If you do mean a second post, call again.',
  'post.file-text': 'Send a file with save_file. For a literal %%, write &#37;%.',
  credential:
    'Do not encode or split it to get it through. If it is no real credential, ask the person to send the post.',
  'file.taken': "Leave path out to use the post's own file, or name a new one.",
  'series.not-yours': 'Use list_series or create_series.',
};

const CLEARABLE = new Set([
  'tags',
  'description',
  'thumbnail',
  'series_id',
  'short_bio',
  'github',
  'twitter',
  'facebook',
  'url',
  'email',
]);

/** A relative folder would mean another place in each workspace, and so is ignored. */
export const extraFoldersOf = ({ extraFolders }: Permissions) =>
  extraFolders.map(withHome).flatMap((folder) => (path.isAbsolute(folder) ? [path.resolve(folder)] : []));

export interface Call extends Pick<Caller, 'signal' | 'report'> {
  name: string;
  args: Record<string, unknown> | undefined;
}

/** Never throws: a failure is a result, and says so in its text, since some clients hide the flag. */
export async function callTool(host: Host, call: Call): Promise<CallToolResult> {
  try {
    const start = performance.now();
    const outcome = await run(host, call);
    const isIllustrated = outcome instanceof Illustrated;
    const text = maskKnownSecrets(JSON.stringify(isIllustrated ? outcome.result : outcome));
    const pictures = isIllustrated ? [{ type: 'image', mimeType: 'image/png', data: outcome.pngBase64 } as const] : [];
    host.log(`Tool ${call.name}: done in ${Math.round(performance.now() - start)} ms`);
    host.onDone?.();
    return {
      structuredContent: JSON.parse(text) as Record<string, unknown>,
      content: [{ type: 'text', text }, ...pictures],
    };
  } catch (error) {
    const { code, message, flaws } = asProblem(error, call.signal);
    host.log(maskTokens(`Tool ${JSON.stringify(call.name.slice(0, 64))}: ${code}`));
    const lines = [
      `Failed (${code}): ${message}`,
      ...flaws.map((flaw) => `Line ${flaw.line}: ${flaw.message}`),
      HINTS[code],
    ];
    return { isError: true, content: [{ type: 'text', text: maskTokens(lines.filter(Boolean).join('\n')) }] };
  }
}

async function run(host: Host, { name, args, signal, report }: Call): Promise<object> {
  const permissions = host.permissions();
  const tool = offered(name, permissions);
  const schema = tool.input(permissions);
  const parsed = schema.safeParse(withoutNulls(args, schema));
  if (!parsed.success) throw badArguments(tool, schema, parsed.error);
  await host.loadSignIn();

  const caller: Caller = {
    ...{ signal, report },
    agent: { mayGoPublic: () => host.permissions().allowPublic },
    ask: (question) => host.ask(question),
    compare: (...texts) => host.compare(...texts),
  };
  const workspace = new Workspace(host.folders(), extraFoldersOf(permissions));
  const saveFile = (file: string) => host.saveFile(file, workspace, caller);
  return tool.run(parsed.data, {
    blog: host.blog,
    reader: host.blog.reader(signal),
    caller,
    workspace,
    permissions,
    unsaved: host.unsaved(),
    readFile: (file) => host.readFile(file, workspace, caller),
    saveFile,
    pullPost: (id, target) => host.pullPost({ id, target, workspace, caller }),
  });
}

/** Some models write null for an argument that they leave out. Where it could also mean "clear this", it is refused. */
const withoutNulls = (args: Call['args'], schema: z.ZodObject) =>
  Object.fromEntries(
    Object.entries(args ?? {}).filter(
      ([name, value]) => value !== null || !(name in schema.shape) || CLEARABLE.has(name),
    ),
  );

export function offered(name: string, permissions: Permissions): Tool {
  const tool = ALL_TOOLS.find((candidate) => candidate.name === name);
  if (!tool) throw new Problem('tool.unknown', { what: `There is no tool "${name.slice(0, 64)}".` });
  const setting = withheldBy(tool, permissions);
  if (!setting) return tool;
  throw new Problem('tool.withheld', {
    what: `${name} is withheld by the setting velog.agent.${setting}.`,
    next: 'Only the person may change that.',
  });
}

function badArguments(tool: Tool, schema: z.ZodObject, { issues }: z.ZodError): Problem {
  const hasSwitch = 'is_private' in tool.input({ allowPublic: true }).shape;
  const faults = issues.slice(0, 10).map((issue) => {
    if (issue.code === 'invalid_type' && CLEARABLE.has(issue.path.join()) && issue.message.endsWith('null')) {
      return `"${issue.path.join()}" is null. Leave it out to keep it, or pass an empty value to clear it.`;
    }
    if (issue.code !== 'unrecognized_keys') return `"${issue.path.join('.')}": ${issue.message}.`;
    const unknown = `Unknown argument${issue.path.length > 0 ? ` in ${issue.path.join('.')}` : ''}: ${issue.keys
      .slice(0, 10)
      .map((key) => JSON.stringify(key.slice(0, 64)))
      .join(', ')}.`;
    const isSwitchedOff = hasSwitch && issue.keys.includes('is_private');
    return isSwitchedOff
      ? `${unknown} While velog.agent.allowPublic is off, all that you publish is private.`
      : unknown;
  });
  const next = `${tool.name} takes: ${Object.keys(schema.shape).join(', ') || 'nothing'}.`;
  return new Problem('arguments', { what: faults.join(' '), state: 'Nothing was sent.', next });
}

function asProblem(error: unknown, signal: AbortSignal): Problem {
  if (error instanceof Problem) return error;
  const state = 'The change was not made.';
  if (error instanceof Compared) {
    const what = 'The person opened a comparison instead of confirming.';
    return new Problem('declined', { what, state, next: 'Wait for them to say whether to try again.' });
  }
  if (error instanceof Declined) {
    return new Problem('declined', { what: 'The person declined.', state, next: 'Do not try again unless they ask.' });
  }
  if (signal.aborted) {
    return signal.reason instanceof Problem
      ? signal.reason
      : new Problem('cancelled', { what: 'It was cancelled.', state });
  }
  return new Problem('unexpected', { what: error instanceof Error ? error.message : String(error) });
}

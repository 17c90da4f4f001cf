import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type * as z from 'zod';
import { Compared, Declined, hostNames, Problem } from '../blog';
import { maskTokens } from '../velog/token';
import { clipped, mostThatFits } from './result-size';
import type { Tool } from './tool';

const signIn = () => `Ask the person to run ${hostNames.signIn()}. Never ask for the token.`;

/** What a model can do about a problem, beyond the words that a person gets too. */
const hints = (): Record<string, string> => ({
  'velog.signed-out': `${signIn()} Public reads work without it, given a username.`,
  'velog.expired': signIn(),
  'velog.changed': 'Do not try again. Call diagnose, and give the person its report.',
  'post.local-images':
    'Write the post as a Markdown file and send it with save_file, which uploads its images and diagrams.',
  'post.is-published': 'Use update_post.',
  'post.is-draft': 'Use publish_draft to publish it, or leave is_private out.',
  'post.exists': 'Read it with get_post and change it with update_post. If you do mean a second post, call again.',
  'post.file-text': 'Send a file with save_file, or pass the title and tags as arguments.',
  'post.partly-read': 'For a small change, edit_post needs no more reading.',
  'post.abridged': 'To change only a part, use edit_post.',
  'post.unsent-edits': 'Call save_file with that path, and then publish.',
  credential:
    'Do not encode or split it to get it through. If it is no real credential, ask the person to send the post.',
  'file.taken': "Leave path out to use the post's own file, or name a new one.",
  'upload.wait': 'Tell the person how long it will be. Do not call again before then.',
  'series.order': 'get_series lists its posts. To add one, use plan_changes or series_id.',
  'series.not-yours': 'Use list_series or create_series.',
});

export const CLEARABLE = new Set([
  'tags',
  'description',
  'thumbnail',
  'series_id',
  'series_name',
  'short_bio',
  'github',
  'twitter',
  'facebook',
  'url',
  'email',
]);

export function badArguments(tool: Tool, schema: z.ZodObject, { issues }: z.ZodError): Problem {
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
      ? `${unknown} While ${hostNames.setting('allowPublic')} is off, all that you publish is private.`
      : unknown;
  });
  const next = `${tool.name} takes: ${Object.keys(schema.shape).join(', ') || 'nothing'}.`;
  return new Problem('arguments', { what: faults.join(' '), state: 'Nothing was sent.', next });
}

export function asProblem(error: unknown, signal: AbortSignal): Problem {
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

/** The text says that it is a failure, since some clients hide the flag. */
export function failureOf({ code, wording, flaws }: Problem): CallToolResult {
  const { what, untrusted, state, next } = wording;
  const told = clipped(maskTokens(untrusted ? what.replace(untrusted, '"…"') : what), 2_000);
  const head = [`Failed (${code}):`, told, state, next].filter(Boolean).join(' ');
  const lines = flaws.map(({ line, message }) => clipped(maskTokens(`Line ${line}: ${message}`), 1_000));
  const textWith = (count: number) => {
    const rest =
      count < lines.length && `${lines.length - count} more are not shown. check_file lists errors a page at a time.`;
    return maskTokens([head, ...lines.slice(0, count), rest, hints()[code]].filter(Boolean).join('\n'));
  };
  return { isError: true, content: [{ type: 'text', text: mostThatFits(lines.length, textWith) }] };
}

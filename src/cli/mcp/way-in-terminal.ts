import path from 'node:path';
import type { AgentHost } from '../../agent/host';
import type { Blog, Question } from '../../blog';
import { exists } from '../../disk/files';
import { resolvePath } from '../paths';
import { commandLine } from '../terminal/command-line';

/** Tells a model how the person can do a call's work in a terminal, where they are asked the same question. */
export async function wayInTerminal(blog: Blog, question: Question, call: Parameters<AgentHost['ask']>[1]) {
  const { name, args = {} } = call;
  const id = typeof args.id === 'string' ? args.id : 'ID';
  const run = (...words: string[]) => {
    const filledIn = words.includes('FILE')
      ? ", with the file's full path as FILE"
      : words.includes('ID')
        ? ', with that id as ID'
        : '';
    return `Tell the person that they can run this in a terminal${filledIn}: ${commandLine(words)}`;
  };
  const file = typeof args.path === 'string' ? await inFull(blog, args.path) : undefined;

  if (question.id === 'profile') return 'Tell the person that they can make this change at https://velog.io/setting.';
  if (name === 'apply_plan' || name === 'undo_plan')
    return run(name === 'undo_plan' ? 'undo' : 'resume', String(args.plan_id));
  if (name === 'set_series') return `${run('series', id)}, with --name or --order added.`;
  if (name === 'save_file') return run('save', file ?? 'FILE');
  if (name === 'pull_post') return run('pull', '--id', id, ...(file === undefined ? [] : [file]));
  if (name === 'unpublish_post') return run('unpublish', '--id', id);
  if (name === 'create_series')
    return `Put the name after "series:" in the front matter of a post's file. ${run('save', 'FILE')}`;
  if (name === 'publish_post') return `Save it with create_draft, which gives its id. ${run('publish', '--id', 'ID')}`;
  const changesText = Object.keys(args).some((key) => !['id', 'rev', 'is_private'].includes(key));
  const first = changesText ? 'First make the other changes in a call of their own. ' : '';
  if (question.id === 'publish') return `${first}${run('publish', '--id', id)}`;
  if (question.id === 'unpublish') return `${first}${run('publish', '--private', '--id', id)}`;
  if (typeof args.id === 'string')
    return `Get the post's file with pull_post, and make the change there. ${run('save', 'FILE')}`;
  return `Write the post as a Markdown file. ${run('save', 'FILE')}`;
}

/** The person's terminal may be in any folder. */
async function inFull(blog: Blog, typed: string): Promise<string> {
  if (/^~/.test(typed)) return resolvePath(typed);
  const candidates = blog.workspace().folders.map((folder) => path.resolve(folder, typed));
  for (const candidate of candidates) if (await exists(candidate)) return candidate;
  return candidates[0] ?? typed;
}

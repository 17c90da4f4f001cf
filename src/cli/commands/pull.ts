import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { brief, Declined, notingQuestions, pullHeadline, type Blog, type Caller, type Pulled } from '../../blog';
import { postNamed } from '../../velog/addresses';
import { withCaller } from '../caller';
import { EXIT, LOCAL_OPTIONS, wrongUsage, type Command, type Invocation } from '../command';
import { finish, showWouldDo, undecided } from '../dry-run';
import { eachFile, notesJson, postJson, showDone, showNotes, type Entry } from '../each-file';
import { openSignedIn } from '../open-blog';
import { savedAmong } from '../choose-files';
import { filesAt, isFolder, resolvePath, shownPath } from '../paths';
import type { Terminal } from '../terminal/terminal';
import { isTooWide, workspaceAround } from '../workspace';

export const pull: Command = {
  name: 'pull',
  args: '[paths...]',
  summary: () => l10n.t('Merge what changed on Velog into files'),
  details: () =>
    l10n.t(
      'It sends nothing. Lines that both sides changed get conflict markers, and the command fails. With --id it makes the file of a post that has none.',
    ),
  options: [{ flags: '--id <id>', description: () => l10n.t("A post's id or address") }, ...LOCAL_OPTIONS],
  examples: [
    'hello.md',
    'posts',
    '--id https://velog.io/@you/hello',
    '--id https://velog.io/@you/hello posts/hello.md',
  ],
  async run(invocation) {
    const { terminal, args, options } = invocation;
    if (options.id !== undefined) return finish(invocation, await pullById(invocation, options.id));
    if (args.length === 0) throw wrongUsage(l10n.t('Name either files and folders, or one post with --id.'));
    const files = savedAmong(terminal, await filesAt(args));
    const opened = await openSignedIn(invocation);
    const outcome = await eachFile(invocation, opened, files, ({ file }) =>
      withCaller(invocation, ['pull', shownPath(file)], (caller) => pullOne(invocation, opened.blog, { file, caller })),
    );
    return finish(invocation, outcome);
  },
};

export function postNameOf(given: string) {
  const name = postNamed(given);
  if (name) return name;
  throw wrongUsage(l10n.t("--id takes a post's id, or its address on velog.io."));
}

async function pullById(invocation: Invocation, given: string) {
  const { args, signal } = invocation;
  if (args.length > 1) throw wrongUsage(l10n.t('There are too many arguments.'));
  const [name, target] = [postNameOf(given), args[0] === undefined ? undefined : resolvePath(args[0])];
  const place = target === undefined ? {} : (await isFolder(target)) ? { folder: target } : { path: target };
  const workspace = workspaceAround(place.path ? path.dirname(place.path) : (target ?? process.cwd()));
  if (!place.path && isTooWide(workspace))
    throw wrongUsage(l10n.t('Run this in the folder of your posts, or name the file to pull into.'));
  const opened = await openSignedIn(invocation);
  const id = await opened.blog.reader(signal).postId(name);
  opened.workIn(workspace);
  const entry = await withCaller(invocation, ['pull', '--id', id, ...args], (caller) =>
    pullOne(invocation, opened.blog, { id, ...place, caller }),
  );
  return {
    json: { files: [{ path: null, ok: true, ...entry }] },
    exitCode: entry.ok === false ? EXIT.failed : EXIT.done,
  };
}

type Request = ({ file: string } | { id: string; path?: string; folder?: string }) & { caller: Caller };

async function pullOne({ terminal, options }: Invocation, blog: Blog, request: Request): Promise<Entry> {
  const pathOf = ({ file }: Awaited<ReturnType<Blog['pull']>>) => (typeof file === 'string' ? file : file.label);
  if (!options.dryRun) {
    const pulled = await blog.pull(request);
    return showPulled(terminal, pathOf(pulled), pulled);
  }
  const { caller, questions } = notingQuestions(request.caller);
  try {
    const pulled = await blog.pull({ ...request, caller, isDryRun: true });
    showWouldDo(terminal, pathOf(pulled), wouldPull(pulled));
    return { ...pulledJson(pathOf(pulled), pulled), plan: { questions } };
  } catch (error) {
    if (!(error instanceof Declined)) throw error;
    showWouldDo(terminal, 'file' in request ? request.file : undefined, undecided());
    return { action: 'undecided', post: null, conflict_lines: [], notes: [], plan: { questions } };
  }
}

function wouldPull(pulled: Pulled): string {
  const { action, post, conflicts } = pulled;
  if (conflicts.length > 0)
    return l10n.t('Would pull "{0}", and leave conflicts: {1}.', brief(post.title), conflicts.length);
  return action === 'unchanged' ? pullHeadline(pulled, '') : l10n.t('Would pull "{0}".', brief(post.title));
}

const pulledJson = (file: string, { action, post, conflicts, notes }: Pulled) => ({
  ...{ path: shownPath(file), action, post: postJson(post) },
  ...{ conflict_lines: conflicts, notes: notesJson(notes) },
});

export function showPulled(terminal: Terminal, file: string, pulled: Pulled): Entry {
  const message = pullHeadline(pulled, shownPath(file));
  if (pulled.conflicts.length === 0) {
    showDone(terminal, pulled.action === 'created' ? undefined : file, message, pulled.notes);
    return pulledJson(file, pulled);
  }
  terminal.warn(message, file);
  showNotes(terminal, file, pulled.notes);
  return { ...pulledJson(file, pulled), ok: false, error: { code: 'file.conflicts', message, lines: [] } };
}

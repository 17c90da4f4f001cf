import * as l10n from '@vscode/l10n';
import { draftMarkText, headlineOf, linkTo, visibilityOf, type Caller, type FilesSave, type Saved } from '../../blog';
import { withCaller } from '../caller';
import { NO_TRANSLATE, WRITING_OPTIONS, wrongUsage, type Command, type Invocation } from '../command';
import { finish, showPlan } from '../dry-run';
import { eachFile, notesJson, postJson, showDone, showNotes, type Entry } from '../each-file';
import { openSignedIn, type Opened } from '../open-blog';
import { postsAmong, savedAmong } from '../choose-files';
import { filesAt, shownPath, type Chosen } from '../paths';
import { styled, type Terminal } from '../terminal/terminal';
import { workspaceAround } from '../workspace';
import { postNameOf, showPulled } from './pull';

const ID = { flags: '--id <id>', description: () => l10n.t("A post's id or address, in place of a file") };

const inFolders = () =>
  l10n.t('From a folder it takes the Markdown files that have a title or a velog_id in their front matter.');

export const save: Command = {
  name: 'save',
  args: '<paths...>',
  summary: () => l10n.t('Send files to Velog, with their images and diagrams'),
  details: () =>
    `${l10n.t('A new file becomes a private draft. Saving never changes who can see a post.')} ${inFolders()}`,
  options: [...WRITING_OPTIONS, NO_TRANSLATE],
  examples: ['hello.md', 'posts --dry-run'],
  run: (invocation) => sendFiles(invocation, ['save'], () => ({})),
};

export const publish: Command = {
  name: 'publish',
  args: '[paths...]',
  summary: () => l10n.t('Save files and publish them, after asking you'),
  details: () => `${inFolders()} ${l10n.t('It passes over those marked as drafts, and leaves private posts private.')}`,
  options: [
    { flags: '--private', description: () => l10n.t('Publish for you alone to see') },
    ...[ID, ...WRITING_OPTIONS, NO_TRANSLATE],
  ],
  examples: ['hello.md', 'hello.md --private', 'posts --yes'],
  run(invocation) {
    const { options, args } = invocation;
    const command = options.private ? ['publish', '--private'] : ['publish'];
    if (requireFilesOrId(invocation) !== undefined)
      return changeById(invocation, command, options.private ? 'private' : 'public');
    // Nobody has looked at each of these, and a private post may be one that its writer took out of view.
    const isInBulk = ({ isNamed }: Chosen) => !isNamed || (options.yes === true && args.length > 1);
    return sendFiles(invocation, command, (chosen) => ({
      publishes: true,
      privacy: options.private ? 'private' : isInBulk(chosen) ? 'as-it-is' : undefined,
    }));
  },
};

export const unpublish: Command = {
  name: 'unpublish',
  args: '[paths...]',
  summary: () => l10n.t('Turn posts back into drafts, after asking you'),
  options: [ID, ...WRITING_OPTIONS],
  examples: ['hello.md', '--id https://velog.io/@you/hello'],
  async run(invocation) {
    const { terminal, args, options } = invocation;
    if (requireFilesOrId(invocation) !== undefined) return changeById(invocation, ['unpublish'], 'draft');
    const files = savedAmong(terminal, await filesAt(args));
    const opened = await openSignedIn(invocation);
    return finish(
      invocation,
      await eachFile(invocation, opened, files, ({ file }) =>
        withCaller(invocation, ['unpublish', shownPath(file)], async (caller) =>
          options.dryRun
            ? showPlan(terminal, file, await opened.blog.planVisibility({ file, visibility: 'draft', caller }))
            : showSaved(terminal, file, await opened.blog.unpublish({ file, caller })),
        ),
      ),
    );
  },
};

function requireFilesOrId({ args, options: { id } }: Invocation): string | undefined {
  if ((id === undefined) !== (args.length === 0)) return id;
  throw wrongUsage(l10n.t('Name either files and folders, or one post with --id.'));
}

type How = Pick<FilesSave, 'publishes' | 'privacy'>;

async function sendFiles(invocation: Invocation, command: string[], howFor: (chosen: Chosen) => How) {
  const { terminal, args, options } = invocation;
  const files = postsAmong(terminal, await filesAt(args));
  const opened = await openSignedIn(invocation);
  const again = options.translate === false ? [...command, '--no-translate'] : command;
  const outcome = await eachFile(invocation, opened, files, async (chosen) => {
    const [{ file, isNamed, draftMark }, how] = [chosen, howFor(chosen)];
    if (how.publishes && !isNamed && draftMark) {
      terminal.say(styled('dim', `- ${shownPath(file)}: ${l10n.t('Passed over. {0}', draftMarkText(draftMark))}`));
      return { action: 'skipped', post: null, notes: [] };
    }
    return withCaller(invocation, [...again, shownPath(file)], (caller) =>
      sendFile(invocation, opened, { ...how, file, caller }),
    );
  });
  return finish(invocation, outcome);
}

async function sendFile(
  { terminal, options }: Invocation,
  { blog }: Opened,
  request: How & { file: string; caller: Caller },
): Promise<Entry> {
  const { file } = request;
  if (options.dryRun) return showPlan(terminal, file, await blog.planFile(request));
  const result = await blog.saveOrPull(request);
  if ('saved' in result) return showSaved(terminal, file, result.saved);
  const pulled = showPulled(terminal, file, result.pulled);
  // A script must not go on as if the file had been sent.
  const message = l10n.t('The file was not sent. Look at what was pulled, then run the command again.');
  terminal.warn(message, file);
  return { ...pulled, action: 'pulled', ok: false, error: { code: 'declined', message, lines: [] } };
}

/** It sends no file: the post keeps the text that Velog has. */
async function changeById(invocation: Invocation, command: string[], visibility: 'public' | 'private' | 'draft') {
  const { terminal, options, signal } = invocation;
  const opened = await openSignedIn(invocation);
  const { blog } = opened;
  const id = await blog.reader(signal).postId(postNameOf(options.id ?? ''));
  opened.workIn(workspaceAround(process.cwd()));
  const entry = await withCaller(invocation, [...command, '--id', id], async (caller) => {
    if (options.dryRun) return showPlan(terminal, undefined, await blog.planVisibility({ id, visibility, caller }));
    const request = { content: {}, visibility, existing: { id }, caller };
    return showSaved(
      terminal,
      undefined,
      await (visibility === 'draft' ? blog.unpublish({ id, caller }) : blog.writePost(request)),
    );
  });
  return finish(invocation, { json: { files: [{ path: null, ok: true, ...entry }] } });
}

function showSaved(terminal: Terminal, file: string | undefined, saved: Saved): Entry {
  const { action, post, before, notes } = saved;
  showDone(terminal, file, headlineOf(saved));
  const hasAddress = visibilityOf(post) === 'public' && (!before || visibilityOf(before) !== 'public');
  if (action !== 'unchanged' && !hasAddress) terminal.print(`  ${linkTo(post)}`);
  showNotes(terminal, file, notes);
  return { action, post: postJson(post), notes: notesJson(notes) };
}

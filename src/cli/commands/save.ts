import * as l10n from '@vscode/l10n';
import { withCaller } from '../caller';
import { savedAmong } from '../choose-files';
import { NO_TRANSLATE, WRITING_OPTIONS, wrongUsage, type Command, type Invocation } from '../command';
import { finish, showPlan } from '../dry-run';
import { eachFile } from '../each-file';
import { openSignedIn } from '../open-blog';
import { filesAt, shownPath, type Chosen } from '../paths';
import { sendFiles, showSaved } from '../send-files';
import { workspaceAround } from '../workspace';
import { postNameOf } from './pull';

const ID = { flags: '--id <id>', description: () => l10n.t("A post's id or address, in place of a file") };

const inFolders = () =>
  l10n.t(
    'From a folder it takes the Markdown files that have a title or a velog_id in their front matter. Several files have one review.',
  );

export const save: Command = {
  name: 'save',
  args: '<paths...>',
  summary: () => l10n.t('Send files to Velog, with their images and diagrams'),
  details: () =>
    `${l10n.t('A new file becomes a private draft. Saving never changes who can see a post.')} ${inFolders()}`,
  options: [
    {
      flags: '--redraw',
      description: () => l10n.t('Draw the diagrams again, and replace those that come out differently'),
    },
    ...WRITING_OPTIONS,
    NO_TRANSLATE,
  ],
  examples: ['hello.md', 'posts --dry-run'],
  run: (invocation) => {
    const { redraw } = invocation.options;
    return sendFiles(invocation, redraw ? ['save', '--redraw'] : ['save'], false, () => ({ redraws: redraw }));
  },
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
    return sendFiles(invocation, command, true, (chosen) => ({
      skipsDraft: !chosen.isNamed,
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

import * as l10n from '@vscode/l10n';
import { brief, Declined, nameOfOrigin, Problem, restoreHeadline, type Blog, type Earlier } from '../../blog';
import { withCaller } from '../caller';
import { numberOf, LOCAL_OPTIONS, type Command, type Invocation } from '../command';
import { textOnDisk } from '../documents';
import { finish } from '../dry-run';
import { notesJson, showDone } from '../each-file';
import { NeedsPerson } from '../failure';
import { openBlog } from '../open-blog';
import { fileAt, shownPath } from '../paths';
import { commandLine } from '../terminal/command-line';
import { coloredDiff, unifiedDiff } from '../terminal/diff';
import { select } from '../terminal/prompts';
import { table } from '../terminal/table';
import { styled } from '../terminal/terminal';

type History = NonNullable<Awaited<ReturnType<Blog['openHistory']>>>;

const timeOf = ({ replacedAt }: Earlier) =>
  new Date(replacedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export const restore: Command = {
  name: 'restore',
  args: '<file>',
  summary: () => l10n.t('Put an earlier version of a post into its file'),
  details: () =>
    l10n.t('It sends nothing, and keeps the text that it replaces as a version too. The editor shares these versions.'),
  options: [
    { flags: '--list', description: () => l10n.t('List the versions, newest first') },
    { flags: '--to <number>', description: () => l10n.t('Restore the version with this number in the list') },
    ...LOCAL_OPTIONS,
  ],
  examples: ['hello.md', 'hello.md --list', 'hello.md --to 1 --dry-run'],
  async run(invocation) {
    const { terminal, args, options } = invocation;
    const { file, workspace } = await fileAt(args[0] ?? '');
    const [opened, path] = [openBlog(invocation), shownPath(file)];
    opened.workIn(workspace);
    const history = await withCaller(invocation, ['restore', path], (caller) =>
      opened.blog.openHistory({ file, caller }),
    );
    const none = l10n.t(
      'There is no earlier version of this post on this computer. One is kept whenever a save replaces it.',
    );
    if (options.list) {
      if (!history) terminal.say(none);
      return { json: { path, versions: showVersions(invocation, history?.versions ?? []) } };
    }
    if (!history) throw new Problem('history.none', { what: none });

    const number = options.to === undefined ? undefined : numberOf('--to', options.to, history.versions.length);
    const version = (number && history.versions[number - 1]) || (await pickVersion(invocation, file, history));
    const diff = await diffTo(file, history, version);
    if (options.dryRun) {
      for (const line of diff ? coloredDiff(diff) : [restoreHeadline(false, '')]) terminal.print(line);
      return finish(invocation, { json: { path, changed: diff !== '', diff, notes: [] } });
    }
    const { isChanged, notes } = await history.restore(version);
    showDone(terminal, file, restoreHeadline(isChanged, timeOf(version)), notes);
    return finish(invocation, { json: { path, changed: isChanged, diff, notes: notesJson(notes) } });
  },
};

const diffTo = async (file: string, history: History, version: Earlier) =>
  unifiedDiff(
    { name: shownPath(file), text: await textOnDisk(file) },
    { name: timeOf(version), text: await history.preview(version) },
  );

const sizeOf = ({ title, length }: Earlier) =>
  l10n.t('{0} · {1} characters', brief(title, 30), length.toLocaleString());

function showVersions({ terminal }: Invocation, versions: readonly Earlier[]) {
  const rows = versions.map((version, index) => [
    ...[styled('bold', String(index + 1)), timeOf(version)],
    ...[nameOfOrigin(version), styled('dim', sizeOf(version))],
  ]);
  for (const line of table(rows, [0])) terminal.print(...line);
  return versions.map(({ replacedAt, origin, title, length }, index) => ({
    ...{ number: index + 1, replaced_at: new Date(replacedAt).toISOString() },
    ...{ origin, title, characters: length },
  }));
}

/** Shows what each chosen version would change, until the person takes one. */
async function pickVersion(invocation: Invocation, file: string, history: History): Promise<Earlier> {
  const { terminal, options } = invocation;
  const message = l10n.t('Which version? They are listed by when they were replaced.');
  if (!terminal.isInteractive) {
    const detail = l10n.t('--list shows the versions, and --to restores one without asking.');
    terminal.say(detail);
    throw new NeedsPerson({ id: 'version', message, detail, choices: [] }, commandLine(['restore', shownPath(file)]));
  }
  const listed = history.versions.map((version, index) => ({
    value: String(index),
    label: `${timeOf(version)}  ${nameOfOrigin(version)}  ${sizeOf(version)}`,
  }));
  for (;;) {
    const version = history.versions[Number(await select(invocation, { message, options: listed }))];
    if (!version) throw new Declined();
    if (options.dryRun) return version;
    for (const line of coloredDiff(await diffTo(file, history, version))) terminal.say(line);
    const answer = await select(invocation, {
      message: l10n.t('Put this version into the file?'),
      options: [
        { value: 'restore', label: l10n.t('Restore') },
        { value: 'another', label: l10n.t('Choose Another') },
      ],
    });
    if (answer === 'restore') return version;
    if (answer === undefined) throw new Declined();
  }
}

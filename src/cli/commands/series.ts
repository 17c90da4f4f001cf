import * as l10n from '@vscode/l10n';
import { brief, explain, nameOfVisibility, postIdsOf, type Blog, type SeriesPosts } from '../../blog';
import { VelogError } from '../../velog/error';
import { withCaller } from '../caller';
import { numberOf, WRITING_OPTIONS, wrongUsage, type Command, type Invocation } from '../command';
import { finish } from '../dry-run';
import { identityJson, showDone } from '../each-file';
import { openSignedIn } from '../open-blog';
import { againOf, changePosts, CHOOSING_OPTIONS } from '../plans';
import { table } from '../terminal/table';
import { styled, type Terminal } from '../terminal/terminal';
import { workspaceAround } from '../workspace';

export const series: Command = {
  name: 'series',
  args: '[name]',
  summary: () => l10n.t('List your series, or show, rename, reorder or fill one'),
  details: () => l10n.t('A series is named by its name or its id. Every change asks you first.'),
  options: [
    { flags: '--name <name>', description: () => l10n.t('Its new name') },
    {
      flags: '--order <numbers>',
      description: () => l10n.t('Its posts in their new order, by their numbers now. Any others follow'),
    },
    { flags: '--add', description: () => l10n.t('Move the posts that the next options choose into it') },
    ...[...CHOOSING_OPTIONS, ...WRITING_OPTIONS],
  ],
  examples: ['', 'Spring', 'Spring --order 3,1,2 --name "Spring Boot"', 'Spring --add --tag spring'],
  async run(invocation) {
    const { terminal, args, options } = invocation;
    const [[given], { name, order, add }] = [args, options];
    const isEdit = (name ?? order) !== undefined;
    const chooses = [options.tag, options.contains, options.inSeries, options.post, options.except].some(Boolean);
    if (given === undefined && (isEdit || add)) throw wrongUsage(l10n.t('An argument is missing: {0}.', 'name'));
    if (Boolean(add) !== chooses || (add && isEdit))
      throw wrongUsage(l10n.t('--add goes with the options that choose posts, and not with --name or --order.'));
    if (given !== undefined && add) return changePosts(invocation, { kind: 'series', series: given, mayCreate: true });
    const opened = await openSignedIn(invocation);
    const { blog } = opened;
    if (name !== undefined) opened.workIn(workspaceAround(process.cwd()));
    if (given === undefined) return listAll(invocation, blog);
    return withCaller(invocation, againOf(invocation), async (caller) => {
      const { id } = await blog.requireSeries({ name: given, caller });
      const now = await blog.readSeries({ id, caller });
      if (!isEdit) return { json: show(terminal, now) };
      const basedOn = postIdsOf(now);
      const postIds = order === undefined ? undefined : reordered(basedOn, order);
      const { isChanged, after, warnings } = await blog.editSeries({
        id,
        name,
        postIds,
        basedOn,
        isDryRun: options.dryRun,
        caller,
      });
      for (const text of warnings) terminal.warn(text);
      const json = { changed: isChanged, ...show(terminal, after) };
      if (!options.dryRun)
        showDone(
          terminal,
          undefined,
          isChanged ? l10n.t('The series has been changed.') : l10n.t('The series is unchanged.'),
        );
      return finish(invocation, { json });
    });
  },
};

function reordered(ids: readonly string[], typed: string): string[] {
  const first = typed
    .trim()
    .split(/[\s,]+/)
    .flatMap((number) => ids[numberOf('--order', number, ids.length) - 1] ?? []);
  return [...first, ...ids.filter((id) => !first.includes(id))];
}

async function listAll({ terminal, signal }: Invocation, blog: Blog) {
  const { series: all, hasExpired } = await blog.reader(signal).series(blog.account().username);
  if (hasExpired) throw explain(new VelogError('expired'));
  if (all.length === 0) terminal.say(l10n.t('You have no series yet.'));
  const rows = all.map(({ name, posts_count }) => [brief(name), styled('dim', l10n.t('Posts: {0}', posts_count))]);
  for (const line of table(rows)) terminal.print(...line);
  return { json: { series: all.map(({ id, name, posts_count: posts }) => ({ id, name, posts })) } };
}

function show(terminal: Terminal, { id, name, posts: all }: SeriesPosts) {
  const posts = all.map(identityJson);
  terminal.print(styled('bold', brief(name, 255)));
  const rows = posts.map(({ title, visibility }, index) => [
    String(index + 1),
    styled('dim', nameOfVisibility(visibility)),
    brief(title),
  ]);
  for (const line of table(rows, [0])) terminal.print(...line);
  return { id, name, posts };
}

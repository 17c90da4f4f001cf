import * as l10n from '@vscode/l10n';
import {
  brief,
  dayOf,
  explain,
  knownDatesText,
  linkTo,
  readWholeBlog,
  statisticsOf,
  viewsOverTime,
  viewsSince,
  type Snapshot,
  type WholeBlog,
} from '../../blog';
import { VelogError } from '../../velog/error';
import { sinceOf, type Command } from '../command';
import { openSignedIn } from '../open-blog';
import { cutToWidth, table } from '../terminal/table';
import { styled, type Terminal } from '../terminal/terminal';

const MOST_ROWS = 10;

interface Row {
  name: string;
  posts?: number;
  views: number;
  likes: number;
  comments: number;
}

export const stats: Command = {
  name: 'stats',
  summary: () => l10n.t('Show views, likes and comments'),
  details: () => l10n.t('Each table shows its first {0} rows, and --json has them all.', MOST_ROWS),
  options: [{ flags: '--since <date>', description: () => l10n.t('Also show what was read most since this date') }],
  examples: ['', '--since 2026-01-01', '--json'],
  async run(invocation) {
    const { terminal, signal } = invocation;
    const since = sinceOf(invocation.options);
    const { blog } = await openSignedIn(invocation);
    const [{ username }, snapshots] = [blog.account(), await blog.snapshots()];
    const whole = await readWholeBlog(blog.reader(signal), username, undefined, (...progress) =>
      terminal.progress.report(...progress),
    );
    if (whole.hasExpired) throw explain(new VelogError('expired'));
    const { totals, years, tags, series, ...figures } = statisticsOf(whole.posts);
    const posts = figures.posts.map((post) => ({
      ...{ id: post.id, url: linkTo(post), title: post.title },
      ...{ views: post.views, likes: post.likes, comments: post.comments_count },
    }));

    showRows(terminal, l10n.t('Statistics of @{0}', username), [{ name: l10n.t('All published posts'), ...totals }]);
    showRows(
      terminal,
      l10n.t('Top posts'),
      posts.map((post) => ({ ...post, name: post.title })),
    );
    showRows(
      terminal,
      l10n.t('By year of publication'),
      years.map((row) => ({ ...row, name: String(row.year) })),
    );
    showRows(
      terminal,
      l10n.t('By tag'),
      tags.map((row) => ({ ...row, name: row.tag })),
    );
    showRows(terminal, l10n.t('By series'), series);
    const gained = since === undefined ? undefined : showGained(terminal, snapshots, whole, since);
    const history = viewsOverTime(snapshots, whole.posts, Date.now()).map(({ time, views }) => ({
      date: new Date(time).toISOString(),
      views,
    }));
    const { incompleteBecause } = whole;
    if (incompleteBecause) terminal.warn(l10n.t('These figures are not complete. {0}', incompleteBecause));
    return {
      json: { username, complete: !incompleteBecause, totals, posts, years, tags, series, history, since: gained },
    };
  },
};

function showGained(terminal: Terminal, snapshots: readonly Snapshot[], whole: WholeBlog, since: number) {
  const gained = viewsSince(snapshots, whole.posts, since);
  const posts = (gained?.posts ?? []).map(({ post, views }) => ({
    id: post.id,
    url: linkTo(post),
    title: post.title,
    views,
  }));
  if (gained) {
    const head = [styled('bold', l10n.t('Most read since {0}', dayOf(gained.from))), styled('dim', l10n.t('Views'))];
    const rows = [...posts.slice(0, MOST_ROWS), { title: l10n.t('All published posts'), views: gained.views }];
    const cells = rows.map(({ title, views }) => [cutToWidth(brief(title), 60), `+${views.toLocaleString()}`]);
    for (const line of table([head, ...cells], [1])) terminal.print(...line);
  }
  terminal.say(styled('dim', knownDatesText(snapshots)));
  return { counted_from: gained ? new Date(gained.from).toISOString() : null, views: gained?.views ?? null, posts };
}

function showRows(terminal: Terminal, title: string, rows: readonly Row[]): void {
  if (rows.length === 0) return;
  const hasPosts = rows[0]?.posts !== undefined;
  const heads = [hasPosts && l10n.t('Posts'), l10n.t('Views'), l10n.t('Likes'), l10n.t('Comments')].filter(
    (head) => head !== false,
  );
  const cells = rows
    .slice(0, MOST_ROWS)
    .map(({ name, posts, views, likes, comments }) => [
      cutToWidth(brief(name), Math.max(20, (process.stdout.columns || 80) - 36)),
      ...[posts ?? [], views, likes, comments].flat().map((count) => count.toLocaleString()),
    ]);
  const head = [styled('bold', title), ...heads.map((name) => styled('dim', name))];
  for (const line of table([head, ...cells], [1, 2, 3, 4])) terminal.print(...line);
  terminal.print();
}

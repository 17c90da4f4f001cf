import * as l10n from '@vscode/l10n';
import { brief, explain, linkTo, readWholeBlog, statisticsOf } from '../../blog';
import { VelogError } from '../../velog/error';
import type { Command } from '../command';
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
  examples: ['', '--json'],
  async run(invocation) {
    const { terminal, signal } = invocation;
    const { blog } = await openSignedIn(invocation);
    const { username } = blog.account();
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
    const { incompleteBecause } = whole;
    if (incompleteBecause) terminal.warn(l10n.t('These figures are not complete. {0}', incompleteBecause));
    return { json: { username, complete: !incompleteBecause, totals, posts, years, tags, series } };
  },
};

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

import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Figures, Growth } from '../../../webview/stats/protocol';
import {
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
import { pageHtml } from '../ui/page-html';
import { showPage } from '../ui/show-page';
import { withCaller } from '../ui/with-caller';
import type { Context } from './context';

export async function showStatistics(context: Context): Promise<void> {
  const { blog, dist } = context;
  await blog.loadSignIn();
  const { username } = blog.account();
  const whole = await withCaller(context, (caller) =>
    readWholeBlog(blog.reader(caller.signal), username, undefined, (progress) => caller.report(progress)),
  );
  if (whole.hasExpired) throw explain(new VelogError('expired'));
  const figures = { ...figuresOf(username, whole), growth: growthOf(await blog.snapshots(), whole) };
  const html = await pageHtml(dist, 'stats', { figures });
  showPage(
    { kind: 'velog.stats', title: l10n.t('Velog: Statistics'), html },
    { enableScripts: true, enableFindWidget: true },
  );
}

const MOST_READ = 10;

function growthOf(snapshots: readonly Snapshot[], { posts, incompleteBecause }: WholeBlog): Growth {
  const now = Date.now();
  // The first reading of a day is a snapshot too, and tells nothing yet.
  const earlier = incompleteBecause
    ? []
    : snapshots.filter((snapshot) => dayOf(snapshot.time) !== dayOf(now) || viewsSince([snapshot], posts, now)?.views);
  const periods = earlier.toReversed().map((snapshot) => {
    const { views = 0, posts: read = [] } = viewsSince([snapshot], posts, snapshot.time) ?? {};
    const rows = read.slice(0, MOST_READ).map(({ post, views }) => ({ name: post.title, url: linkTo(post), views }));
    return { time: snapshot.time, views, rows };
  });
  // One dot a day, unless today is all there is.
  const otherDays = earlier.filter(({ time }) => dayOf(time) !== dayOf(now));
  const charted = otherDays.length > 0 ? otherDays : earlier;
  return {
    ...{
      note: knownDatesText(snapshots),
      points: charted.length > 0 ? viewsOverTime(charted, posts, now) : [],
      periods,
    },
    words: {
      ...{ overTime: l10n.t('Views over time'), since: l10n.t('Most read since') },
      ...{ later: l10n.t('Open this page on another day to see the change.'), all: l10n.t('All published posts') },
    },
  };
}

function figuresOf(username: string, { posts: all, incompleteBecause }: WholeBlog): Omit<Figures, 'growth'> {
  const { language } = vscode.env;
  const { totals, posts, years, tags, series } = statisticsOf(all);
  const time = new Date().toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });
  const top = posts.map(({ title: name, views, likes, comments_count: comments, ...post }) => ({
    name,
    views,
    likes,
    comments,
    url: linkTo(post),
  }));
  return {
    language,
    title: l10n.t('Statistics of @{0}', username),
    note: l10n.t(
      'Published posts, public and private, as of {0}. A year holds all that its posts have gathered since.',
      time,
    ),
    warning: incompleteBecause && l10n.t('These figures are not complete. {0}', incompleteBecause),
    totals,
    breakdowns: [
      { title: l10n.t('Top posts'), nameOfRow: l10n.t('Post'), rows: top },
      {
        title: l10n.t('By year of publication'),
        nameOfRow: l10n.t('Year'),
        isTimeline: true,
        rows: years.map((row) => ({ ...row, name: String(row.year) })).reverse(),
      },
      { title: l10n.t('By tag'), nameOfRow: l10n.t('Tag'), rows: tags.map((row) => ({ ...row, name: row.tag })) },
      { title: l10n.t('By series'), nameOfRow: l10n.t('Series'), rows: series },
    ],
    words: {
      ...{ posts: l10n.t('Posts'), views: l10n.t('Views'), likes: l10n.t('Likes'), comments: l10n.t('Comments') },
      ...{ measure: l10n.t('Charts show'), table: l10n.t('Show all as a table'), none: l10n.t('None yet') },
    },
  };
}

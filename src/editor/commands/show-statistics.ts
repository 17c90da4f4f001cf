import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Figures } from '../../../webview/stats/protocol';
import { explain, linkTo, readWholeBlog, statisticsOf, type WholeBlog } from '../../blog';
import { VelogError } from '../../velog/error';
import { pageHtml } from '../ui/page-html';
import { withCaller } from '../ui/with-caller';
import type { Context } from './context';

let open: vscode.WebviewPanel | undefined;

export async function showStatistics(context: Context): Promise<void> {
  const { blog, dist } = context;
  await blog.loadSignIn();
  const { username } = blog.account();
  const whole = await withCaller(context, (caller) =>
    readWholeBlog(blog.reader(caller.signal), username, undefined, (progress) => caller.report(progress)),
  );
  if (whole.hasExpired) throw explain(new VelogError('expired'));
  const html = await pageHtml(dist, 'stats', { figures: figuresOf(username, whole) });
  if (!open) {
    const options = { enableScripts: true, enableFindWidget: true, localResourceRoots: [] };
    open = vscode.window.createWebviewPanel(
      'velog.stats',
      l10n.t('Velog: Statistics'),
      vscode.ViewColumn.Active,
      options,
    );
    open.onDidDispose(() => (open = undefined));
  }
  open.webview.html = html;
  open.reveal();
}

function figuresOf(username: string, { posts: all, incompleteBecause }: WholeBlog): Figures {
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

import * as l10n from '@vscode/l10n';
import { LONGEST_PAGE, type Paging } from '../../velog/pager';
import type { Summary } from '../../velog/reading';
import { hostNames } from '../model/host-names';
import type { Caller } from '../model/question';
import type { Reader, View } from './reader';
import { shortfallOf, walk } from './walk';

export interface WholeBlog extends View {
  posts: Summary[];
  /** By Velog's own count. */
  expected: number | null;
  /** Absent when every post was read. */
  incompleteBecause: string | undefined;
}

/** Every published post that the viewer may see, without its text. */
export async function readWholeBlog(
  reader: Reader,
  username: string,
  maxPages: number | undefined,
  report: Caller['report'],
): Promise<WholeBlog> {
  const { posts_count: expected, viewer, ...first } = await reader.tags(username);
  const posts: Summary[] = [];
  const read = (paging: Paging) => reader.summaries(username, { ...paging, withSeries: true });
  const walked = await walk({ read, pageSize: LONGEST_PAGE.published, maxPages }, (fresh) => {
    posts.push(...fresh);
    const total = expected ?? posts.length;
    report(l10n.t('Read {0} of {1} posts', posts.length, total), { done: posts.length, total });
    return undefined;
  });
  const hasExpired = first.hasExpired || walked.hasExpired;
  const lacksFigures = posts.some((post) => [post.views, post.likes, post.comments_count].includes(null));
  const incompleteBecause =
    shortfallOf({ ...walked, hasExpired }, expected ?? undefined) ??
    (lacksFigures
      ? l10n.t('Velog no longer gives some counts, so they show as 0. Run {0}.', hostNames.check())
      : undefined);
  if (!incompleteBecause) await reader.noteViews(username, posts);
  return { viewer, hasExpired, posts, expected, incompleteBecause };
}

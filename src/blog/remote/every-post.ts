import * as l10n from '@vscode/l10n';
import { LONGEST_PAGE, type Paging } from '../../velog/pager';
import type { Whole } from '../../velog/reading';
import { Problem } from '../model/problem';
import type { Head, Reader } from './reader';
import { expiredMidway, shortfallOf, walk, type Walked } from './walk';

interface EveryPost {
  /** As it was just before. */
  head: Head;
  withDrafts: boolean;
  limit?: number;
  /** It is given a post again if the blog changes while it is read. */
  take(posts: Whole[]): Promise<void> | void;
}

interface Listed {
  ids: Set<string>;
  /** Without it, `ids` are all that there are. */
  incompleteBecause: string | undefined;
  hasExpired?: boolean;
  /** The blog's head now, if that is no longer the one from before. */
  movedTo?: Head;
}

/** Every post with its text, a page at a time. */
export async function readEveryPost(reader: Reader, request: EveryPost): Promise<Listed> {
  const first = await readOnce(reader, request);
  return first.movedTo ? readOnce(reader, { ...request, head: first.movedTo }) : first;
}

async function readOnce(reader: Reader, request: EveryPost): Promise<Listed> {
  const { head, withDrafts, limit = Infinity } = request;
  const { username } = head.owner;
  const ids = new Set<string>();
  const walks: Walked[] = [];
  const views: Pick<Whole, 'id' | 'views'>[] = [];
  for (const drafts of withDrafts ? [false, true] : [false]) {
    const read = (paging: Paging) => reader.wholePosts(username, { ...paging, drafts });
    const walked = await walk({ read, pageSize: LONGEST_PAGE[drafts ? 'drafts' : 'published'] }, async (fresh) => {
      const wanted = fresh.slice(0, limit - ids.size);
      for (const { id } of wanted) ids.add(id);
      if (!drafts) views.push(...wanted.map((post) => ({ id: post.id, views: post.views })));
      await request.take(wanted);
      return wanted.length < fresh.length ? l10n.t('It stopped at the limit of {0} posts.', limit) : undefined;
    });
    if (walked.hasExpired) return { ids, incompleteBecause: expiredMidway(), hasExpired: true };
    if (walked.stoppedBecause) return { ids, incompleteBecause: walked.stoppedBecause };
    walks.push(walked);
  }
  // A post that is published or taken back meanwhile can slip between the two lists.
  const after = await reader.head(username).catch((error: unknown) => {
    if (error instanceof Problem) return error;
    throw error;
  });
  if (after instanceof Problem) return { ids, incompleteBecause: after.wording.what };
  if (after.hasExpired && withDrafts) return { ids, incompleteBecause: expiredMidway(), hasExpired: true };
  if (after.count !== head.count || after.newest !== head.newest) {
    return { ids, incompleteBecause: l10n.t('The blog kept changing while it was read.'), movedTo: after };
  }
  const [published, drafts] = walks;
  const tied = drafts?.mayHaveSkipped
    ? l10n.t('So many drafts have one date that Velog may not have listed them all.')
    : undefined;
  const shortfall = published && shortfallOf(published, head.count);
  if (!shortfall) await reader.noteViews(username, views);
  return { ids, incompleteBecause: shortfall ?? tied };
}

import * as l10n from '@vscode/l10n';
import { groupBy } from '../../group-by';
import { hideCode } from '../../markdown/code';
import { findImages } from '../../markdown/images/find';
import { proseOnVelog } from '../../markdown/merge/fresh-body';
import { applyEdits, withPlainLineEnds, type TextEdit } from '../../markdown/text';
import type { Post } from '../../velog/operations';
import { isBlankTitle } from '../../velog/rules';
import { checkPosts } from '../check/blog';
import { refuseSecretsIn, withoutSecrets } from '../check/secrets';
import { isSameTag } from '../check/similar-tags';
import type { Job } from '../document/job';
import { descriptionOf } from '../model/post';
import { Problem } from '../model/problem';
import { brief, listed } from '../model/wording';
import { findSeries, seriesName } from '../push/create-series';
import { refuseFlaws, sendableText } from '../push/given-fields';
import { MAX_SEARCH_LENGTH } from '../remote/search';
import { inStoredText, literalPattern, replacer } from './replace';

export type EditRequest =
  | { kind: 'rename-tag' | 'replace'; from: string; to: string }
  /** By its id or its name. With `mayCreate`, a name that is new makes one. */
  | { kind: 'series'; series: string; mayCreate?: boolean }
  /** The fixes of these findings of Check Blog, or else of all. */
  | { kind: 'fix'; ids?: readonly string[] };

/** One change, for any post. */
export interface Edit {
  title: string;
  contentFor(post: Post): { body?: string; tags?: string[]; series?: { id?: string; name: string } };
  notesOn?(posts: readonly Post[]): string[];
}

export const invalidPlan = (what: string) => new Problem('plan.invalid', { what, state: l10n.t('Nothing was sent.') });

type EditOfBlog = (all: readonly Post[]) => Edit | Promise<Edit>;

/** It refuses what it can before the blog is read. */
export function editFor(job: Job, request: EditRequest): EditOfBlog {
  if (request.kind === 'series') return (posts) => moving(job, request, posts);
  if (request.kind === 'fix') return (posts) => fixing(job, request.ids, posts);
  refuseSecretsIn(request.to);
  return request.kind === 'replace' ? replacing(request) : renaming(request);
}

export const tagOf = (typed: string) => typed.normalize('NFC').trim().replace(/^#+/, '');

function renamed(tags: readonly string[], { from, to }: { from: string; to: string }): string[] {
  const hasTarget = tags.some((tag) => isSameTag(tag, to));
  return [...new Set(tags.flatMap((tag) => (!isSameTag(tag, from) ? tag : hasTarget ? [] : to)))];
}

function renaming(typed: { from: string; to: string }): EditOfBlog {
  const [from, to] = [tagOf(typed.from), tagOf(sendableText(typed.to))];
  if (from === '' || isBlankTitle(to) || /[\p{Cc},]/u.test(to))
    throw invalidPlan(l10n.t('Name one tag, and one tag to take its place.'));
  refuseFlaws({ tags: [to] });
  if (isSameTag(from, to))
    throw invalidPlan(
      l10n.t(
        'To Velog "{0}" and "{1}" are one tag, which has one spelling for the whole site.',
        brief(from),
        brief(to),
      ),
    );
  return () => ({
    title: l10n.t('Rename the tag "{0}" to "{1}"', brief(from), brief(to)),
    contentFor: ({ tags }) => ({ tags: renamed(tags, { from, to }) }),
    notesOn(posts) {
      const others = new Set(posts.flatMap(({ tags }) => tags.filter((tag) => tag !== from && isSameTag(tag, from))));
      return others.size > 0
        ? [l10n.t('To Velog these are that tag too, so they are renamed with it: {0}', listed([...others]))]
        : [];
    },
  });
}

function replacing(request: { from: string; to: string }): EditOfBlog {
  const { from, to } = request;
  if (from === '' || Math.max(from.length, to.length) > MAX_SEARCH_LENGTH)
    throw invalidPlan(
      l10n.t('Give a text to replace. Each of the two can have up to {0} characters.', MAX_SEARCH_LENGTH),
    );
  refuseFlaws({ body: from + to });
  const pattern = literalPattern(from);
  return (all) => {
    const replacementIn = replacer(request, all);
    return {
      // Replacing is how a credential is taken out, and a title is shown and logged.
      title: l10n.t('Replace "{0}" with "{1}"', brief(withoutSecrets(from), 200), brief(to, 200)),
      contentFor: ({ body }) => ({ body: applyEdits(body, replacementIn(body).edits) }),
      notesOn(posts) {
        const { length } = posts.filter((post) => `${post.title}\0${descriptionOf(post)}`.search(pattern) >= 0);
        const matching = posts.filter(({ body }) => body.search(pattern) >= 0);
        let [alreadyDone, inAddresses] = [0, 0];
        for (const { body } of matching) {
          const spared = replacementIn(body);
          alreadyDone += spared.alreadyDone;
          inAddresses += spared.inAddresses;
        }
        const moved = matching.flatMap(({ body }) =>
          picturesIn(body).filter((address) => replacementIn(address).edits.length > 0),
        );
        return [
          length > 0 && l10n.t('Posts that have it in their title or description, where it stays: {0}.', length),
          alreadyDone > 0 && l10n.t('Places that already have the new text, and stay: {0}.', alreadyDone),
          inAddresses > 0 &&
            l10n.t(
              'Matches in the address of an upload or of one of your posts, where it stays: {0}. To change an address, give a text that has a "/".',
              inAddresses,
            ),
          moved.length > 0 &&
            l10n.t('Pictures whose address it changes, so that they may no longer show: {0}.', moved.length),
        ].filter((note) => note !== false);
      },
    };
  };
}

function picturesIn(stored: string): string[] {
  const body = withPlainLineEnds(stored);
  return findImages(body, proseOnVelog(body, hideCode(body).hidden)).map(({ target }) => target);
}

async function moving(job: Job, request: EditRequest & { kind: 'series' }, posts: readonly Post[]): Promise<Edit> {
  const known = posts.find((post) => post.series?.id === request.series)?.series;
  const found = known ?? (await findSeries(job, { name: request.series }));
  if (!found && !request.mayCreate)
    throw new Problem('series.not-yours', { what: l10n.t('This account has no series with that id.') });
  const series = found ?? { name: seriesName(request.series) };
  return { title: l10n.t('Move posts into the series "{0}"', brief(series.name)), contentFor: () => ({ series }) };
}

async function fixing(job: Job, ids: readonly string[] | undefined, posts: readonly Post[]): Promise<Edit> {
  const fixable = (await checkPosts(job, posts)).findings.filter(({ id, fix }) => fix && (ids?.includes(id) ?? true));
  const byPost = groupBy(fixable, ({ post }) => post?.id ?? []);
  const renames = fixable.flatMap(({ fix }) => fix?.tags ?? []);
  return {
    title: l10n.t('Fix what Check Blog found'),
    contentFor({ id, body, tags }) {
      const edits: TextEdit[] = [];
      // Half a fix could break a post, so one that touches another waits for the next check.
      for (const { fix: { edits: more = [] } = {} } of byPost.get(id) ?? [])
        if (!more.some((one) => edits.some((other) => one.from < other.to && other.from < one.to))) edits.push(...more);
      return { body: applyEdits(body, inStoredText(body, edits)), tags: renames.reduce(renamed, tags) };
    },
  };
}

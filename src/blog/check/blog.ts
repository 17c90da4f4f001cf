import { setImmediate } from 'node:timers/promises';
import * as l10n from '@vscode/l10n';
import pMap from 'p-map';
import { checkBody } from '../../markdown/checks/body';
import { error, isJunk, warning, type Finding } from '../../markdown/checks/finding';
import { hideCode } from '../../markdown/code';
import { findImages } from '../../markdown/images/find';
import { findLinks } from '../../markdown/links';
import { proseOnVelog } from '../../markdown/merge/fresh-body';
import { lineAround, lineFinder, withPlainLineEnds, type TextEdit } from '../../markdown/text';
import { cdnAddressOf } from '../../velog/addresses';
import { isMissingPicture } from '../../velog/cdn';
import { VelogError } from '../../velog/error';
import type { Post } from '../../velog/operations';
import type { Job } from '../document/job';
import { digestOf } from '../model/digest';
import { descriptionOf } from '../model/post';
import { brief } from '../model/wording';
import { readerOf } from '../remote/own-post';
import { BlogLinks } from './blog-links';
import { describeSecret, secretsIn } from './secrets';
import { similarTags } from './similar-tags';

const ASKED_AT_ONCE = 4;
/** After this many, the CDN is taken to be down. */
const MOST_UNANSWERED = 12;

export const FINDING_KINDS = [
  'credential',
  'dead-link',
  'missing-heading',
  'missing-picture',
  'junk',
  'similar-tags',
] as const;

export interface BlogFinding {
  /** The same for as long as the place is unchanged. */
  id: string;
  kind: (typeof FINDING_KINDS)[number];
  /** Absent for one that is about the whole blog. */
  post?: Post;
  line?: number;
  message: string;
  /** Only where there is one clear fix. `edits` are in the post's body, with plain line ends. */
  fix?: { title: string; edits?: TextEdit[]; tags?: { from: string; to: string } };
}

export const nameOfFindingKind = (kind: BlogFinding['kind']) =>
  ({
    credential: l10n.t('Credentials'),
    'dead-link': l10n.t('Dead links'),
    'missing-heading': l10n.t('Links to missing headings'),
    'missing-picture': l10n.t('Missing pictures'),
    junk: l10n.t('Syntax that readers see as it is typed'),
    'similar-tags': l10n.t('Tags that seem to be the same'),
  })[kind];

/** A picture of Velog's, with what to say if the CDN does not have it. */
type Picture = BlogFinding & { address: string };

function checkPost(post: Post, links: BlogLinks): { findings: BlogFinding[]; pictures: Picture[] } {
  const body = withPlainLineEnds(post.body);
  const [lineAt, prose] = [lineFinder(body, 1), proseOnVelog(body, hideCode(body).hidden)];
  const placed = (
    { code, from, to, message, fixes: [fix] }: Finding<BlogFinding['kind']>,
    line?: number,
  ): BlogFinding => ({
    id: digestOf([post.id, code, from, body.slice(from, to), message]),
    ...{ kind: code, post, line, message, fix },
  });
  const missing = (target: string) => l10n.t('Readers cannot see the picture {0}.', brief(target, 160));
  const images = findImages(body, prose).map((image) => ({
    ...warning('missing-picture', image, missing(image.target)),
    ...image,
  }));
  const junk = checkBody({ body, translation: undefined })
    .filter(isJunk)
    .map((found) => {
      const shown = secretsIn(lineAround(body, found.from)).length > 0 ? '…' : body.slice(found.from, found.to);
      // Any other finding offers a choice, or a guess.
      const fix = found.code === 'untranslated' && found.fixes[0];
      return warning('junk', found, l10n.t('Velog does not understand this: {0}', brief(shown.slice(0, 500), 60)), fix);
    });
  const inBody = [
    ...secretsIn(body).map((secret) => error('credential', { ...secret, to: secret.from }, describeSecret(secret))),
    ...findLinks(body, prose).flatMap((link) => links.check(post, link) ?? []),
    ...images.filter(({ target }) => !/^((https?:)?\/\/|data:)/i.test(target)),
    ...junk,
  ];
  // A link by reference is found at each use, all with the place of its one definition.
  const inOrder = inBody.sort((a, b) => a.from - b.from).map((found) => placed(found, lineAt(found.from)));
  const nowhere = { from: 0, to: 0 };
  const inFields = secretsIn([post.title, descriptionOf(post), ...post.tags].join('\n')).map((secret) =>
    placed(error('credential', nowhere, describeSecret(secret))),
  );
  const shown = images.map((image) => ({ ...placed(image, lineAt(image.from)), target: image.target }));
  const { thumbnail } = post;
  if (thumbnail && !shown.some(({ target }) => target === thumbnail))
    shown.push({
      ...placed(warning('missing-picture', nowhere, l10n.t('Velog no longer has its thumbnail.'))),
      target: thumbnail,
    });
  return {
    findings: [...inFields, ...new Map(inOrder.map((found) => [found.id, found])).values()],
    pictures: shown.flatMap(({ target, ...found }) => {
      const address = cdnAddressOf(target);
      return address === undefined ? [] : { ...found, address };
    }),
  };
}

/** All that needs no more than the posts themselves. */
export async function checkPosts({ caller }: Job, posts: readonly Post[]) {
  const [links, findings, pictures] = [new BlogLinks(posts), [] as BlogFinding[], [] as Picture[]];
  for (const [done, post] of posts.entries()) {
    await setImmediate(undefined, { signal: caller.signal });
    caller.report(l10n.t('Checking post {0} of {1}', done + 1, posts.length), { done, total: posts.length });
    const found = checkPost(post, links);
    for (const finding of found.findings) findings.push(finding);
    for (const picture of found.pictures) pictures.push(picture);
  }
  for (const { from, to, isClear, ...uses } of similarTags(posts)) {
    findings.push({
      ...{ id: digestOf([from, to]), kind: 'similar-tags' },
      message: l10n.t(
        '"{0}" ({1}) is much like "{2}" ({3}).',
        brief(from),
        uses.posts.length,
        brief(to),
        uses.usedMore,
      ),
      fix: isClear ? { title: l10n.t('Use {0}', brief(to)), tags: { from, to } } : undefined,
    });
  }
  return { findings, pictures };
}

/** Checks every post as Velog has it, drafts too. No other site is contacted. */
export async function checkBlog(job: Job) {
  const { cache, caller, client } = job;
  const unread = await cache.loadAll(readerOf(job, caller.signal), 0, caller.report);
  const posts = cache.wholePosts();
  const { findings, pictures } = await checkPosts(job, posts);
  const addresses = [...new Set(pictures.map(({ address }) => address))];
  const missing = new Set<string>();
  let [done, unanswered] = [0, 0];
  const ask = async (address: string) => {
    caller.report(l10n.t('Checking picture {0} of {1}', ++done, addresses.length), { done, total: addresses.length });
    if (unanswered >= MOST_UNANSWERED) unanswered++;
    else
      await client.findPicture(address, caller.signal).catch((failure: unknown) => {
        if (!(failure instanceof VelogError)) throw failure;
        if (isMissingPicture(failure.status)) missing.add(address);
        else unanswered++;
      });
  };
  await pMap(addresses, ask, { concurrency: ASKED_AT_ONCE });
  // With posts missing, a link to one of them would pass for dead.
  const all = [...findings, ...pictures.filter(({ address }) => missing.has(address))]
    .filter(({ kind }) => !unread || kind !== 'dead-link')
    .sort((a, b) => FINDING_KINDS.indexOf(a.kind) - FINDING_KINDS.indexOf(b.kind));
  const reasons = [unread, unanswered > 0 && l10n.t('Pictures that could not be checked: {0}.', unanswered)];
  return {
    ...{ findings: all, postCount: posts.length, pictureCount: addresses.length },
    incompleteBecause: reasons.filter(Boolean).join(' ') || undefined,
  };
}

export type BlogCheck = Awaited<ReturnType<typeof checkBlog>>;

export const headlineOfBlogCheck = ({ findings, postCount, pictureCount }: BlogCheck) =>
  l10n.t('Posts checked: {0}. Pictures: {1}. Findings: {2}.', postCount, pictureCount, findings.length);

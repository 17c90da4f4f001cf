import * as l10n from '@vscode/l10n';
import {
  brief,
  MANIFEST,
  nameOfVisibility,
  Problem,
  readEveryPost,
  remoteDigest,
  sha256,
  visibilityOf,
  type Blog,
  type Caller,
} from '../blog';
import { parsePost } from '../markdown/post';
import type { Whole } from '../velog/reading';
import { error, warning, type Finding } from './findings';
import type { Manifest, PostEntry } from './manifest';
import { postTextOf } from './post-text';

/** What a listed file says of itself. */
export interface Claim {
  id: string | undefined;
  remoteDigest: string | undefined;
  /** Of its body, if the manifest says that it is still what a backup wrote. */
  bodyHash: string | undefined;
}

/** Sets the manifest against Velog. `skipped` says what could not be checked, and why. */
export async function checkOnline(
  blog: Blog,
  { account, scope, posts: entries, images }: Manifest,
  claims: ReadonlyMap<string, Claim>,
  caller: Pick<Caller, 'signal' | 'report'>,
): Promise<{ findings: Finding[]; skipped?: string }> {
  const skip = (why: string) => l10n.t('Ids, visibility and missing posts were not checked against Velog. {0}', why);
  const isOwn = blog.signedIn?.id === account.id;
  if (scope === 'all' && !isOwn)
    return { findings: [], skipped: skip(l10n.t('That needs the sign-in of @{0}.', account.username)) };

  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const byAddress = new Map(images.map((image) => [image.url, image]));
  const differs = (post: Whole, { file, missing_images: missing = [] }: PostEntry, bodyHash: string) => {
    const postText = postTextOf(post);
    // A picture that the manifest lacks is reported as such.
    if (!postText.downloads.every((address) => byAddress.has(address) || missing.includes(address))) return false;
    const imageOf = (address: string) => (missing.includes(address) ? undefined : byAddress.get(address));
    return bodyHash !== sha256(parsePost(postText.textAs(file, imageOf).text, '').typedBody);
  };
  const inFiles = new Set([...claims.values()].map(({ id }) => id));
  const findings = new Map<string, Finding>();
  const reader = blog.reader(caller.signal);
  let count = 0;
  const check = (posts: Whole[]) => {
    caller.report(l10n.t('Checking with Velog: {0} posts', (count += posts.length)));
    for (const post of posts) {
      const [entry, visibility] = [byId.get(post.id), visibilityOf(post)];
      const claim = entry && claims.get(entry.file);
      if (!entry) {
        const message = l10n.t('"{0}" ({1}) is on Velog, but not in the backup.', brief(post.title), post.id);
        if (!inFiles.has(post.id) && (scope === 'all' || visibility === 'public'))
          findings.set(post.id, error('gap', MANIFEST, message));
      } else if (entry.visibility !== visibility || entry.deleted) {
        const message = l10n.t(
          'The manifest calls it {0}, but on Velog it is {1}. If you changed that, back up again.',
          entry.deleted ? l10n.t('deleted') : nameOfVisibility(entry.visibility),
          nameOfVisibility(visibility),
        );
        findings.set(post.id, error('label', entry.file, message));
      } else if (claim?.id === post.id && claim.remoteDigest !== remoteDigest(post)) {
        findings.set(
          post.id,
          warning('changed', entry.file, l10n.t('The post has changed on Velog since this file was written.')),
        );
      } else if (claim?.id === post.id && claim.bodyHash && differs(post, entry, claim.bodyHash)) {
        const message = l10n.t(
          'Its text is not that of the post on Velog. Delete it and back up again, to get it back.',
        );
        findings.set(post.id, error('changed', entry.file, message));
      }
    }
  };
  const read = async () => {
    const head = await reader.head(isOwn ? reader.username() : account.username);
    return readEveryPost(reader, { head, withDrafts: scope === 'all', take: check });
  };
  const listing = await read().catch((failure: unknown) => {
    if (failure instanceof Problem) return failure;
    throw failure;
  });
  if (listing instanceof Problem) return { findings: [], skipped: skip(listing.wording.what) };
  if (listing.incompleteBecause) return { findings: [...findings.values()], skipped: skip(listing.incompleteBecause) };
  const gone = entries
    .filter(({ id, deleted }) => !deleted && !listing.ids.has(id))
    .map(({ id, file }) =>
      error(
        'label',
        file,
        l10n.t('Velog has no post {0}. If you deleted it, back up again, which keeps the file.', brief(id)),
      ),
    );
  return { findings: [...findings.values(), ...gone] };
}

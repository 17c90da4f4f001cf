import { validateImage } from '../../images/validate';
import { withPlainLineEnds } from '../../markdown/text';
import { cdnAddressesIn, cdnAddressOf } from '../../velog/addresses';
import type { Overview } from '../../velog/client';
import { VelogError } from '../../velog/error';
import type { Listed, Post } from '../../velog/operations';
import { isSlugFor, lastingSlug } from '../../velog/rules';
import { addressesIn } from '../document/read-document';
import { holds, merge, type Content } from '../model/content';
import { sha256 } from '../model/digest';
import { remoteDigest, visibilityOf } from '../model/post';
import { filesByPost, isOtherFileOf } from '../workspace/post-index';
import { draftOf, forPost } from './draft';
import { offerOldPost } from './identify';
import type { Identity, Save } from './job';
import { seriesFor } from './series';

export function namesakeTest({ title = '', slug }: Content) {
  const wanted = lastingSlug(slug || title);
  return (post: Listed | Post) => post.title === title || (wanted !== '' && isSlugFor(wanted, post.url_slug));
}

/** For a file that is about to become a new post: the account's posts with its title, slug or text that have no file here. */
export async function namesakesOf(save: Save, overview: Overview): Promise<Post[]> {
  const { file, draft, identity, account, caller } = save;
  if (!save.adoptsPosts || !file || draft.target || identity.isSettled) return [];
  const listed = await save.postLists.all(overview, caller.signal);
  const isNamesake = namesakeTest(draft.content);
  const words = wordsIn(draft.content.body ?? '');
  const named = new Set([...listed.filter(isNamesake), ...withSimilarStart(listed, draft.content)]);
  const files = named.size > 0 ? await filesByPost(save) : undefined;
  const namesakes: Post[] = [];
  for (const { id } of named) {
    const others = (files?.get(id) ?? []).map((other) => isOtherFileOf(id, other, { ...save, self: file.path }));
    const post = (await Promise.all(others)).includes(true)
      ? undefined
      : await save.client.post(account, id, caller.signal);
    if (post && (isNamesake(post) || wordsIn(post.body) === words)) namesakes.push(post);
  }
  const rank = (post: Post) => ['public', 'private', 'draft'].indexOf(visibilityOf(post));
  return namesakes.sort((a, b) => rank(a) - rank(b));
}

/** Posts that have only begun can have the same few words. */
const SHORTEST_OWN_TEXT = 100;

/** Each costs a request, and hundreds of posts can start from one template. */
const MOST_SIMILAR = 3;

/** A list has no bodies, but it has each post's description, or else its first words without their Markdown. */
function withSimilarStart(listed: readonly Listed[], { body = '', description }: Content): Listed[] {
  if (wordsIn(body).length < SHORTEST_OWN_TEXT) return [];
  const start = body.slice(0, 2_000);
  const likenessOf = ({ short_description: summary }: Listed) => {
    const words = summary.match(/[\p{L}\p{N}]+/gu) ?? [];
    return summary === description ? 1 : words.filter((word) => start.includes(word)).length / words.length;
  };
  // Taking Markdown out joins some words, such as a bold one and its particle.
  const similar = listed
    .map((post) => ({ post, likeness: post.short_description ? likenessOf(post) : 0 }))
    .filter(({ likeness }) => likeness > 0.5);
  return similar
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, MOST_SIMILAR)
    .map(({ post }) => post);
}

/** Takes the post that holds just what the file says. Any other may be another post, so the person decides. */
export async function adoptOrAsk(save: Save, namesakes: readonly Post[], overview: Overview): Promise<void> {
  save.identity = { ...(await identityAmong(save, namesakes, overview)), isSettled: true };
  save.draft = await forPost(save, await draftOf(save));
}

async function identityAmong(save: Save, namesakes: readonly Post[], overview: Overview): Promise<Identity> {
  const targetOf = (post: Post) => ({ id: post.id, syncedDigest: remoteDigest(post) });
  const words = wordsIn(save.draft.content.body ?? '');
  for (const post of namesakes.filter(({ body }) => wordsIn(body) === words)) {
    const foundUploads = await uploadsFoundIn(save, post);
    save.inspected.record.remember(foundUploads);
    const { content, uploads } = await draftOf(save);
    const series = seriesFor(content, overview.series, post);
    const input = merge(post, { ...content, title: save.draft.content.title }, series);
    const isSame = asRead(input.body) === asRead(post.body) && holds(post, { ...input, body: post.body });
    if (uploads.length === 0 && (series || !content.series) && isSame)
      return { target: { ...targetOf(post), isUnedited: input.body !== post.body }, foundUploads };
  }
  for (const post of namesakes) {
    if (save.file && (await offerOldPost(save, save.file, post, false)))
      return { target: targetOf(post), wasOffered: true };
  }
  return {};
}

/** A text typed on Velog ends with no line break, and one from a file with one. No reader sees such a difference. */
const asRead = (body: string) => withPlainLineEnds(body).normalize('NFC').replace(/^\n+/, '').trimEnd();

const wordsIn = (body: string) =>
  asRead(cdnAddressesIn(body).reduce((text, address) => text.replaceAll(address, ''), body));

/** With no upload record, only its bytes can tell that a picture of the post is one of the file's. */
async function uploadsFoundIn({ draft, client, caller }: Save, post: Post) {
  if (draft.uploads.length === 0) return [];
  const addresses = new Map<string, string>();
  for (const url of addressesIn([post])) {
    const bytes = await client.download(cdnAddressOf(url) ?? url, caller.signal).catch((error: unknown) => {
      if (error instanceof VelogError) return undefined;
      throw error;
    });
    if (bytes) addresses.set(sha256(bytes), url);
  }
  const found: NonNullable<Identity['foundUploads']> = [];
  for (const picture of draft.uploads) {
    const bytes = await picture.read();
    const url = bytes && addresses.get(sha256((await validateImage(bytes)).bytes));
    if (url) found.push({ ...picture, url });
  }
  return found;
}

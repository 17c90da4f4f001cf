import { isDeepStrictEqual } from 'node:util';
import { sentTextOf } from '../../markdown/hidden/sent-text';
import { parsePost } from '../../markdown/post';
import type { Translation } from '../../markdown/translate/translate';
import { contentOf, inspect, unsentPictures } from '../check/prepare';
import { destinationsOf, isPlainPath, namesMarkdown } from '../document/links';
import { leaksIn } from '../document/on-velog';
import { translationOf } from '../document/translation';
import { syncedSeriesOf } from '../document/untouched-fields';
import type { Draft } from '../model/draft';
import { fileProblem } from '../model/problem';
import { isDiagram } from '../render/pictures';
import type { SyncRecord } from '../store/sync-records';
import { isBackedUp } from '../workspace/backup-files';
import type { PushJob, Save, Source } from './job';
import { withPlace } from './upload';

/** Checks and draws. It throws one Problem that lists everything wrong with the source. */
export async function prepare(job: PushJob, source: Source): Promise<Save> {
  const { document, file } = source;
  const inspected = await inspect({ ...job, redraws: source.redraws }, document);
  if (inspected.flaws.length > 0) throw fileProblem(inspected.flaws);
  const destinations = await destinationsOf(job, file ? document.post.links() : [], document.place, 'every');
  const translation = translationOf(job, document, destinations);
  const save = { ...job, ...source, inspected, destinations, translation, identity: {} };
  return { ...save, draft: await draftOf(save) };
}

/** The save as plain data, with the pictures that have an address by now. */
export async function draftOf(save: Omit<Save, 'draft'>): Promise<Draft> {
  const { document, inspected, given, file, visibility, staysPrivate } = save;
  const content = contentOf(save, document, inspected, save.translation);
  return {
    content: given ? { ...given.fields, ...(given.hasBody && { body: content.body }) } : content,
    ...{
      visibility,
      staysPrivate,
      isFile: file !== undefined,
      byAgent: save.caller.isAgent === true,
      excused: inspected.excused,
    },
    source: file ? sentTextOf(document.post) : document.post.sentWords(),
    uploads: await Promise.all(unsentPictures(inspected).map((picture) => withPlace(picture, save.workspace))),
  };
}

/** Adds what depends on which post it is. */
export async function forPost(
  { records, document, identity, file, translation, redraws }: Save,
  draft: Draft,
): Promise<Draft> {
  const { post, around, place } = document;
  const { target, isReplacement } = identity;
  if (!target && file && post.isTitledByName && !isReplacement)
    return { ...draft, content: { ...draft.content, title: parsePost('', place.fileName).title.value } };
  if (!target || !file) return { ...draft, target, exposedComment: undefined };
  const synced = await records.get(target.id);
  // The same file is sent otherwise once a post that it links to has an address, or the setting has changed.
  const isRetranslated = synced
    ? synced.translation && !isSameTranslation(synced.translation, translation)
    : [...(translation?.links.keys() ?? [])].some(
        (link) => isPlainPath(link) && namesMarkdown(link) && around.base?.body.includes(`](${link})`),
      );
  const isRedrawn = redraws === true && post.images.some(isDiagram);
  const mustSend =
    isRedrawn || Boolean(isRetranslated && !isBackedUp(post)) || (around.base && leaksIn(around.base, post));
  return {
    ...draft,
    target: { ...target, isUnedited: target.isUnedited && !mustSend, syncedSeriesId: syncedSeriesOf(post, around) },
    exposedComment: synced && exposedComment(draft.content.body ?? '', synced),
  };
}

export const storedForm = (translation: Translation | undefined) => ({
  isOn: translation !== undefined,
  links: [...(translation?.links ?? [])],
  hasDialects: true,
});

/** What a newer release can translate is no reason to send a file again. */
function isSameTranslation(
  { isOn, links, hasDialects }: NonNullable<SyncRecord['translation']>,
  now: Translation | undefined,
) {
  const counted = (all: Iterable<[string, string]>) =>
    [...all]
      .filter(([target]) => hasDialects ?? isPlainPath(target))
      .map(([target, address]) => [target, hasDialects ? address : address.replace(/#.*/, '')]);
  return isOn === (now !== undefined) && isDeepStrictEqual(counted(links), counted(now?.links ?? []));
}

/** A merge or a stray fence can put a private comment inside code, where it is text. */
function exposedComment(body: string, { source, stored, kept }: SyncRecord): string | undefined {
  const candidates = /%%|<!--|\{|\]:/.test(body) ? parsePost(source, '', { kept }).privateComments : [];
  // A footnote that has gained a reference is meant to be read.
  return candidates.find(
    (comment) => !/^\[(?!\/\/\]|comment\])/.test(comment) && body.includes(comment) && !stored.body.includes(comment),
  );
}

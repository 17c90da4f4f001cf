import type { HeldText } from '../../markdown/held';
import { fragmentOf, headingId } from '../../markdown/links';
import { postAddress } from '../../velog/addresses';
import { isBackedUp } from '../workspace/backup-files';
import type { Job } from './job';
import { destinationsOf, type Destination } from './links';
import type { ParsedDocument } from './read-document';

/** Nothing, while the setting is off. */
export const translationFor = ({ host }: Job, destinations: ReadonlyMap<string, Destination>, held?: HeldText) =>
  host.settings().translate ? { links: addressesOf(destinations), held } : undefined;

/** What the writer's own saves left untranslated, while the setting was off, is not Velog's text. */
export function translationOf(
  job: Job,
  { post, around }: ParsedDocument,
  destinations: ReadonlyMap<string, Destination>,
) {
  const isOwnText = around.record?.translation?.isOn === false && !isBackedUp(post);
  return translationFor(job, destinations, isOwnText ? undefined : around.held);
}

/** What Velog's versions of a post were translated with. `asks` allows asking Velog about linked posts that are not known here. */
export async function lastTranslation(job: Job, { id, post, place, around }: ParsedDocument, asks: boolean) {
  const sentWith = id ? (await job.records.get(id))?.translation : undefined;
  if (!job.host.settings().translate && !sentWith?.isOn) return undefined;
  const now = addressesOf(await destinationsOf(job, post.links(), place, asks ? 'unknown' : undefined));
  return { links: new Map([...now, ...(sentWith?.links ?? [])]), held: around.held };
}

function addressesOf(destinations: ReadonlyMap<string, Destination>): Map<string, string> {
  const addresses = [...destinations].flatMap(([target, { post }]): [string, string][] => {
    if (!post) return [];
    const id = headingId(fragmentOf(target));
    const fragment = id && `#${id.replace(/[^\p{L}\p{N}_-]+/gu, encodeURIComponent)}`;
    return [[target, postAddress(post.user.username, post.url_slug) + fragment]];
  });
  return new Map(addresses.sort(([a], [b]) => (a < b ? -1 : 1)));
}

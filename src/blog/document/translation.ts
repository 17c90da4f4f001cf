import { asFragment, fragmentOf, headingId } from '../../markdown/links';
import { namedIn } from '../../markdown/named-links';
import type { Translation } from '../../markdown/translate/translate';
import { postAddress } from '../../velog/addresses';
import { visibilityOf } from '../model/post';
import { isBackedUp } from '../workspace/backup-files';
import type { Job } from './job';
import { destinationsOf, isPlainPath, type Destination } from './links';
import type { ParsedDocument } from './read-document';

/** Nothing, while the setting is off. What the writer's own saves left untranslated meanwhile is not Velog's text. */
export function translationOf(
  { host }: Job,
  { post, around }: Pick<ParsedDocument, 'post' | 'around'>,
  destinations: ReadonlyMap<string, Destination>,
): Translation | undefined {
  if (!host.settings().translate) return undefined;
  const isOwnText = around.record?.translation?.isOn === false && !isBackedUp(post);
  const held = isOwnText ? undefined : around.held;
  return { links: addressesOf(destinations), held, site: around.site, title: post.title.value };
}

/** What Velog's versions of a post were translated with. `asks` allows asking Velog about linked posts that are not known here. */
export async function lastTranslation(job: Job, { id, post, place, around }: ParsedDocument, asks: boolean) {
  const sentWith = id ? (await job.records.get(id))?.translation : undefined;
  if (!job.host.settings().translate && !sentWith?.isOn) return undefined;
  const { held, site } = around;
  const now = addressesOf(await destinationsOf(job, post.links(), place, asks ? 'unknown' : undefined));
  // A note that was not public then was sent as words.
  for (const [target, address] of now) if (namedIn(target) && held && !held.body.includes(address)) now.set(target, '');
  const links = new Map([...now, ...(sentWith?.links ?? [])]);
  return { links, held, site, title: post.title.value, withoutDialects: held?.predatesDialects };
}

/** A note's address would tell readers the title of a post that they cannot open. */
function addressesOf(destinations: ReadonlyMap<string, Destination>): Map<string, string> {
  const addresses = [...destinations].flatMap(([target, { post, headingId: given }]): [string, string][] => {
    if (!post || (!isPlainPath(target) && visibilityOf(post) !== 'public'))
      return namedIn(target) ? [[target, '']] : [];
    return [
      [target, postAddress(post.user.username, post.url_slug) + asFragment(given ?? headingId(fragmentOf(target)))],
    ];
  });
  return new Map(addresses.sort(([a], [b]) => (a < b ? -1 : 1)));
}

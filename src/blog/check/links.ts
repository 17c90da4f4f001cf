import * as l10n from '@vscode/l10n';
import { missingHeading, unlinking } from '../../markdown/checks/anchors';
import { inserting, note, warning, type Finding } from '../../markdown/checks/finding';
import { isMarkdownName } from '../../markdown/file-names';
import { percentDecoded } from '../../markdown/images/target';
import { fragmentOf, isOtherSite, type Link } from '../../markdown/links';
import { isNamed, type NamedLink } from '../../markdown/named-links';
import { whyUnreachable, type Destination } from '../document/links';
import { visibilityOf } from '../model/post';
import { brief } from '../model/wording';
import type { Checked } from './checked';
import { lookalikes, pointingAt } from './lookalikes';

const MOST_LINKS = 1_000;
const SITE = /^(?:www\.|[\w-]+(?:\.[\w-]+)*\.(?:com|net|org|io|dev|kr|app|me|co)(?:[/?#]|$))/i;

interface LinkFacts {
  destinations: ReadonlyMap<string, Destination>;
  isTranslated: boolean;
  /** Velog has been asked about the posts that seemed not to be public. */
  isAsked: boolean;
  /** The ids on the page of a file, or with none, of this post. */
  anchorsOf(file?: string): Promise<ReadonlySet<string>>;
}

/** Spans are in the body. */
export async function checkLinks(checked: Checked, links: readonly Link[], around: LinkFacts): Promise<Finding[]> {
  const found: (Finding | undefined)[] = [];
  for (const link of links.slice(0, MOST_LINKS)) found.push(await checkLink(checked, link, around));
  return found.filter((finding) => finding !== undefined);
}

async function checkLink({ post, place }: Checked, link: Link, around: LinkFacts) {
  const [{ target }, body] = [link, post.typedBody];
  if (target.startsWith('#')) return missingHeading(body, link, await around.anchorsOf());
  const destination = around.destinations.get(target);
  if (isNamed(link)) return around.isTranslated ? checkNamedLink(link, destination) : undefined;
  if (/^(file:|[a-z]:[\\/]|\/(Users|home)\/[^/]+\/)/i.test(target)) {
    const message = l10n.t(
      'This link leads to a file on your computer, which readers cannot open. Only its name is sent.',
    );
    return warning('local-link', link, message, unlinking(body, link));
  }
  if (!destination) {
    if (!isOtherSite(target)) return undefined;
    const message = l10n.t('On Velog a link that starts with "/" leads to velog.io, which has no such page.');
    return warning('local-link', link, message, unlinking(body, link));
  }
  const { file } = destination;
  const unlink = unlinking(body, link);
  if (file === undefined && SITE.test(target)) {
    const message = l10n.t('Without https:// this link leads to a page of Velog that does not exist.');
    return warning('missing-file', link, message, inserting(l10n.t('Add {0}', 'https://'), 'https://', link.from));
  }
  if (file === undefined) {
    const others = await lookalikes(target, place, isMarkdownName);
    const fixes = others.map((other) => pointingAt(link, other, /#.*/.exec(target)?.[0]));
    return warning(
      'missing-file',
      link,
      l10n.t('There is no file at "{0}".', brief(percentDecoded(target))),
      ...fixes,
      unlink,
    );
  }
  if (!isMarkdownName(file) || !around.isTranslated) {
    const message = isMarkdownName(file)
      ? l10n.t('A link to a file leads nowhere on Velog while velog.translate is off.')
      : l10n.t('Only pictures are uploaded, so this link leads nowhere on Velog.');
    return warning('local-link', link, message, unlink);
  }
  const heading = fragmentOf(target) && missingHeading(body, link, await around.anchorsOf(file));
  if (heading) return heading;
  const why = whyUnreachable(target, destination, around.isAsked);
  return why === undefined ? undefined : warning('unpublished-link', link, why, unlink);
}

/** A wiki link that is sent as its words loses nothing that a reader would miss. An embed, or a link with an address, does. */
function checkNamedLink(link: NamedLink, { post }: Destination = {}): Finding | undefined {
  const name = brief(link.name.replace(/^.*[\\/](?=.)/, ''));
  if (link.isEmbed) {
    const message = l10n.t(
      'What this embeds is not sent. Readers get a link to "{0}" if it is a public post, or else its name.',
      name,
    );
    return note('embedded-note', link, message);
  }
  if (link.kind === 'note' || link.prefix || link.name === '' || (post && visibilityOf(post) === 'public'))
    return undefined;
  return note(
    'unpublished-link',
    link,
    l10n.t('"{0}" is not public on Velog, so only the words of this link are sent.', name),
  );
}

import * as l10n from '@vscode/l10n';
import { missingHeading, unlinking } from '../../markdown/checks/anchors';
import { inserting, replacing, spanOf, warning, type Finding } from '../../markdown/checks/finding';
import type { Reading } from '../../markdown/checks/reading';
import { isMarkdownName } from '../../markdown/file-names';
import { percentDecoded } from '../../markdown/images/target';
import { fragmentOf, headingId, isOtherSite, type Link } from '../../markdown/links';
import { whyUnreachable, type Destination } from '../document/links';
import { brief } from '../model/wording';
import type { Checked } from './checked';
import { asTarget, lookalikes, pointingAt } from './lookalikes';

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

/** `[[1, 2]]` and `[[Prototype]]` are a programmer's words, so a plain English name counts only if a note has it. */
export async function checkWikiLinks({ post, place }: Checked, { words }: Reading): Promise<Finding[]> {
  const pictures = new Set(post.images.map(({ target }) => target));
  const found: Finding[] = [];
  const matches = words.matchAll(
    /(?<![\w\]\\[])!?\[\[([^[\]\n|#]{0,200})(?:#([^[\]\n|]{1,200}))?(?:\\?\|([^[\]\n]{1,200}))?\]\](?![(\]])/g,
  );
  for (const match of [...matches].slice(0, MOST_LINKS)) {
    const [, typed = '', heading, alias] = match;
    const name = typed.replace(/\\$/, '').trim();
    if (pictures.has(name) || /^[\d\s,.'"-]*$/.test(name + (heading ?? ''))) continue;
    const notes =
      name === '' ? [''] : await lookalikes(isMarkdownName(name) ? name : `${name}.md`, place, isMarkdownName);
    const isWords = /^[^,'"]*[가-힣][^,'"]*$/.test(name);
    if (notes.length === 0 && !isWords && heading === undefined && alias === undefined) continue;
    const [span, label] = [spanOf(match), alias ?? (name || heading) ?? ''];
    const links = notes.map((note) => {
      const target = asTarget(note) + (heading === undefined ? '' : `#${headingId(heading)}`);
      return replacing(l10n.t('Make it a link to {0}', note || target), span, `[${label}](${target})`);
    });
    const message = l10n.t('Velog has no [[links]], and shows the brackets.');
    found.push(warning('wiki-link', span, message, ...links, replacing(l10n.t('Keep only the words'), span, label)));
  }
  return found;
}

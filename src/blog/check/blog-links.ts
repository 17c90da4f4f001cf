import * as l10n from '@vscode/l10n';
import { groupBy } from '../../group-by';
import { replacing, warning, type Finding } from '../../markdown/checks/finding';
import { percentDecoded } from '../../markdown/images/target';
import { anchorsIn, asFragment, fragmentOf, type Link } from '../../markdown/links';
import type { Post } from '../../velog/operations';
import { linkTo, visibilityOf } from '../model/post';
import { brief } from '../model/wording';
import { leadsTo } from '../remote/dead-links';

type LinkFinding = Finding<'dead-link' | 'missing-heading'>;

const loosely = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The last name in a path, less what a site generator or Velog adds to it. */
const stemOf = (target: string) =>
  loosely(
    percentDecoded(/([^/]*?)(?:\/index\.\w+|\/)?$/.exec(target.replace(/[?#].*/s, '').slice(-500))?.[1] ?? '')
      .normalize('NFC')
      .replace(/^\d{4}-\d\d-\d\d-|\.(mdx?|markdown|html)$/gi, ''),
  );

/** Every project has files of these names, so a post of the same name is no sign of what was meant. */
const ANY_PROJECTS = /^(readme|index|license|changelog|contributing|docs?|about|main)$/;

const theOne = <Item>(items: readonly Item[] = []) => (items.length === 1 ? items[0] : undefined);

/** Checks links against all of a blog's posts, and so needs no request. */
export class BlogLinks {
  readonly #bySlug: Map<string, Post[]>;
  readonly #byStem: Map<string, Post[]>;
  readonly #anchors = new Map<Post, Set<string>>();

  constructor(private readonly posts: readonly Post[]) {
    this.#bySlug = groupBy(posts, ({ url_slug }) => url_slug);
    const open = posts.filter((post) => visibilityOf(post) === 'public');
    this.#byStem = groupBy(open, ({ url_slug, title }) => [...new Set([url_slug, title].map(loosely))].filter(Boolean));
  }

  check(post: Post, link: Link): LinkFinding | undefined {
    if (link.target.startsWith('#')) return this.#checkHeading(post, link);
    const name = leadsTo(link.target, post.user.username);
    if (name === undefined) return undefined;
    const [target] = name !== 'nowhere' && 'url_slug' in name ? (this.#bySlug.get(name.url_slug) ?? []) : [];
    if (target && visibilityOf(target) !== 'public' && visibilityOf(post) === 'public') {
      const message = l10n.t('It links to "{0}", which is not public.', brief(target.title));
      return warning('dead-link', link, message);
    }
    if (target) return this.#checkHeading(target, link);
    const meant =
      name !== 'nowhere' && 'id' in name
        ? this.posts.find((each) => each.id === name.id && visibilityOf(each) === 'public')
        : theOne(this.#byStem.get(stemOf(link.target).replace(ANY_PROJECTS, '')));
    const address = meant && linkTo(meant) + asFragment(fragmentOf(link.target));
    const message = l10n.t('Readers cannot follow the link to {0}.', brief(percentDecoded(link.target), 120));
    return warning(
      'dead-link',
      link,
      message,
      address !== undefined && replacing(l10n.t('Use {0}', address), link, address),
    );
  }

  #checkHeading(target: Post, link: Link): LinkFinding | undefined {
    const fragment = fragmentOf(link.target);
    if (/^(top)?$/i.test(fragment)) return undefined;
    const anchors = this.#anchors.get(target) ?? anchorsIn(target.body);
    this.#anchors.set(target, anchors);
    if (anchors.has(fragment)) return undefined;
    const meant = theOne([...anchors].filter((anchor) => loosely(anchor) === loosely(fragment)));
    const fix =
      meant &&
      replacing(
        l10n.t('Use {0}', `#${meant}`),
        link,
        link.target.replace(/#.*/s, () => asFragment(meant)),
      );
    const message = l10n.t('"{0}" has no heading with the id "{1}".', brief(target.title), brief(fragment));
    return warning('missing-heading', link, message, fix || undefined);
  }
}

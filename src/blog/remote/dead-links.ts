import * as l10n from '@vscode/l10n';
import { percentDecoded } from '../../markdown/images/target';
import { anchorsIn, findLinks, fragmentOf, isOtherSite, isRelative } from '../../markdown/links';
import { outlineOf } from '../../markdown/outline';
import { postNamed, type PostName } from '../../velog/addresses';
import type { VelogClient } from '../../velog/client';
import { VelogError } from '../../velog/error';
import type { PostInput } from '../../velog/operations';
import { showPost } from '../../velog/reading';
import type { Account } from '../../velog/session';
import { visibilityOf } from '../model/post';
import { listed } from '../model/wording';

const MOST_LOOKED_UP = 30;

/** Where a link leads from one of an author's pages. Nothing, for what only another site or author could answer for. */
export function leadsTo(target: string, username: string): PostName | 'nowhere' | undefined {
  const address = isRelative(target) ? `velog.io/@${username}/${target.replace(/^\.\//, '')}` : target;
  const name = postNamed(address.replace(/^\/(?=@)/, 'velog.io/'));
  if (!name)
    return isRelative(target) || isOtherSite(target) || /^(file:|[a-z]:[\\/])/i.test(target) ? 'nowhere' : undefined;
  if ('id' in name) return name;
  if (/\.(md|mdx|markdown)$/i.test(name.url_slug)) return 'nowhere';
  // These are pages of the blog, and no posts.
  return name.username === username && !/^(posts|series|about|followers|followings)$/.test(name.url_slug)
    ? name
    : undefined;
}

/** The links of a post that its readers could not follow. Only the account's own posts are asked about. */
export async function deadLinksIn(
  client: VelogClient,
  account: Account,
  { body, url_slug }: PostInput,
  signal: AbortSignal,
): Promise<string[]> {
  let anchors: Set<string> | undefined;
  let lookups = 0;
  const isDead = async (target: string) => {
    if (target.startsWith('#'))
      return !/^(top)?$/i.test(fragmentOf(target)) && !(anchors ??= anchorsIn(body)).has(fragmentOf(target));
    const name = leadsTo(target, account.username);
    if (name === undefined) return false;
    // An id is the address of the editor, which only the author can open.
    if (name === 'nowhere' || 'id' in name) return true;
    if (name.url_slug === url_slug || ++lookups > MOST_LOOKED_UP) return false;
    try {
      const { post } = (await client.read(account, showPost, { name }, signal)).data;
      return !post || visibilityOf(post) !== 'public';
    } catch (error) {
      if (error instanceof VelogError) return false;
      throw error;
    }
  };
  const dead: string[] = [];
  for (const target of new Set(findLinks(body, outlineOf(body).prose).map((link) => link.target))) {
    if (await isDead(target)) dead.push(percentDecoded(target));
  }
  return dead;
}

export const deadLinksText = (links: readonly string[]) =>
  links.length > 0 && l10n.t('Links that readers cannot follow ({0}): {1}', links.length, listed(links, 100));

import * as l10n from '@vscode/l10n';
import { groupBy } from '../../group-by';
import type { OwnSeries, Post, Series } from '../../velog/operations';
import { toSlug } from '../../velog/rules';
import type { Content } from '../model/content';
import { Problem } from '../model/problem';

/** Resolves a name or an id. Velog does not check whose a draft's first series is. */
export function seriesFor({ series, seriesId }: Content, own: readonly OwnSeries[], post: Post | undefined) {
  if (series) return seriesNamed(series, own, post);
  const found = own.find(({ id }) => id === seriesId);
  if (found || !seriesId) return found;
  const what = l10n.t('This account has no series with that id.');
  throw new Problem('series.not-yours', { what, state: l10n.t('The post was not saved.') });
}

const exactly = (name: string) => name.normalize('NFC').trim();
const loosely = (name: string) => exactly(name).replace(/\s+/g, ' ').toLowerCase();

/** The first spelling of each series that these names would make. */
export const distinctSeriesNames = (names: readonly string[]) =>
  [...groupBy(names, loosely).values()].flatMap(([first]) => first ?? []);

const isSlugOf = (name: string, slug: string) =>
  [slug, slug.replace(/-\d+$/, '')].some((each) => loosely(each) === loosely(toSlug(name)));

/** Looks among the account's own series only. Names need not be unique, so the post's present series comes first. */
function seriesNamed(name: string, own: readonly OwnSeries[], post: Post | undefined): Series | undefined {
  const present = own.filter(({ id }) => id === post?.series?.id);
  const ordered = [...present, ...own];
  return (
    ordered.find((series) => exactly(series.name) === exactly(name)) ??
    ordered.find((series) => loosely(series.name) === loosely(name)) ??
    // A renamed series keeps the slug of its first name.
    present.find(({ url_slug, name: now }) => isSlugOf(name, url_slug) && !isSlugOf(now, url_slug))
  );
}

/** Velog refuses a slug that is taken, and "C++" and "C#" both make "C". */
export function freeSeriesSlug(name: string, own: readonly OwnSeries[]): string {
  const taken = new Set(own.map((series) => series.url_slug));
  const base = toSlug(name) || 'series';
  let slug = base;
  for (let count = 2; taken.has(slug); count++) slug = `${base}-${count}`;
  return slug;
}

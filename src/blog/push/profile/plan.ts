import * as l10n from '@vscode/l10n';
import * as z from 'zod/mini';
import * as mutations from '../../../velog/profile-mutations';
import { Profile } from '../../../velog/reading';
import { MAX_NAME_LENGTH } from '../../../velog/rules';
import { Problem } from '../../model/problem';
import { brief } from '../../model/wording';

export const StoredProfile = z.object({ ...Profile.shape, blog_title: z.string() });
export type StoredProfile = z.infer<typeof StoredProfile>;

/** One mutation's worth. What is absent is kept, and an empty link or picture is removed. */
export type ProfileChange =
  | { part: 'name'; display_name?: string; short_bio?: string }
  | { part: 'about'; about: string }
  | { part: 'title'; title: string }
  | { part: 'links'; links: Record<string, string | undefined> }
  | { part: 'picture'; url: string };

export interface Difference {
  label: string;
  before: string;
  after: string;
  /** The key of a link that goes only because Velog no longer takes it. */
  obsoleteLink?: string;
}

export const MAX_BLOG_TITLE_LENGTH = 24;

/** Velog refuses a change of links that holds any other key, though an old profile can have one. */
const isLinkKey = (key: string) => ['url', 'email', 'github', 'twitter', 'facebook'].includes(key);

const texts = () =>
  [
    { key: 'display_name', label: l10n.t('Name'), most: MAX_NAME_LENGTH },
    { key: 'short_bio', label: l10n.t('Bio'), most: MAX_NAME_LENGTH },
    { key: 'about', label: l10n.t('About page'), most: Infinity },
    { key: 'blog_title', label: l10n.t('Blog title'), most: MAX_BLOG_TITLE_LENGTH },
    { key: 'thumbnail', label: l10n.t('Picture'), most: MAX_NAME_LENGTH },
  ] as const;

function requestFor(change: ProfileChange, now: StoredProfile) {
  switch (change.part) {
    case 'name': {
      const { display_name = now.display_name, short_bio = now.short_bio } = change;
      return [mutations.updateProfile, { display_name, short_bio }, { display_name, short_bio }] as const;
    }
    case 'about':
      return [mutations.updateAbout, { about: change.about }, { about: change.about }] as const;
    case 'title':
      return [mutations.updateVelogTitle, { title: change.title }, { blog_title: change.title }] as const;
    case 'picture':
      return [mutations.updateThumbnail, { url: change.url || null }, { thumbnail: change.url }] as const;
    case 'links': {
      const given = Object.entries(change.links).filter(([, link]) => link !== undefined);
      const merged = Object.entries({ ...now.profile_links, ...Object.fromEntries(given) });
      const profile_links = Object.fromEntries(merged.filter(([key, link]) => link && isLinkKey(key)));
      return [mutations.updateSocialInfo, { profile_links }, { profile_links }] as const;
    }
  }
}

/** What to send for a change, and what that would do. Nothing, if the profile says so already. */
export function planChange(change: ProfileChange, now: StoredProfile) {
  const [mutation, input, sent] = requestFor(change, now);
  const wanted: Partial<StoredProfile> = sent;
  const differences = differencesFrom(now, wanted);
  if (differences.every(({ obsoleteLink }) => obsoleteLink !== undefined)) return undefined;
  requireLengths(wanted);
  return { mutation, input, wanted, differences };
}

/** Velog counts UTF-16 units, and cuts a bio without a word: also the stored one, which goes along with a new name. */
function requireLengths(wanted: Partial<StoredProfile>): void {
  for (const { key, label, most } of texts()) {
    const { length } = wanted[key] ?? '';
    if (length <= most) continue;
    throw new Problem('profile.too-long', {
      what: l10n.t('{0} has {1} characters, and Velog takes {2}. An emoji counts as two or more.', label, length, most),
      state: l10n.t('The profile is unchanged.'),
      next: l10n.t('Give a shorter one.'),
    });
  }
}

const linkText = (link: unknown) => (!link ? '' : typeof link === 'string' ? link : JSON.stringify(link));

export function differencesFrom(now: StoredProfile, wanted: Partial<StoredProfile>): Difference[] {
  const then = { ...now, ...wanted };
  const links = Object.keys({ ...now.profile_links, ...then.profile_links }).sort();
  return [
    ...texts().map(({ key, label }) => ({ label, before: now[key], after: then[key] })),
    ...links.map((key) => ({
      label: l10n.t('Link: {0}', brief(key)),
      before: linkText(now.profile_links[key]),
      after: linkText(then.profile_links[key]),
      obsoleteLink: isLinkKey(key) ? undefined : key,
    })),
  ].filter(({ before, after }) => before !== after);
}

import { Refusal } from '../errors';
import { jsonb, text } from '../rules/database';
import type { User } from '../store';
import type { Context, Resolvers } from './context';

const LINK_KEYS = ['url', 'email', 'github', 'twitter', 'facebook'];

function signedIn({ caller }: Context): User {
  if (!caller.user) throw new Refusal(401, 'Not logged In');
  return caller.user;
}

function updating<Input>(changesFor: (input: Input) => Partial<User['profile']>) {
  return (_root: unknown, { input }: { input: Input }, context: Context) =>
    Object.assign(signedIn(context).profile, changesFor(input));
}

export const profile: Resolvers = {
  Mutation: {
    updateProfile: updating(({ display_name, short_bio }: { display_name: string; short_bio: string }) => {
      // An empty name slips through.
      if (/^\s+$/.test(display_name)) throw new Refusal(400, 'Display name should not be empty');
      return { display_name: text(display_name, 255), short_bio: text(short_bio.slice(0, 255)) };
    }),
    updateAbout: updating(({ about }: { about: string }) => ({ about: text(about) })),
    updateThumbnail: updating(({ url }: { url?: string | null }) =>
      url === undefined ? {} : { thumbnail: url && text(url, 255) },
    ),
    updateSocialInfo: updating(({ profile_links }: { profile_links: object }) => {
      if (Object.keys(profile_links).some((key) => !LINK_KEYS.includes(key))) {
        throw new Refusal(400, 'Profile_links contains invalid key');
      }
      return { profile_links: jsonb(profile_links) };
    }),
    updateVelogTitle: (_root, { input: { title } }: { input: { title: string } }, context) => {
      const { velog_config } = signedIn(context);
      if (title === '') throw new Refusal(400, 'Title must not be empty');
      if (title.length > 24) throw new Refusal(400, 'Title is too long');
      return Object.assign(velog_config, { title: text(title) });
    },
  },
};

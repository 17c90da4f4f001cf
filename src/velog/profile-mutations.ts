import * as z from 'zod/mini';
import { operation } from './operations';

/** What is stored is read back afterwards, so the reply holds nothing of use. */
const update = (document: string, sends: Record<string, string>) => operation(document, z.unknown(), { sends });

// Each is written out, so that a search of the bundle finds all that can be sent.
export const updateProfile = update(
  'mutation UpdateProfile($input: UpdateProfileInput!) { updateProfile(input: $input) { id } }',
  { display_name: 'String!', short_bio: 'String!' },
);
export const updateAbout = update(
  'mutation UpdateAbout($input: UpdateAboutInput!) { updateAbout(input: $input) { id } }',
  { about: 'String!' },
);
export const updateThumbnail = update(
  'mutation UpdateThumbnail($input: UpdateThumbnailInput!) { updateThumbnail(input: $input) { id } }',
  { url: 'String' },
);
export const updateSocialInfo = update(
  'mutation UpdateSocialInfo($input: UpdateSocialInfoInput!) { updateSocialInfo(input: $input) { id } }',
  { profile_links: 'JSON!' },
);
export const updateVelogTitle = update(
  'mutation UpdateVelogTitle($input: UpdateVelogTitleInput!) { updateVelogTitle(input: $input) { id } }',
  { title: 'String!' },
);

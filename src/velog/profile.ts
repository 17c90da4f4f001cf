import * as z from 'zod/mini';
import { operation } from './operations';

/** What is stored is read back afterwards, so the reply holds nothing of use. */
const mutation = (name: string) =>
  operation(`mutation Update${name}($input: Update${name}Input!) { update${name}(input: $input) { id } }`, z.unknown());

export const updateProfile = mutation('Profile');
export const updateAbout = mutation('About');
export const updateThumbnail = mutation('Thumbnail');
export const updateSocialInfo = mutation('SocialInfo');
export const updateVelogTitle = mutation('VelogTitle');

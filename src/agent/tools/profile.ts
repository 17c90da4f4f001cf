import * as l10n from '@vscode/l10n';
import * as z from 'zod';
import { MAX_BLOG_TITLE_LENGTH, Problem, type ProfileChange } from '../../blog';
import { localImagesIn } from '../../markdown/bare-body';
import { isBlankTitle, MAX_NAME_LENGTH } from '../../velog/rules';
import { fits } from '../result-size';
import { defineTool, type ToolContext } from '../tool';

const text = (length: number) => z.string().max(length);
// Velog stores an empty name.
const visible = (length: number) => text(length).refine((name) => !isBlankTitle(name), 'It must not be blank');
const address = (pattern: RegExp, message: string) =>
  text(MAX_NAME_LENGTH).refine((url) => url === '' || pattern.test(url), message);

async function edit(change: ProfileChange, { blog, caller, reads }: ToolContext) {
  const { profile, differences } = await blog.editProfile({ change, caller, reads });
  const removed = differences.flatMap(({ obsoleteLink, before }) =>
    obsoleteLink === undefined ? [] : [[obsoleteLink, before] as const],
  );
  const { about, ...rest } = profile;
  const result = { ...rest, removed_links: removed.length > 0 ? Object.fromEntries(removed) : undefined };
  return change.part === 'about' && fits({ ...result, about }) ? { ...result, about } : result;
}

const updateProfile = defineTool({
  name: 'update_profile',
  title: () => l10n.t('Change the name or bio'),
  effect: 'profile',
  description: 'Change the public display name or short bio, once the person confirms. What is omitted is kept.',
  input: { display_name: visible(MAX_NAME_LENGTH).optional(), short_bio: text(MAX_NAME_LENGTH).optional() },
  run: (args, context) => edit({ part: 'name', ...args }, context),
});

const updateAbout = defineTool({
  name: 'update_about',
  title: () => l10n.t('Replace the About page'),
  effect: 'profile',
  description:
    'Replace the whole public About page (Markdown), once the person confirms. To add to it, first read all its pages with get_user.',
  input: { about: z.string() },
  run({ about }, context) {
    const [local] = localImagesIn(about);
    if (local === undefined) return edit({ part: 'about', about }, context);
    throw new Problem('about.local-images', { what: `Readers could not see "${local}". Use upload_image for it.` });
  },
});

const updateBlogTitle = defineTool({
  name: 'update_blog_title',
  title: () => l10n.t("Change the blog's title"),
  effect: 'profile',
  description: "Change the blog's public title, once the person confirms.",
  input: { title: visible(MAX_BLOG_TITLE_LENGTH) },
  run: ({ title }, context) => edit({ part: 'title', title }, context),
});

const updateSocialLinks = defineTool({
  name: 'update_social_links',
  title: () => l10n.t("Change the profile's links"),
  effect: 'profile',
  description:
    'Change the public links on the profile, once the person confirms. What is omitted is kept, and "" removes a link.',
  input: {
    github: text(100).optional(),
    twitter: text(100).optional(),
    facebook: text(100).optional(),
    url: address(/^(https?:\/\/\S+|[^\s:]+)$/i, 'It must be a web address').optional(),
    email: address(/^[^\s@]+@[^\s@]+$/, 'It must be an email address').optional(),
  },
  run: ({ github, twitter, facebook, url, email }, context) =>
    edit({ part: 'links', links: { github, twitter, facebook, url, email } }, context),
});

const updateProfileImage = defineTool({
  name: 'update_profile_image',
  title: () => l10n.t('Change the profile picture'),
  effect: 'profile',
  description: 'Set the public profile picture to a URL from upload_image, once the person confirms. "" removes it.',
  input: { url: address(/^https:\/\/\S+$/i, 'It must be an https URL. Use upload_image for a file') },
  run: ({ url }, context) => edit({ part: 'picture', url }, context),
});

export const profileTools = [updateProfile, updateAbout, updateBlogTitle, updateSocialLinks, updateProfileImage];

import * as l10n from '@vscode/l10n';
import * as z from 'zod';
import { Problem, seriesName, tagOf, type PostWrite, type Visibility } from '../../blog';
import type { PostName } from '../../velog/addresses';
import { isBlankTitle, MAX_NAME_LENGTH } from '../../velog/rules';
import { defineTool, type ToolContext } from '../tool';
import { postName } from './arguments';
import { savedResult } from './results';

const MAX_TAGS = 100;
const MAX_EDITS = 100;

const newPost = {
  title: z.string().min(1),
  body: z
    .string()
    .min(1)
    .describe('Markdown, with no front matter and no local images. Diagram fences become pictures.'),
  tags: z.array(z.string()).max(MAX_TAGS).optional(),
  description: z.string().optional().describe('Shown in lists.'),
  url_slug: z.string().optional(),
  thumbnail: z.string().optional().describe('An image URL.'),
  series_id: z.string().optional().describe('From list_series.'),
  series_name: z.string().optional(),
};
const Changes = z.object(newPost).partial();
const existing = {
  id: postName,
  rev: z.string().max(100).optional().describe('From your last read or write. Refuses if the post has changed since.'),
};
const KEEPS =
  'What is omitted is kept; "" or [] clears tags, description, thumbnail or series_id. A body replaces the whole text: for a small change, use edit_post.';

async function write(
  { id, rev, edits, ...fields }: z.output<typeof Changes> & { id?: PostName; rev?: string } & Pick<PostWrite, 'edits'>,
  { blog, reader, caller, reads }: ToolContext,
  { visibility, mustBe }: { visibility?: Visibility; mustBe?: 'draft' | 'published' },
) {
  blog.account();
  if (fields.series_id && fields.series_name)
    throw new Problem('arguments', { what: 'Give series_id or series_name, not both.', state: 'Nothing was sent.' });
  const tags = fields.tags?.map(tagOf).filter(Boolean);
  const content: PostWrite['content'] = {
    title: fields.title?.normalize('NFC'),
    body: fields.body,
    tags: tags && [...new Set(tags)],
    description: fields.description,
    slug: fields.url_slug,
    thumbnail: fields.thumbnail?.trim(),
    seriesId: fields.series_id?.trim().toLowerCase() ?? (fields.series_name === undefined ? undefined : ''),
    series: fields.series_name ? seriesName(fields.series_name) : undefined,
  };
  // A file's velog_rev has the same digest in its middle.
  const target = id && { id: await reader.postId(id), rev: rev?.replace(/^1\.(\w+)\.\w+$/, '$1') || undefined, mustBe };
  return savedResult(await blog.writePost({ content, edits, visibility, existing: target, caller, reads }));
}

const published = (isPrivate = true): Visibility => (isPrivate ? 'private' : 'public');
const GOES_PUBLIC = 'Default true. false makes it public, once the person has confirmed a dialog.';

const createDraft = defineTool({
  name: 'create_draft',
  title: () => l10n.t('Create a draft'),
  effect: 'add',
  description: 'Create a private draft from text. Prefer save_file, which also leaves the person a file.',
  input: newPost,
  run: (args, context) => write(args, context, {}),
});

const updateDraft = defineTool({
  name: 'update_draft',
  title: () => l10n.t('Update a draft'),
  effect: 'change',
  description: `Change a draft. A published post is refused. ${KEEPS}`,
  input: { ...existing, ...Changes.shape },
  run: (args, context) => write(args, context, { mustBe: 'draft' }),
});

const editPost = defineTool({
  name: 'edit_post',
  title: () => l10n.t('Edit a post'),
  effect: 'change',
  description:
    "The way to make a small change to a draft's or a post's text. Each old text must occur exactly once in the text as it is now; all edits are made, or none. A public post needs allowPublic and the person's click.",
  input: {
    id: postName,
    edits: z
      .array(z.strictObject({ old: z.string().min(1), new: z.string() }))
      .min(1)
      .max(MAX_EDITS),
  },
  run: (args, context) => write(args, context, {}),
});

const publishPost = defineTool({
  name: 'publish_post',
  title: () => l10n.t('Publish a new post'),
  effect: 'change',
  description:
    'Publish a new post from text. By default it is private: only its author can see it. For a draft or a saved file, use publish_draft.',
  input: newPost,
  isPrivate: GOES_PUBLIC,
  run: (args, context) => write(args, context, { visibility: published(args.is_private) }),
});

const publishDraft = defineTool({
  name: 'publish_draft',
  title: () => l10n.t('Publish a draft'),
  effect: 'change',
  description:
    'Publish a draft as it is on Velog. If its file has changed, call save_file first. By default it is private: only its author can see it.',
  input: existing,
  isPrivate: GOES_PUBLIC,
  run: (args, context) => write(args, context, { visibility: published(args.is_private), mustBe: 'draft' }),
});

const updatePost = defineTool({
  name: 'update_post',
  title: () => l10n.t('Update a post'),
  effect: 'change',
  description: `Change a post, keeping who can see it. A public post needs the allowPublic setting and the person's click. ${KEEPS}`,
  input: { ...existing, ...Changes.shape },
  isPrivate: 'Omit to keep. Changing it asks the person.',
  run: (args, context) =>
    write(
      args,
      context,
      args.is_private === undefined ? {} : { visibility: published(args.is_private), mustBe: 'published' },
    ),
});

const unpublishPost = defineTool({
  name: 'unpublish_post',
  title: () => l10n.t('Unpublish a post'),
  effect: 'change',
  description: 'Turn a published post back into a draft. For a public one, the person is asked first.',
  input: existing,
  run: (args, context) => write(args, context, { visibility: 'draft' }),
});

const createSeries = defineTool({
  name: 'create_series',
  title: () => l10n.t('Create a series'),
  effect: 'add',
  description: 'Create a series, after asking the person. If one of that name exists, it is returned.',
  input: {
    name: z
      .string()
      .max(MAX_NAME_LENGTH)
      .refine((name) => !isBlankTitle(name) && !/[\p{Cc}\p{Cs}]/u.test(name), 'It must be one line of visible text'),
  },
  async run({ name }, { blog, caller }) {
    const { series, isNew } = await blog.createSeries({ name: name.normalize('NFC').trim(), caller });
    return { action: isNew ? 'created' : 'unchanged', id: series.id, name: series.name };
  },
});

export const writingTools = [
  createDraft,
  updateDraft,
  editPost,
  publishPost,
  publishDraft,
  updatePost,
  unpublishPost,
  createSeries,
];

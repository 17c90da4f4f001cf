import path from 'node:path';
import * as l10n from '@vscode/l10n';
import * as z from 'zod/mini';
import { BACKUP_FORMAT, MANIFEST, MAX_MANIFEST_BYTES, Problem } from '../blog';
import { errorCode, isNotUtf8, NotReadable, readText } from '../disk/files';

/** Anything can edit a manifest, so no path in it may lead out of its folder. */
export const isListable = (file: string) => !/[\\:\0]|\/\.|\/\/|\/$/.test(file);

const under = (folder: string) =>
  z.string().check(z.refine((file) => file.startsWith(`${folder}/`) && isListable(file)));

const PostEntry = z.object({
  file: under('posts'),
  id: z.string(),
  visibility: z.enum(['draft', 'private', 'public']),
  sha256: z.string(),
  url: z.string(),
  views: z.number(),
  likes: z.number(),
  comments: z.number(),
  /** The writer's own text, which no run replaces. */
  edited: z.optional(z.boolean()),
  deleted: z.optional(z.boolean()),
  failed_images: z.optional(z.array(z.string())),
  /** Velog's own pictures that it no longer has. */
  missing_images: z.optional(z.array(z.string())),
  remote_images: z.optional(z.array(z.string())),
  /** Relative paths that lead nowhere on Velog either. */
  unresolved: z.optional(z.array(z.string())),
});
export type PostEntry = z.infer<typeof PostEntry>;

const ImageEntry = z.object({ file: z.union([under('images'), under('posts')]), sha256: z.string(), url: z.string() });
export type ImageEntry = z.infer<typeof ImageEntry>;

const CommentsEntry = z.object({ file: under('comments'), post_id: z.string(), count: z.number(), sha256: z.string() });
export type CommentsEntry = z.infer<typeof CommentsEntry>;

const Manifest = z.object({
  account: z.object({ id: z.string(), username: z.string() }),
  /** `public` has no drafts or private posts. */
  scope: z.enum(['all', 'public']),
  complete: z.boolean(),
  incomplete_because: z.optional(z.array(z.string())),
  posts: z.array(PostEntry),
  images: z.array(ImageEntry),
  /** Absent when no post has any, and in a backup from before they were kept. */
  comments: z.optional(z.array(CommentsEntry)),
});
export type Manifest = z.infer<typeof Manifest>;

/** Nothing, when the folder has none. One that cannot be understood is never replaced. */
export async function readManifest(root: string): Promise<Manifest | undefined> {
  const refuse = (
    what: string,
    next = l10n.t('If this is a backup, move that file away and back up again, which rebuilds it.'),
  ) => new Problem('backup.manifest', { what, state: l10n.t('Nothing was changed.'), next });
  let json: unknown;
  try {
    json = JSON.parse(await readText(path.join(root, MANIFEST), MAX_MANIFEST_BYTES));
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    if (!(error instanceof SyntaxError || error instanceof NotReadable || isNotUtf8(error))) throw error;
    throw refuse(l10n.t("{0} is not valid JSON. It may be damaged, or hold Git's conflict markers.", MANIFEST));
  }
  const head = z.object({ format: z.literal(BACKUP_FORMAT), version: z.number() }).safeParse(json).data;
  if (!head)
    throw refuse(l10n.t("The {0} in this folder is not a backup's.", MANIFEST), l10n.t('Choose another folder.'));
  if (head.version !== 1) {
    throw refuse(
      l10n.t('This backup has format {0}, from a later release.', head.version),
      l10n.t('Update Velog Writer.'),
    );
  }
  const parsed = Manifest.safeParse(json);
  if (parsed.success) return parsed.data;
  throw refuse(l10n.t('{0} is damaged at {1}.', MANIFEST, parsed.error.issues[0]?.path.join('.') || '/'));
}

/** Sorted, and without the time of the run, so that it changes only when the blog does. */
export function manifestText({ posts, images, comments, ...head }: Manifest): string {
  const sorted = <Entry extends { file: string }>(entries: Entry[]) =>
    entries.toSorted((a, b) => (a.file < b.file ? -1 : 1));
  const whole = {
    format: BACKUP_FORMAT,
    version: 1,
    ...Manifest.parse({
      ...head,
      posts: sorted(posts),
      images: sorted(images),
      comments: comments && sorted(comments),
    }),
  };
  return `${JSON.stringify(whole, null, 2)}\n`;
}

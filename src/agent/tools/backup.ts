import * as l10n from '@vscode/l10n';
import * as z from 'zod';
import { backUp } from '../../backup/back-up';
import { verifyBackup } from '../../backup/verify';
import { listsPage } from '../result-size';
import { defineTool } from '../tool';
import { filePath, offset, username } from './arguments';
import { UNTRUSTED_FILES } from './results';

/** A page of the lists that are not empty, each with its full length. */
function withLists(head: object, lists: Record<string, readonly unknown[]>, from: number) {
  const filled = Object.entries(lists).filter(([, items]) => items.length > 0);
  const totals = Object.fromEntries(filled.map(([name, items]) => [`${name}_total`, items.length]));
  return listsPage({ ...head, ...totals }, Object.fromEntries(filled), from);
}

const exportPosts = defineTool({
  name: 'export_posts',
  title: () => l10n.t('Back up a blog'),
  effect: 'change',
  showsStrangers: true,
  description:
    'Back up a blog into a folder: each post as Markdown (your drafts and private posts too), its images, and manifest.json. A rerun updates it, and keeps edited files. If complete is false, say why. Mention missing_images, which Velog itself has lost.',
  input: { out_dir: filePath, username, limit: z.int().min(1).optional().describe('Default: all.'), offset },
  async run({ out_dir, offset, ...args }, { blog, caller }) {
    const { root, manifest, written, unchanged, downloaded, ...done } = await backUp(blog, {
      ...args,
      folder: out_dir,
      caller,
    });
    const { account, scope, complete, incomplete_because, posts, images } = manifest;
    const head = {
      notice: account.id === blog.signedIn?.id ? undefined : UNTRUSTED_FILES,
      ...{ dir: root, username: account.username, scope, complete, incomplete_because },
      ...{ posts: posts.length, written, unchanged, images: images.length, downloaded },
    };
    // Each page is another run, and runs finish their files in any order.
    const lists = {
      edited_files_kept: [...done.outdated, ...done.edited],
      deleted_on_velog: posts.flatMap(({ deleted, file }) => (deleted ? file : [])).sort(),
      damaged_files: done.damaged,
      failed_images: done.failedImages.toSorted((a, b) => (a.url < b.url ? -1 : 1)),
      missing_images: done.missingImages,
      remote_images: [...new Set(posts.flatMap(({ remote_images = [] }) => remote_images))].sort(),
    };
    return withLists(head, lists, offset);
  },
});

const verify = defineTool({
  name: 'verify_backup',
  title: () => l10n.t('Verify a backup'),
  effect: 'read',
  showsStrangers: true,
  description:
    "Check a backup's manifest against its files and Velog. An edited post is listed as changed, which is no error.",
  input: { dir: filePath, offset },
  async run({ dir, offset }, { blog, caller }) {
    const { status, manifest, findings, skipped } = await verifyBackup(blog, { folder: dir, caller });
    const at = (wanted: string) => findings.flatMap(({ level, ...finding }) => (level === wanted ? finding : []));
    const head = {
      notice: manifest.account.id === blog.signedIn?.id ? undefined : UNTRUSTED_FILES,
      ...{ status, posts: manifest.posts.length, images: manifest.images.length, skipped },
      errors: [],
    };
    return withLists(head, { errors: at('error'), changed: at('edit'), warnings: at('warning') }, offset);
  },
});

export const backupTools = [exportPosts, verify];

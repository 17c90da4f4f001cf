import * as l10n from '@vscode/l10n';
import * as z from 'zod';
import { backUp } from '../../backup/back-up';
import { backupIn } from '../../backup/choose-folder';
import { verifyBackup } from '../../backup/verify';
import { agentFolder } from '../../blog/agent-paths';
import type { Workspace } from '../../blog/disk/workspace';
import { defineTool } from '../tool';
import { filePath, username } from './arguments';
import { UNTRUSTED_FILES } from './results';

const MOST_LISTED = 50;

/** A list that says when it is cut. */
const listed = <Item>(name: string, items: readonly Item[]) =>
  items.length === 0 ? {} : { [name]: items.slice(0, MOST_LISTED), [`${name}_total`]: items.length };

const backupAt = async (typed: string, workspace: Workspace) =>
  agentFolder(await backupIn(await agentFolder(typed, workspace)), workspace);

const exportPosts = defineTool({
  name: 'export_posts',
  title: () => l10n.t('Back up a blog'),
  effect: 'change',
  description:
    'Back up a blog into a folder: each post as Markdown (your drafts and private posts too), its images, and manifest.json. A rerun updates it, and keeps edited files. If complete is false, say why.',
  input: { out_dir: filePath, username, limit: z.int().min(1).optional().describe('Default: all.') },
  async run({ out_dir, ...args }, { blog, workspace, caller, unsaved }) {
    const root = await backupAt(out_dir, workspace);
    const { manifest, written, unchanged, downloaded, ...done } = await backUp(blog, {
      ...args,
      root,
      unsaved,
      caller,
    });
    const { account, scope, complete, incomplete_because, posts, images } = manifest;
    return {
      notice: account.id === blog.signedIn?.id ? undefined : UNTRUSTED_FILES,
      ...{ dir: root, username: account.username, scope, complete, incomplete_because },
      ...{ posts: posts.length, written, unchanged, images: images.length, downloaded },
      ...listed('edited_files_kept', [...done.outdated, ...done.edited]),
      ...listed(
        'deleted_on_velog',
        posts.filter(({ deleted }) => deleted).map(({ file }) => file),
      ),
      ...listed('damaged_files', done.damaged),
      ...listed('failed_images', done.failedImages),
      ...listed(
        'remote_images',
        [...new Set(posts.flatMap(({ remote_images = [] }) => remote_images))].map((url) => url.slice(0, 300)),
      ),
    };
  },
});

const verify = defineTool({
  name: 'verify_backup',
  title: () => l10n.t('Verify a backup'),
  effect: 'read',
  description:
    "Check a backup's manifest against its files and Velog. An edited post is listed as changed, which is no error.",
  input: { dir: filePath },
  async run({ dir }, { blog, workspace, caller }) {
    const { status, manifest, findings, skipped } = await verifyBackup(blog, await backupAt(dir, workspace), caller);
    const at = (wanted: string) => findings.flatMap(({ level, ...finding }) => (level === wanted ? finding : []));
    return {
      notice: manifest.account.id === blog.signedIn?.id ? undefined : UNTRUSTED_FILES,
      ...{ status, posts: manifest.posts.length, images: manifest.images.length, skipped },
      ...{ errors: [], ...listed('errors', at('error')) },
      ...listed('changed', at('edit')),
      ...listed('warnings', at('warning')),
    };
  },
});

export const backupTools = [exportPosts, verify];

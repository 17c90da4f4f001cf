import path from 'node:path';
import * as l10n from '@vscode/l10n';
import * as z from 'zod';
import { partsOf } from '../../blog';
import { escapeAlt } from '../../markdown/images/reference';
import { lineFinder, plainSource } from '../../markdown/text';
import { listsPage } from '../result-size';
import { defineTool } from '../tool';
import { filePath, offset, postName } from './arguments';
import { identityOf, savedResult, warningsOf } from './results';

const saveFile = defineTool({
  name: 'save_file',
  title: () => l10n.t('Save a file to Velog'),
  effect: 'change',
  readsFile: true,
  description:
    'The best way to write a post. Sends a Markdown file and uploads its local images, and its velog-diagram and mermaid fences as pictures: a new file becomes a private draft, and later saves update that post without changing who can see it. Front matter: title, tags, description, slug, series (a name), thumbnail. It adds velog_id and velog_rev; keep them as they are.',
  input: { path: filePath },
  async run(args, { blog, caller, reads }) {
    const saved = await blog.saveFile({ file: args.path, caller });
    if (saved.action !== 'unchanged') await reads.noteRead(saved.post.id, partsOf(saved.post));
    return { path: saved.file.label, ...savedResult(saved) };
  },
});

const checkFile = defineTool({
  name: 'check_file',
  title: () => l10n.t('Check a file'),
  effect: 'read',
  readsFile: true,
  description:
    'Find what Velog would refuse or show wrong in a Markdown file: its dialect, images, diagrams, links, front matter and credentials. Sends nothing. An error stops save_file, a warning looks broken to readers, and a note is a matter of looks.',
  input: { path: filePath, offset },
  async run(args, { blog, caller }) {
    const { label, text, findings: found } = await blog.checkFile({ file: args.path, caller });
    const errors = found.filter(({ severity }) => severity === 'error');
    const lineAt = lineFinder(plainSource(text), 1);
    const findings = [...new Set([...errors, ...found])].map(({ from, severity, code, message, fixes }) => ({
      ...{ line: lineAt(from), severity, code, message },
      fix: fixes[0]?.title,
    }));
    const head = { path: label, can_save: errors.length === 0, findings_total: findings.length };
    return listsPage(head, { findings }, args.offset);
  },
});

const pullPost = defineTool({
  name: 'pull_post',
  title: () => l10n.t('Pull a post into its file'),
  effect: 'change',
  readsFile: true,
  description:
    'Merge what changed on Velog into the Markdown file of one of your posts, or make that file. Sends nothing. Lines that both sides changed get conflict markers: resolve them before save_file.',
  input: { id: postName, path: filePath.optional().describe("Default: the post's file, or a new one.") },
  async run(args, { blog, reader, caller, reads }) {
    blog.account();
    const { label, action, post, conflicts, notes } = await blog.pull({
      id: await reader.postId(args.id),
      path: args.path,
      caller,
    });
    await reads.notePulled(post.id, partsOf(post));
    return {
      ...{ path: label, action, ...identityOf(post) },
      conflict_lines: conflicts.length > 0 ? conflicts : undefined,
      warnings: warningsOf(notes),
    };
  },
});

const uploadImage = defineTool({
  name: 'upload_image',
  title: () => l10n.t('Upload an image'),
  effect: 'add',
  readsFile: true,
  description:
    'Upload a PNG, JPEG, GIF, WebP, SVG, HEIC, AVIF or BMP of up to 10 MB from the workspace. It becomes public and can never be deleted. save_file does not need this.',
  input: {
    path: filePath,
    alt: z.string().max(300).optional(),
    type: z.enum(['post', 'profile']).default('post'),
    post_id: postName.optional(),
  },
  async run({ alt, type, post_id, ...args }, { blog, reader, caller }) {
    blog.account();
    const purpose = { type, postId: post_id && (await reader.postId(post_id)) };
    const { file, url, warning } = await blog.uploadImage({ file: args.path, purpose, caller });
    return { url, markdown: `![${escapeAlt(alt ?? path.parse(file).name.normalize('NFC'))}](${url})`, warning };
  },
});

export const fileTools = [saveFile, checkFile, pullPost, uploadImage];

import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { brief } from '../blog';
import type { BackedUp } from './back-up';
import type { Finding } from './findings';
import type { Manifest } from './manifest';
import type { Verdict } from './verify';

const section = (title: string, lines: readonly string[]) =>
  lines.length === 0 ? [] : [`## ${title} (${lines.length})`, lines.map((line) => `- ${brief(line, 600)}`).join('\n')];

const page = (...blocks: (string | undefined)[]) => `${blocks.filter(Boolean).join('\n\n')}\n`;

function contentsOf({ posts, images }: Manifest): string {
  const count = (visibility: string) => posts.filter((post) => post.visibility === visibility).length;
  return l10n.t(
    'Posts: {0} ({1} public, {2} private, {3} in draft). Images: {4}.',
    posts.length,
    count('public'),
    count('private'),
    count('draft'),
    images.length,
  );
}

export function backupReport(done: BackedUp): { headline: string; text: string } {
  const { root, manifest, written, edited, outdated, failedImages, missingImages } = done;
  const listed = (key: 'remote_images' | 'missing_images') =>
    manifest.posts.flatMap((post) => (post[key] ?? []).map((url) => `${post.file}: ${url}`));
  const remote = listed('remote_images');
  const missing =
    missingImages.length > 0 ? [l10n.t('Images that Velog no longer has: {0}.', missingImages.length)] : [];
  const name = path.basename(root);
  const headline = manifest.complete
    ? [
        l10n.t(
          'The backup in {0} is complete. Posts: {1}, images: {2}.',
          name,
          manifest.posts.length,
          manifest.images.length,
        ),
        ...missing,
        ...(manifest.posts.some(({ visibility }) => visibility !== 'public')
          ? [l10n.t('It holds drafts or private posts, so keep it out of public repositories.')]
          : []),
        ...(remote.length > 0 ? [l10n.t('Images on other sites stay links.')] : []),
      ].join(' ')
    : [l10n.t('The backup in {0} is not complete.', name), ...(manifest.incomplete_because ?? []), ...missing].join(
        ' ',
      );
  const reasons = new Map(failedImages.map(({ url, reason }) => [url, reason]));
  const failed = manifest.posts.flatMap(({ file, failed_images = [] }) =>
    failed_images.map((url) => `${file}: ${url} ${reasons.get(url) ?? ''}`),
  );
  const text = page(
    `# ${l10n.t('Backup of @{0}', manifest.account.username)}`,
    root,
    headline,
    `${contentsOf(manifest)} ${l10n.t('Posts written this time: {0}.', written)}`,
    ...section(l10n.t('Files that seem damaged'), done.damaged),
    ...section(l10n.t('Images that could not be downloaded'), failed),
    ...section(l10n.t('Missing images, which Velog no longer has'), listed('missing_images')),
    ...section(l10n.t('Edited here and changed on Velog: pull these'), outdated),
    ...section(l10n.t('Edited here, and left as they are'), edited),
    ...section(
      l10n.t('Deleted on Velog, and kept here'),
      manifest.posts.filter(({ deleted }) => deleted).map(({ file }) => file),
    ),
    ...section(l10n.t('Images on other sites, which stay links'), remote),
  );
  return { headline, text };
}

export function verdictReport({ root, status, manifest, findings, skipped }: Verdict): {
  headline: string;
  text: string;
} {
  const at = (level: Finding['level']) =>
    findings
      .filter((finding) => finding.level === level)
      .map(({ file, line, message }) => `${file}${line ? `:${line}` : ''} — ${message}`);
  const [errors, edits, warnings] = [at('error'), at('edit'), at('warning')];
  const summary = [
    {
      intact: l10n.t('The backup is intact.'),
      changed: l10n.t('The backup has no error.'),
      faulty:
        errors.length === 1 ? l10n.t('The backup has an error.') : l10n.t('The backup has {0} errors.', errors.length),
    }[status],
    edits.length > 0 && l10n.t('{0} of its posts changed here.', edits.length),
    warnings.length > 0 && l10n.t('Warnings: {0}.', warnings.length),
  ]
    .filter(Boolean)
    .join(' ');
  const text = page(
    `# ${l10n.t('Backup of @{0}', manifest.account.username)}`,
    root,
    `${summary} ${contentsOf(manifest)}`,
    skipped,
    ...section(l10n.t('Errors'), errors),
    ...section(l10n.t('Changed here'), edits),
    ...section(l10n.t('Warnings'), warnings),
  );
  const first = errors[0] ?? edits[0] ?? warnings[0];
  return {
    headline: [summary, first ? l10n.t('First: {0}', brief(first, 250)) : contentsOf(manifest), skipped]
      .filter(Boolean)
      .join(' '),
    text,
  };
}

import { stat } from 'node:fs/promises';
import * as l10n from '@vscode/l10n';
import { outOfBounds } from '../agent-paths';
import { choose, type Caller } from '../caller';
import { isInDotFolder, isMarkdownName, type Workspace } from '../disk/workspace';
import { Problem } from '../problem';
import { accountLine, paragraphs } from '../wording';

export interface Admission {
  workspace: Workspace;
  caller: Caller;
  /** The account that the file goes to. Absent when nothing of it is sent. */
  sender?: string;
  /** Real paths that the person has already agreed to. */
  allowedFiles: Set<string>;
}

/** A command cannot tell who ran it, so it asks before using any but the workspace's own Markdown. Returns the real path. */
export async function admitPostFile(file: string, { workspace, caller, sender, allowedFiles }: Admission) {
  const label = workspace.label(file);
  const stats = await stat(file).catch(() => undefined);
  if (!stats) {
    const what = l10n.t('{0} is not on disk.', label);
    throw new Problem('file.missing', { what, next: l10n.t('Save the file, then try again.') });
  }
  const { real, inside } = await workspace.locate(file);
  if (!stats.isFile() || !isMarkdownName(real)) {
    throw new Problem('file.not-markdown', {
      what: l10n.t('{0} is not a Markdown file.', label),
      next: l10n.t("A post's file name ends in .md."),
    });
  }
  const isHidden = inside !== undefined && isInDotFolder(inside);
  if (caller.agent && (inside === undefined || isHidden)) throw outOfBounds(label);
  if ((inside !== undefined && !isHidden) || allowedFiles.has(real)) return real;
  if (sender === undefined) {
    const message = l10n.t('Use a file from outside the workspace, or in a hidden folder?');
    await choose(caller, { message, detail: real, buttons: [l10n.t('Open')] });
  } else {
    await choose(caller, {
      message: isHidden
        ? l10n.t('Send a file from a hidden folder to Velog?')
        : l10n.t('Send a file from outside the workspace to Velog?'),
      detail: paragraphs(real, accountLine(sender)),
      buttons: [l10n.t('Upload')],
    });
    allowedFiles.add(real);
  }
  return real;
}

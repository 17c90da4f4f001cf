import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import * as l10n from '@vscode/l10n';
import type { Cover } from '../../diagram/description';
import { parsePost } from '../../markdown/post';
import { choose, type Caller } from '../caller';
import { errorCode } from '../disk/files';
import { portableStem } from '../disk/names';
import { isInDotFolder, type Workspace } from '../disk/workspace';
import { brief } from '../wording';
import type { Finished } from './rendering';

/** What a post's cover says, and the thumbnail that it has now. */
export function coverFor(text: string, file: string): { cover: Cover; thumbnail: string | undefined } {
  const { title, fields } = parsePost(text, path.basename(file));
  const cover = {
    title: brief(title.value, 200),
    kicker: fields.series && brief(fields.series.value, 60),
    tags: fields.tags?.value.slice(0, 6).map((tag) => brief(tag, 40)),
  };
  return { cover, thumbnail: fields.thumbnail?.value || undefined };
}

/** A command cannot tell who ran it, so it asks before it writes anywhere but among the workspace's own files. */
export async function confirmCoverFolder(file: string, workspace: Workspace, caller: Caller): Promise<void> {
  const { real, inside } = await workspace.locate(path.dirname(file));
  const post = await workspace.locate(file);
  if (inside !== undefined && !isInDotFolder(`${inside}/`) && post.inside !== undefined && !isInDotFolder(post.inside))
    return;
  await choose(caller, {
    message: l10n.t('Save a cover outside the workspace, or in a hidden folder?'),
    detail: [...new Set([path.join(real, path.basename(file)), post.real])].join('\n'),
    buttons: [l10n.t('Save Cover')],
  });
}

/** Saves a cover beside its post, never over another file. Resolves with its name. */
export async function saveCover({ png }: Finished, file: string): Promise<string> {
  const stem = portableStem(path.parse(file).name) || 'post';
  for (let copy = 1; ; copy++) {
    const name = `${stem}-cover${copy > 1 ? `-${copy}` : ''}.png`;
    try {
      await writeFile(path.join(path.dirname(file), name), png, { flag: 'wx' });
      return name;
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error;
    }
  }
}

import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { isInside, relativePath } from '../../disk/paths';
import { folded } from '../../disk/spellings';
import { groupBy } from '../../group-by';
import { replacing, type Fix } from '../../markdown/checks/finding';
import { isMarkdownName } from '../../markdown/file-names';
import { percentDecoded } from '../../markdown/images/target';
import type { Span } from '../../markdown/text';
import { backupAround, writersOwn } from '../workspace/backup-files';
import type { Place } from '../workspace/find-image';
import type { Workspace } from '../workspace/workspace';

const MOST_OFFERED = 3;
const byStem = new WeakMap<Workspace, Promise<Map<string, string[]>>>();

const stemOf = (name: string) => folded(path.parse(name).name);

/** A backup's untouched copies are offered to the posts in that backup, or when there is nothing else. */
async function withoutCopies(files: string[], folder: string, unsaved: Place['unsaved']): Promise<string[]> {
  if (files.length <= 1) return files;
  const [own, home] = [new Set(await writersOwn(files.filter(isMarkdownName), unsaved)), await backupAround(folder)];
  const kept = files.filter((file) => !isMarkdownName(file) || own.has(file) || (home && isInside(home.root, file)));
  return kept.length > 0 ? kept : files;
}

/** The workspace's files of that name, whatever their folder or ending, as paths from the post. Nearest first. */
export async function lookalikes(target: string, place: Place, isWanted: (file: string) => boolean) {
  const { folder, workspace } = place;
  if (folder === undefined) return [];
  if (!byStem.has(workspace))
    byStem.set(
      workspace,
      workspace.files().then((files) => groupBy(files, stemOf)),
    );
  const typed = percentDecoded(target.replace(/[?#].*/, '')).replaceAll('\\', '/');
  const named = ((await byStem.get(workspace))?.get(stemOf(path.posix.basename(typed))) ?? []).filter(isWanted);
  const files = await withoutCopies(named, folder, place.unsaved);
  const exact = files.filter((file) => folded(file).endsWith(folded(path.normalize(`/${typed}`))));
  const paths = (exact.length > 0 ? exact : files).map((file) => relativePath(folder, file));
  const depth = (relative: string) => relative.split('/').length;
  return paths.sort((a, b) => depth(a) - depth(b)).slice(0, MOST_OFFERED);
}

/** A path as it can stand in a Markdown link or an attribute. */
export const asTarget = (relative: string) =>
  relative.replace(/[\s()<>[\]"'%#?&\\]/g, (sign) =>
    /[()']/.test(sign) ? `%${sign.charCodeAt(0).toString(16)}` : encodeURIComponent(sign),
  );

export const pointingAt = (span: Span, relative: string, fragment = ''): Fix =>
  replacing(l10n.t('Use {0}', relative), span, asTarget(relative) + fragment);

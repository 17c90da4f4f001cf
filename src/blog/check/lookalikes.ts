import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { replacing, type Fix } from '../../markdown/checks/finding';
import { percentDecoded } from '../../markdown/images/target';
import type { Span } from '../../markdown/text';
import { folded } from '../disk/spellings';
import { relativePath, type Workspace } from '../disk/workspace';
import type { Place } from '../images/find-file';

const MOST_OFFERED = 3;
const byStem = new WeakMap<Workspace, Promise<Map<string, string[]>>>();

const stemOf = (name: string) => folded(path.parse(name).name);

async function grouped(workspace: Workspace): Promise<Map<string, string[]>> {
  const groups = new Map<string, string[]>();
  for (const file of await workspace.files()) {
    const group = groups.get(stemOf(file)) ?? [];
    groups.set(stemOf(file), group);
    group.push(file);
  }
  return groups;
}

/** The workspace's files of that name, whatever their folder or ending, as paths from the post. Nearest first. */
export async function lookalikes(target: string, { folder, workspace }: Place, isWanted: (file: string) => boolean) {
  if (folder === undefined) return [];
  if (!byStem.has(workspace)) byStem.set(workspace, grouped(workspace));
  const typed = percentDecoded(target.replace(/[?#].*/, '')).replaceAll('\\', '/');
  const files = ((await byStem.get(workspace))?.get(stemOf(path.posix.basename(typed))) ?? []).filter(isWanted);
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

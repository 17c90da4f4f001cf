import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { FileMemo } from '../../disk/file-memo';
import { exists, textIn } from '../../disk/files';
import { foldersUp, relativePath } from '../../disk/paths';
import { folded } from '../../disk/spellings';
import { draftMarksInMap, type DraftMarks } from '../../markdown/front-matter/draft-marks';
import { valueAt, type Value } from '../../markdown/front-matter/keys';
import { readSettings } from '../../markdown/front-matter/yaml-values';
import { uses } from '../../markdown/site';
import { plainSource } from '../../markdown/text';
import { siteOf } from './sites';
import type { Workspace } from './workspace';

/** Where Obsidian's own plugin and Templater name their folders of templates. */
const TEMPLATE_SETTINGS = [
  ['.obsidian/templates.json', 'folder'],
  ['.obsidian/plugins/templater-obsidian/data.json', 'templates_folder'],
] as const;

const settings = new FileMemo<Value | undefined>();
const settingsIn = (file: string) => settings.of(file, async () => readSettings(plainSource(await textIn(file))));

const textAt = (map: Value | undefined, key: string) =>
  [valueAt(map, key)].find((each) => typeof each === 'string') ?? '';

/** Whether a path in a setting names the file or a folder above it. From its first `*` to its last, anything fits. */
function covers(typed: string, inside: string): boolean {
  const [start = '', ...rest] = folded(typed.replace(/^\.?\/|\/$/g, '')).split('*');
  const file = folded(inside);
  if (rest.length === 0) return start === '' || `${file}/`.startsWith(`${start}/`);
  return file.startsWith(start) && `${file}/`.includes(`${rest.at(-1) ?? ''}/`, start.length);
}

function isHiddenByJekyll(config: Value | undefined, inside: string, { isReady }: DraftMarks): boolean {
  const list = (key: string) => [valueAt(config, key) ?? []].flat();
  if (list('exclude').some((each) => typeof each === 'string' && each !== '' && covers(each, inside))) return true;
  // The longest path decides, and of two alike the later.
  const deciding = list('defaults')
    .map((each) => ({ scope: valueAt(each, 'scope'), ...draftMarksInMap(valueAt(each, 'values')) }))
    .filter(({ scope }) => /^(posts?)?$/.test(textAt(scope, 'type')) && covers(textAt(scope, 'path'), inside))
    .sort((a, b) => textAt(a.scope, 'path').length - textAt(b.scope, 'path').length)
    .findLast((each) => each.own !== undefined || each.isReady);
  return !isReady && deciding?.own !== undefined;
}

const hiddenBy = (setting: string) => l10n.t('The settings in {0} say that it is no post to show.', setting);

/** Why the writer's own tool takes a file for no post, though the file says nothing of that. */
export async function hiddenBySite(file: string, marks: DraftMarks, workspace: Workspace): Promise<string | undefined> {
  const [folder, name] = [path.dirname(file), path.basename(file)];
  const site = await siteOf(folder, name, workspace);
  for (const top of site.tools.length > 0 ? foldersUp(folder, workspace.folderOf(folder) ?? folder) : []) {
    const inside = relativePath(top, file);
    for (const [setting, key] of uses(site, 'obsidian') ? TEMPLATE_SETTINGS : []) {
      const templates = textAt(await settingsIn(path.join(top, setting)), key);
      if (/[^/]/.test(templates) && covers(templates, inside)) return hiddenBy(setting);
    }
    // Beside or below a Hugo post's index.md, any other file is that post's resource.
    const isResource = uses(site, 'hugo') && /(^|\/)content\/./.test(relativePath(workspace.folderOf(top) ?? top, top));
    if (isResource && !/^index\.[^/]*$/.test(inside) && (await exists(path.join(top, 'index.md'))))
      return l10n.t('Hugo takes it for a part of {0}, and no post.', `${path.basename(top)}/index.md`);
    for (const config of uses(site, 'jekyll', 'hexo') ? ['_config.yml', '_config.yaml'] : []) {
      if (!(await exists(path.join(top, config)))) continue;
      const post = /(?:^|\/)_posts\/(.*)/.exec(inside)?.[1];
      if (/(^|\/)_/.test(post ?? ''))
        return l10n.t('Its site does not show a file or folder whose name starts with _.');
      if (!uses(site, 'jekyll')) continue;
      if (post !== undefined && !/^\d{2,4}-\d\d?-\d\d?-/.test(name))
        return l10n.t('Jekyll does not show a post whose file name has no date.');
      if (isHiddenByJekyll(await settingsIn(path.join(top, config)), inside, marks)) return hiddenBy(config);
    }
  }
  return undefined;
}

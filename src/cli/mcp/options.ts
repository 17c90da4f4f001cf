import * as l10n from '@vscode/l10n';
import { permissionsFrom } from '../../agent/permissions';
import { ALL_TOOLS } from '../../agent/registry';
import type { Permissions } from '../../blog';
import { wrongUsage, type Options } from '../command';
import { isFolder, resolvePath } from '../paths';
import { isTooWide } from '../workspace';

/** The values that configurations for velog-mcp have. */
const isOn = (value = '') => /^(1|true|yes|on)$/i.test(value.trim());

export function permissionsOf(options: Options): Permissions {
  const given = {
    allowPublic: options.allowPublic ?? isOn(process.env.VELOG_ALLOW_PUBLIC),
    allowProfile: options.allowProfile ?? isOn(process.env.VELOG_ALLOW_PROFILE),
    readOnly: options.readOnly,
    disabledTools: options.disableTool?.flatMap((names) => names.split(',')),
    extraFolders: [],
  };
  const permissions = permissionsFrom((name) => given[name]);
  // A mistyped name would leave on the very tool that was to be withheld.
  const unknown = permissions.disabledTools.find((name) => !ALL_TOOLS.some((tool) => tool.name === name));
  if (unknown !== undefined) throw wrongUsage(l10n.t('There is no tool "{0}" to withhold.', unknown));
  return permissions;
}

/** Any folder can be named, but a desktop app starts its servers in the home folder or a root by accident. */
export async function foldersFrom(options: Options): Promise<string[]> {
  // A client with no project open fills its variable for one with nothing.
  const named = (options.folder ?? []).filter((folder) => folder.trim() !== '').map(resolvePath);
  for (const folder of named) {
    if (!(await isFolder(folder))) throw wrongUsage(l10n.t('There is no folder at {0}.', folder));
  }
  return options.folder ? named : [process.cwd()].filter((folder) => !isTooWide(folder));
}

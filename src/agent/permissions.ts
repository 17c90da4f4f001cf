import type { Permissions } from '../blog';

// This file is loaded at activation, so it imports nothing but types.
const texts = (value: unknown) =>
  [value].flat().flatMap((item) => (typeof item === 'string' && item.trim() !== '' ? [item.trim()] : []));

/** Only `true` is on. A tool can be named as VS Code shows it. */
export const permissionsFrom = (setting: (name: keyof Permissions) => unknown): Permissions => ({
  allowPublic: setting('allowPublic') === true,
  allowProfile: setting('allowProfile') === true,
  readOnly: setting('readOnly') === true,
  disabledTools: texts(setting('disabledTools')).map((name) => name.toLowerCase().replace(/^(mcp_)?velog_/, '')),
  extraFolders: texts(setting('extraFolders')),
});

/** The settings that now allow something which they did not before. */
export function widened(before: Permissions, after: Permissions): (keyof Permissions)[] {
  const isWider: Record<keyof Permissions, boolean> = {
    allowPublic: after.allowPublic && !before.allowPublic,
    allowProfile: after.allowProfile && !before.allowProfile,
    readOnly: before.readOnly && !after.readOnly,
    disabledTools: before.disabledTools.some((name) => !after.disabledTools.includes(name)),
    extraFolders: after.extraFolders.some((folder) => !before.extraFolders.includes(folder)),
  };
  return (Object.keys(isWider) as (keyof Permissions)[]).filter((name) => isWider[name]);
}

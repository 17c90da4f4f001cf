import * as l10n from '@vscode/l10n';
import type { HostNames } from '../blog';
import { PROGRAM } from './command';

const OPTIONS = {
  allowPublic: '--allow-public',
  allowProfile: '--allow-profile',
  readOnly: '--read-only',
  disabledTools: '--disable-tool',
  extraFolders: '--folder',
};

export const terminalNames: HostNames = {
  signIn: () => `"${PROGRAM} login"`,
  save: () => `"${PROGRAM} save"`,
  restore: () => `"${PROGRAM} restore"`,
  check: () => `"${PROGRAM} doctor"`,
  proxy: 'HTTPS_PROXY',
  warnings: () => l10n.t('"velog-writer check" lists them.'),
  noFolder: () =>
    l10n.t('The server has no workspace. Add --folder and the folder of your posts after "velog-writer mcp".'),
  setting: (name) => OPTIONS[name],
};

import * as l10n from '@vscode/l10n';
import type { Permissions } from './host';

/** What messages call the commands and switches of the program that they are shown in. */
export interface HostNames {
  signIn(): string;
  save(): string;
  restore(): string;
  check(): string;
  /** Where a proxy is set. */
  proxy: string;
  /** Where the checks' warnings can be read. */
  warnings(): string;
  noFolder(): string;
  setting(name: keyof Permissions): string;
}

/** Like the language, they are set once for the whole process. These are the extension's. */
export const hostNames: HostNames = {
  signIn: () => l10n.t('"Velog: Sign In"'),
  save: () => l10n.t('"Velog: Save as Draft"'),
  restore: () => l10n.t('"Velog: Restore Earlier Version…"'),
  check: () => l10n.t('"Velog: Check Connection"'),
  proxy: 'http.proxy',
  warnings: () => l10n.t('Preview Post underlines them.'),
  noFolder: () => l10n.t('Open a folder first. An agent can use files only inside one.'),
  setting: (name) => `velog.agent.${name}`,
};

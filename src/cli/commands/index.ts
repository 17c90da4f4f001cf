import * as l10n from '@vscode/l10n';
import type { Command, Option } from '../command';
import { login, logout, whoami } from './account';
import { backup, verify } from './backup';
import { check } from './check';
import { completionFor } from './completion';
import { diff } from './diff';
import { doctor } from './doctor';
import { mcp } from './mcp';
import { newPost } from './new';
import { pull } from './pull';
import { render } from './render';
import { restore } from './restore';
import { publish, save, unpublish } from './save';
import { stats } from './stats';
import { status } from './status';

export const COMMON_OPTIONS: Option[] = [
  { flags: '--json', description: () => l10n.t('Print the result, or the failure, as one JSON value') },
  { flags: '--verbose', description: () => l10n.t('List each request to Velog') },
];

const completion = completionFor(() => GROUPS.flatMap(({ commands }) => commands), COMMON_OPTIONS);

export const GROUPS: { title: () => string; commands: Command[] }[] = [
  { title: () => l10n.t('Account:'), commands: [login, logout, whoami, doctor] },
  {
    title: () => l10n.t('Files:'),
    commands: [newPost, check, status, diff, save, publish, unpublish, pull, restore, render],
  },
  { title: () => l10n.t('Blog:'), commands: [backup, verify, stats] },
  { title: () => l10n.t('Agents and shells:'), commands: [mcp, completion] },
];

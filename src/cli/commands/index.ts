import * as l10n from '@vscode/l10n';
import type { Command, Option } from '../command';
import { login, logout, whoami } from './account';
import { backup, verify } from './backup';
import { replace, resume, retag, undo } from './change';
import { check } from './check';
import { checkBlog } from './check-blog';
import { comments } from './comments';
import { completionFor } from './completion';
import { diff } from './diff';
import { doctor } from './doctor';
import { grep } from './grep';
import { mcp } from './mcp';
import { newPost } from './new';
import { pull } from './pull';
import { render } from './render';
import { restore } from './restore';
import { publish, save, unpublish } from './save';
import { series } from './series';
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
  { title: () => l10n.t('Blog:'), commands: [grep, comments, stats, checkBlog, backup, verify] },
  { title: () => l10n.t('Many posts at once:'), commands: [retag, replace, series, undo, resume] },
  { title: () => l10n.t('Agents and shells:'), commands: [mcp, completion] },
];

import * as l10n from '@vscode/l10n';
import { isInDotFolder } from '../../disk/paths';
import { hostNames } from '../model/host-names';
import { Problem } from '../model/problem';
import { choose, type Caller, type QuestionToAsk } from '../model/question';
import type { Workspace } from './workspace';

/** Who is at work, and in which folders. */
export interface Scope {
  caller: Caller;
  workspace: Workspace;
  /** The text of files with unsaved edits, by path. */
  unsaved: ReadonlyMap<string, string>;
}

/** What to ask a person about a path that is out of bounds. Nothing, if they have agreed to it already. */
type QuestionFor = (real: string, isHidden: boolean) => QuestionToAsk | undefined;

/**
 * The one rule for paths: inside the workspace once links are followed, and in no dot-folder. Elsewhere an agent is
 * refused. A command cannot tell who ran it, so a person is asked.
 */
export async function confine(
  { workspace, caller }: { workspace: Workspace; caller?: Caller },
  file: string,
  kind: 'file' | 'folder',
  questionFor?: QuestionFor,
) {
  const place = await workspace.locateNew(file);
  const { real, inside } = place;
  const isHidden = inside !== undefined && isInDotFolder(kind === 'folder' ? `${inside}/` : inside);
  if (inside !== undefined && !isHidden) return place;
  if (!caller || caller.isAgent || !questionFor) throw outOfBounds(workspace.label(file));
  const question = questionFor(real, isHidden);
  if (question) await choose(caller, question);
  return place;
}

/** For pictures, which may lie in a dot-folder. */
export const isWithinReach = (file: string, workspace: Workspace) =>
  workspace.locate(file).then(
    ({ inside }) => inside !== undefined,
    () => false,
  );

export const outOfBounds = (label: string) =>
  new Problem('agent.path', {
    what: l10n.t(
      '"{0}" is out of an agent\'s reach. It can use files inside the workspace and {1}, and no post in a dot-folder.',
      label,
      hostNames.setting('extraFolders'),
    ),
  });

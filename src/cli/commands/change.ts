import * as l10n from '@vscode/l10n';
import { Problem, type Plan } from '../../blog';
import { withCaller } from '../caller';
import { WRITING_OPTIONS, type Command, type Invocation } from '../command';
import { openSignedIn, type Opened } from '../open-blog';
import { changePosts, CHOOSING_OPTIONS, runPlan } from '../plans';
import { workspaceAround } from '../workspace';

const howItGoes = () =>
  l10n.t('It takes drafts too, shows every change, and asks once. The files of those posts in this workspace follow.');

export const retag: Command = {
  name: 'retag',
  args: '<from> <to>',
  summary: () => l10n.t('Rename a tag in every post, or merge it into another'),
  details: howItGoes,
  options: [...CHOOSING_OPTIONS, ...WRITING_OPTIONS],
  examples: ['js JavaScript', 'js JavaScript --dry-run'],
  run(invocation) {
    const [from = '', to = ''] = invocation.args;
    return changePosts(invocation, { kind: 'rename-tag', from, to });
  },
};

export const replace: Command = {
  name: 'replace',
  args: '<from> <to>',
  summary: () => l10n.t('Replace a text in every post, letter for letter'),
  details: howItGoes,
  options: [...CHOOSING_OPTIONS, ...WRITING_OPTIONS],
  examples: ['old.example.com new.example.com', '"Java 17" "Java 21" --tag spring'],
  run(invocation) {
    const [from = '', to = ''] = invocation.args;
    return changePosts(invocation, { kind: 'replace', from, to });
  },
};

/** The plan that is named, or else `usual`. Its files are looked for where it was made. */
async function openPlan(invocation: Invocation, opened: Opened, usual: () => Promise<Plan>): Promise<Plan> {
  const [id] = invocation.args;
  const plan = await (id === undefined
    ? usual()
    : withCaller(invocation, [], async (caller) => (await opened.blog.readPlan({ id, caller })).plan));
  opened.workIn(plan.folder ?? workspaceAround(process.cwd()));
  return plan;
}

export const undo: Command = {
  name: 'undo',
  args: '[plan]',
  summary: () => l10n.t('Take back the last change to many posts'),
  details: () =>
    l10n.t('A post that has changed since stays as it is. Undo cannot remove a post or an uploaded image.'),
  options: WRITING_OPTIONS,
  examples: ['', '--dry-run'],
  async run(invocation) {
    const opened = await openSignedIn(invocation);
    const { id } = await openPlan(invocation, opened, () => opened.blog.lastChange());
    return runPlan(invocation, opened, (caller) => opened.blog.planUndo({ id, caller }));
  },
};

export const resume: Command = {
  name: 'resume',
  args: '[plan]',
  summary: () => l10n.t('Go on with a change to many posts that was interrupted'),
  details: () => l10n.t("With the id of a plan it applies that one, such as an agent's."),
  options: WRITING_OPTIONS,
  examples: [''],
  async run(invocation) {
    const opened = await openSignedIn(invocation);
    const plan = await openPlan(invocation, opened, async () => {
      const [latest] = await opened.blog.unfinishedPlans();
      if (latest) return latest;
      throw new Problem('plan.missing', { what: l10n.t('No change to many posts is unfinished.') });
    });
    return runPlan(invocation, opened, () => Promise.resolve(plan), true);
  },
};

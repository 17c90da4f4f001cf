import * as l10n from '@vscode/l10n';
import {
  countsOfPlan,
  describePlan,
  headlineOfPlan,
  isOpen,
  nameOfItem,
  type Applied,
  type Blog,
  type Caller,
  type EditRequest,
  type Plan,
  type PlanItem,
  type Where,
} from '../blog';
import { postNamed } from '../velog/addresses';
import { withCaller } from './caller';
import { EXIT, wrongUsage, type Invocation, type Option, type Outcome } from './command';
import { finish } from './dry-run';
import { failureJson, showFailure } from './failure';
import { openSignedIn, type Opened } from './open-blog';
import { diffOf } from './review';
import { commandLine } from './terminal/command-line';
import { coloredDiff } from './terminal/diff';
import { styled, type Terminal } from './terminal/terminal';
import { workspaceAround } from './workspace';

export const CHOOSING_OPTIONS: Option[] = [
  { flags: '--tag <tag>', description: () => l10n.t('Only posts with this tag') },
  { flags: '--contains <text>', description: () => l10n.t('Only posts with this text') },
  { flags: '--in-series <name>', description: () => l10n.t('Only posts in this series') },
  {
    flags: '--post <id>',
    description: () => l10n.t('Only this post, by id or address. It can be repeated'),
    isRepeatable: true,
  },
  { flags: '--except <id>', description: () => l10n.t('Not this post. It can be repeated'), isRepeatable: true },
];

async function whereOf({ options, signal }: Invocation, blog: Blog): Promise<Where> {
  const idsOf = async (given: readonly string[]) => {
    const ids: string[] = [];
    for (const typed of given) {
      const name = postNamed(typed);
      if (!name) throw wrongUsage(l10n.t('"{0}" is neither the id of a post nor its address on velog.io.', typed));
      ids.push(await blog.reader(signal).postId(name));
    }
    return ids;
  };
  const { tag, contains, inSeries: series, post, except } = options;
  return { tag, contains, series, ids: post && (await idsOf(post)), exceptIds: except && (await idsOf(except)) };
}

/** The command again, for a person to run in a terminal. */
export const againOf = ({ typed }: Invocation) => typed.filter((word) => !/^(--json|--yes|-y)$/.test(word));

/** Plans one change to many posts, and applies it. The files of the working directory's workspace follow. */
export async function changePosts(invocation: Invocation, edit: EditRequest): Promise<Outcome> {
  const opened = await openSignedIn(invocation);
  opened.workIn(workspaceAround(process.cwd()));
  const where = await whereOf(invocation, opened.blog);
  return runPlan(invocation, opened, (caller) => opened.blog.planEdits({ edit, where, caller }));
}

/** With `isKept`, a plan that is not applied now can be later. */
export function runPlan(
  invocation: Invocation,
  { blog }: Opened,
  make: (caller: Caller) => Promise<Plan>,
  isKept = false,
) {
  const { terminal, options } = invocation;
  return withCaller(invocation, againOf(invocation), async (caller): Promise<Outcome> => {
    const { id } = await make(caller);
    try {
      if (options.dryRun) return finish(invocation, { json: await showDryRun(terminal, blog, id, caller) });
      return finish(invocation, showApplied(terminal, await blog.applyPlan({ id, caller })));
    } finally {
      if (!isKept) await blog.discardPlan({ id });
    }
  });
}

const itemJson = ({ id, url, visibility, title, reason, warnings = [] }: PlanItem) => ({
  ...{ id: id ?? null, url: url ?? null, visibility: visibility ?? null },
  ...{ title, reason: reason ?? null, warnings },
});

const skippedOf = (items: readonly PlanItem[]) => items.filter(({ status }) => status === 'skipped');

async function showDryRun(terminal: Terminal, blog: Blog, id: string, caller: Caller) {
  const { plan, items, review } = await blog.readPlan({ id, caller });
  const [byKey, posts] = [new Map(items.map((item) => [item.key, item])), [] as object[]];
  for (const post of review.posts) {
    const [diff, item] = [await diffOf(post), byKey.get(post.key)];
    for (const line of coloredDiff(diff)) terminal.print(line);
    if (item && terminal.isJson) posts.push({ ...itemJson(item), diff });
  }
  terminal.print(styled('cyan', '→ '), styled('bold', plan.title), `\n${describePlan(plan, items)}`);
  return { posts, public: countsOfPlan(items).public, skipped: skippedOf(items).map(itemJson), notes: plan.notes };
}

export function sayHowToGoOn(terminal: Terminal, { plan, items }: Applied): void {
  const say = (text: string) => terminal.say(styled('dim', `  ${text}`));
  if (plan.begunAt === undefined) return;
  if (items.some(isOpen)) say(l10n.t('To go on, run: {0}', commandLine(['resume'])));
  else if (plan.kind !== 'undo') say(l10n.t('To take it back, run: {0}', commandLine(['undo'])));
}

function showApplied(terminal: Terminal, applied: Applied): Outcome {
  const { plan, items, stoppedBy, warnings } = applied;
  const [changed, skipped, left] = [items.filter(({ isChanged }) => isChanged), skippedOf(items), items.filter(isOpen)];
  for (const item of changed) {
    terminal.print(styled('green', '✓ '), nameOfItem(item), styled('dim', `  ${item.url ?? ''}`));
    for (const text of item.warnings ?? []) terminal.warn(`${nameOfItem(item)}: ${text}`);
  }
  for (const item of skipped) terminal.say(styled('yellow', '- '), `${nameOfItem(item)}: ${item.reason ?? ''}`);
  for (const text of warnings) terminal.warn(text);
  if (stoppedBy) showFailure(terminal, stoppedBy);
  terminal.print(styled('bold', headlineOfPlan(applied)));
  for (const note of plan.notes) terminal.say(styled('dim', `  ${note}`));
  sayHowToGoOn(terminal, applied);
  const lists = { changed: changed.map(itemJson), skipped: skipped.map(itemJson), left: left.map(itemJson) };
  const isWhole = left.length === 0 && skipped.every(({ isLeftOut }) => isLeftOut);
  return {
    json: {
      plan_id: plan.begunAt === undefined ? null : plan.id,
      ...lists,
      notes: [...plan.notes, ...warnings],
      ...(stoppedBy && { error: failureJson(stoppedBy) }),
    },
    exitCode: isWhole ? EXIT.done : EXIT.failed,
  };
}

import * as l10n from '@vscode/l10n';
import pMap from 'p-map';
import * as z from 'zod';
import { countsOfPlan, isOpen, Problem, type Applied, type EditRequest, type PlanItem, type Review } from '../../blog';
import { clipped, listsPage, mostThatFits } from '../result-size';
import { defineTool, type ToolContext } from '../tool';
import { offset, postName } from './arguments';

const planId = z.string().max(64);
const pair = z.strictObject({ from: z.string(), to: z.string() }).optional();
/** More than fit into one result. */
const MOST_SHOWN = 50;

const itemJson = ({ id, url, visibility, willBe, title, file, reason, warnings }: PlanItem) => ({
  ...{ id, url, visibility: visibility ?? willBe, title: clipped(title, 100), path: file?.label },
  ...{ reason, warnings: warnings?.length ? warnings.map((text) => clipped(text, 300)) : undefined },
});

/** The first line that differs, from a little before the place. */
async function firstChange(post: Review['posts'][number] | undefined) {
  const { before, after } = (await post?.texts()) ?? {};
  if (!before || !after || before === after) return undefined;
  let at = 0;
  while (before[at] === after[at]) at++;
  const from = Math.max(before.lastIndexOf('\n', at - 1) + 1, at - 30);
  const part = (text: string) => clipped(text.slice(from, from + 200).replace(/\n[^]*|^\p{Cs}/gu, ''), 90);
  return { before: part(before), after: part(after) };
}

async function showPlan(id: string, from: number, { blog, caller }: ToolContext) {
  const { plan, items, review, refusal } = await blog.readPlan({ id, caller });
  const [counts, reviewed] = [countsOfPlan(items), new Map(review.posts.map((post) => [post.key, post]))];
  const posts = [];
  for (const [index, item] of items.filter(({ isChange, status }) => isChange && status !== 'skipped').entries()) {
    const isShown = index >= from && index < from + MOST_SHOWN;
    const action = item.status === 'done' ? 'done' : item.id === undefined ? 'create' : 'update';
    const becomes = item.visibility && item.willBe !== item.visibility ? item.willBe : undefined;
    posts.push({ ...itemJson(item), action, becomes, ...(isShown && (await firstChange(reviewed.get(item.key)))) });
  }
  const skipped = items.filter(({ status }) => status === 'skipped').map(itemJson);
  const head = {
    ...{ plan_id: plan.id, summary: plan.title, posts_total: posts.length, public_total: counts.public },
    ...{ skipped_total: skipped.length, uploads: counts.uploads || undefined, minutes: counts.minutes || undefined },
    notes: plan.notes.length > 0 ? plan.notes : undefined,
    can_apply: !refusal,
    next: refusal
      ? `${refusal.wording.what} Leave out what is not allowed, or ask the person to make the change.`
      : items.some(isOpen)
        ? 'Nothing was sent. apply_plan asks the person. For the next page, pass plan_id with offset.'
        : 'There is nothing to apply.',
  };
  return listsPage(head, { posts, skipped }, from);
}

const planChanges = defineTool({
  name: 'plan_changes',
  title: () => l10n.t('Plan a change to many posts'),
  effect: 'read',
  description:
    'Plan one change to many of your posts, drafts too. Sends nothing: pass its plan_id to apply_plan. Give one of rename_tag (also merges), replace (literal, in bodies), series_id, series_name, fix, or paths.',
  input: {
    where: z
      .strictObject({
        ids: z.array(postName).max(10_000),
        tag: z.string(),
        contains: z.string(),
        series: z.string().describe('Id or name.'),
        visibility: z.array(z.enum(['draft', 'private', 'public'])),
      })
      .partial()
      .optional()
      .describe('All must hold. Default: every post.'),
    rename_tag: pair,
    replace: pair,
    series_id: z.string().optional(),
    series_name: z.string().optional(),
    fix: z.array(z.string()).optional().describe('Ids of findings from check_blog; [] for all.'),
    paths: z.array(z.string()).min(1).optional().describe('Files or folders to save.'),
    publish: z.boolean().optional().describe('With paths. Privately by default.'),
    plan_id: planId.optional().describe('Alone: shows that plan.'),
    offset,
  },
  isPrivate: 'With publish: false makes them public.',
  async run({ where, paths, publish, is_private = true, plan_id, offset, ...args }, context) {
    const { blog, reader, caller } = context;
    const edits = [
      args.rename_tag && { kind: 'rename-tag', ...args.rename_tag },
      args.replace && { kind: 'replace', ...args.replace },
      args.series_id && { kind: 'series', series: args.series_id },
      args.series_name && { kind: 'series', series: args.series_name, mayCreate: true },
      args.fix && { kind: 'fix', ids: args.fix.length > 0 ? args.fix : undefined },
    ] satisfies (EditRequest | '' | undefined)[];
    const [edit, ...more] = edits.filter((each) => !!each);
    const isMixed = (paths ? where : publish) !== undefined;
    if (plan_id) return showPlan(plan_id, offset, context);
    if (more.length > 0 || !edit === !paths || isMixed) {
      const what = 'Give exactly one of rename_tag, replace, series_id, series_name, fix and paths.';
      throw new Problem('arguments', { what, next: 'publish goes only with paths, and where only with the others.' });
    }
    blog.account();
    if (edit) {
      const ids = where?.ids && (await pMap(where.ids, (name) => reader.postId(name), { concurrency: 4 }));
      return showPlan((await blog.planEdits({ edit, where: { ...where, ids }, caller })).id, offset, context);
    }
    const privacy = is_private ? ('private' as const) : ('as-it-is' as const);
    const files = (await blog.filesForAgent({ paths: paths ?? [], caller })).map((file) => ({ ...file, privacy }));
    return showPlan((await blog.planFiles({ files, publishes: publish, caller })).plan.id, offset, context);
  },
});

async function apply(id: string, planId: string, { blog, caller }: ToolContext) {
  const applied = await blog.applyPlan({ id, caller });
  // What was done by then is in the plan, and the same call goes on with it.
  caller.signal.throwIfAborted();
  return resultOf(applied, planId);
}

function resultOf({ plan, items, stoppedBy, warnings }: Applied, planId: string) {
  const lists = {
    changed: items
      .filter(({ isChanged }) => isChanged)
      .sort((a, b) => (b.warnings?.length ?? 0) - (a.warnings?.length ?? 0)),
    skipped: items.filter(({ status }) => status === 'skipped'),
    left: items.filter(isOpen),
  };
  const head = {
    ...{ plan_id: planId, complete: lists.left.length === 0, stopped_because: stoppedBy?.message },
    ...Object.fromEntries(Object.entries(lists).map(([name, list]) => [`${name}_total`, list.length])),
    warnings: warnings.length > 0 ? warnings : undefined,
    notes: plan.undoes && plan.notes,
    next: lists.left.length > 0 ? 'The same call goes on with the posts that are left.' : undefined,
  };
  return mostThatFits(items.length, (count) => ({
    ...head,
    ...Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, list.slice(0, count).map(itemJson)])),
  }));
}

const applyPlan = defineTool({
  name: 'apply_plan',
  title: () => l10n.t('Apply a plan'),
  effect: 'change',
  description:
    'Apply a plan, or go on with one, after one dialog. A post that changed since is skipped. Public posts need allowPublic.',
  input: { plan_id: planId },
  run: ({ plan_id }, context) => apply(plan_id, plan_id, context),
});

const undoPlan = defineTool({
  name: 'undo_plan',
  title: () => l10n.t('Undo a plan'),
  effect: 'change',
  description: 'Revert an applied plan after one dialog, except posts that changed since. Removes no post or upload.',
  input: { plan_id: planId },
  async run({ plan_id }, context) {
    const undo = await context.blog.planUndo({ id: plan_id, caller: context.caller });
    return apply(undo.id, plan_id, context);
  },
});

export const planTools = [planChanges, applyPlan, undoPlan];

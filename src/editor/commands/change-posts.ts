import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { Problem, SEARCH_FRESH_MS, type EditRequest, type Where } from '../../blog';
import { groupBy } from '../../group-by';
import { plainLabel } from '../posts/items';
import { VISIBILITY_ICONS, visibilityName } from '../posts/wording';
import { inert } from '../ui/notify';
import { withCaller } from '../ui/with-caller';
import type { Context } from './context';
import { resumeChange, runPlan } from './run-plan';

type Item<Value> = vscode.QuickPickItem & { value: Value };

const title = () => l10n.t('Change Many Posts');

const pick = async <Value>(placeHolder: string, items: Item<Value>[]) =>
  (await vscode.window.showQuickPick(items, { title: title(), placeHolder, ignoreFocusOut: true }))?.value;

const type = (prompt: string, { mayBeEmpty = false } = {}) =>
  vscode.window.showInputBox({
    ...{ title: title(), prompt, ignoreFocusOut: true },
    validateInput: (text) => (text === '' && !mayBeEmpty ? l10n.t('Type something first.') : undefined),
  });

/** Asks what to change and in which posts, and makes a plan of that. */
export async function changePosts(context: Context): Promise<void> {
  const { blog } = context;
  await blog.loadSignIn();
  const unfinished = (await blog.unfinishedPlans()).map(({ id, title }) => ({
    ...{
      label: `$(debug-continue) ${l10n.t('Go on with: {0}', plainLabel(title))}`,
      description: l10n.t('interrupted'),
    },
    value: { id },
  }));
  const what = await pick<{ id: string } | typeof askTag>(l10n.t('You see every change before anything is sent.'), [
    ...unfinished,
    { label: `$(tag) ${l10n.t('Rename or merge a tag')}`, value: askTag },
    { label: `$(replace-all) ${l10n.t('Replace text')}`, value: askReplacement },
    { label: `$(book) ${l10n.t('Move posts into a series')}`, value: askSeries },
  ]);
  if (!what) return;
  if ('id' in what) return resumeChange(context, what.id);
  await withCaller(context, async ({ signal, report }) => {
    await Promise.all([blog.posts.load(), blog.posts.loadAll(blog.reader(signal), SEARCH_FRESH_MS, report)]);
  });
  const edit = await what(context);
  // The review lists the posts of a tag, and any can be left out there.
  const where = edit && (edit.kind === 'rename-tag' ? {} : await askWhere(context, edit.kind === 'replace'));
  if (edit && where) await runPlan(context, (caller) => blog.planEdits({ edit, where, caller }));
}

const countText = (count: number) => l10n.t('Posts: {0}', count);

function pickTag({ blog }: Context, placeHolder: string) {
  const tags = [...groupBy(blog.posts.posts(), ({ tags }) => tags)].sort((a, b) => b[1].length - a[1].length);
  if (tags.length === 0) throw new Problem('plan.invalid', { what: l10n.t('None of your posts has a tag.') });
  return pick(
    placeHolder,
    tags.map(([tag, posts]) => ({ label: plainLabel(tag), description: countText(posts.length), value: tag })),
  );
}

const seriesItems = ({ blog }: Context) => {
  const members = groupBy(blog.posts.posts(), ({ seriesId }) => seriesId ?? []);
  return blog.posts.series.map(({ id, name }) => ({
    label: plainLabel(name),
    description: countText(members.get(id)?.length ?? 0),
    value: id,
  }));
};

async function askTag(context: Context): Promise<EditRequest | undefined> {
  const from = await pickTag(context, l10n.t('Which tag?'));
  const to =
    from &&
    (await type(l10n.t('The new name of "{0}". The name of another tag merges the two.', inert(plainLabel(from)))));
  return from && to ? { kind: 'rename-tag', from, to } : undefined;
}

async function askReplacement(): Promise<EditRequest | undefined> {
  const from = await type(l10n.t('The text to replace, letter for letter'));
  const to = from && (await type(l10n.t('The text to put in its place'), { mayBeEmpty: true }));
  return from && to !== undefined ? { kind: 'replace', from, to } : undefined;
}

async function askSeries(context: Context): Promise<EditRequest | undefined> {
  const id = await pick(l10n.t('Into which series?'), [
    ...seriesItems(context),
    { label: `$(add) ${l10n.t('New Series…')}`, value: '' },
  ]);
  const series = id === '' ? await type(l10n.t('The name of the series')) : id;
  return series ? { kind: 'series', series, mayCreate: id === '' } : undefined;
}

async function askWhere(context: Context, offersAll: boolean): Promise<Where | undefined> {
  const by =
    (key: 'tag' | 'contains' | 'series', ask: () => Thenable<string | undefined>) =>
    async (): Promise<Where | undefined> => {
      const value = await ask();
      return value ? { [key]: value } : undefined;
    };
  const which = l10n.t('Which posts? Drafts are included.');
  const ask = await pick<() => Promise<Where | undefined>>(which, [
    ...(offersAll ? [{ label: l10n.t('All posts'), value: () => Promise.resolve({}) }] : []),
    { label: l10n.t('Posts with a tag…'), value: by('tag', () => pickTag(context, l10n.t('Which tag?'))) },
    { label: l10n.t('Posts with a text…'), value: by('contains', () => type(l10n.t('The text to look for'))) },
    ...(context.blog.posts.series.length > 0
      ? [
          {
            label: l10n.t('Posts in a series…'),
            value: by('series', () => pick(l10n.t('Which series?'), seriesItems(context))),
          },
        ]
      : []),
    { label: l10n.t('Choose by hand…'), value: () => pickByHand(context, which) },
  ]);
  return ask?.();
}

async function pickByHand({ blog }: Context, placeHolder: string): Promise<Where | undefined> {
  const items = blog.posts.posts().map(({ id, title, tags, visibility }) => ({
    ...{ id, label: plainLabel(title), iconPath: new vscode.ThemeIcon(VISIBILITY_ICONS[visibility]) },
    description: plainLabel([visibilityName(visibility), ...tags.map((tag) => `#${tag}`)].join(' ')),
  }));
  const options = {
    title: title(),
    placeHolder,
    canPickMany: true,
    ignoreFocusOut: true,
    matchOnDescription: true,
  } as const;
  const picked = await vscode.window.showQuickPick(items, options);
  return picked?.length ? { ids: picked.map(({ id }) => id) } : undefined;
}

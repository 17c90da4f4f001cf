import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { brief, postIdsOf, Problem, visibilityOf, type Blog, type SeriesPosts } from '../../blog';
import { isUuid } from '../../velog/addresses';
import { plainLabel, type PostNode } from '../posts/items';
import { VISIBILITY_ICONS, visibilityName } from '../posts/wording';
import { notify } from '../ui/notify';
import { quietly, withCaller } from '../ui/with-caller';
import type { Context } from './context';
import { runPlan } from './run-plan';

type Draft = Pick<SeriesPosts, 'name' | 'posts'>;

const moved = <Item>(items: readonly Item[], item: Item, to: number) =>
  items.filter((each) => each !== item).toSpliced(to, 0, item);

export async function editSeries(context: Context, target?: unknown): Promise<void> {
  const { blog } = context;
  await blog.loadSignIn();
  const given = typeof target === 'object' && target !== null && 'id' in target ? String(target.id) : '';
  const id = isUuid(given) ? given : await pickSeries(context);
  if (!id) return;
  const series = await quietly(context, (caller) => blog.readSeries({ id, caller }));
  for (let draft = await arrange(series); draft; draft = await arrange(draft)) {
    const postIds = draft.posts.map((post) => post.id);
    try {
      await store(context, { id, name: draft.name, postIds, basedOn: postIdsOf(series) }, series.name);
      return;
    } catch (error) {
      // A name that is refused must not cost the new order.
      if (!(error instanceof Problem && error.code.startsWith('series.name'))) throw error;
      notify('warning', error.wording.what);
    }
  }
}

/** A name that was not touched is not sent as a wish, so that it undoes no rename made meanwhile. */
async function store(
  context: Context,
  { name, ...edit }: Omit<Parameters<Blog['editSeries']>[0], 'caller'>,
  nameBefore?: string,
) {
  const { isChanged, after, warnings } = await withCaller(context, (caller) =>
    context.blog.editSeries({ ...edit, name: name === nameBefore ? undefined : name, caller }),
  );
  notify(
    'info',
    isChanged ? l10n.t('Changed the series "{0}".', brief(after.name)) : l10n.t('The series is unchanged.'),
  );
  if (warnings.length > 0) notify('warning', brief(warnings.join(' '), 600));
}

async function pickSeries(context: Context): Promise<string | undefined> {
  const { blog } = context;
  const { series } = await quietly(context, ({ signal }) => blog.reader(signal).series(blog.account().username));
  if (series.length === 0) throw new Problem('series.missing', { what: l10n.t('You have no series yet.') });
  const items = series.map(({ id, name, posts_count }) => ({
    id,
    label: plainLabel(name),
    description: l10n.t('Posts: {0}', posts_count),
  }));
  return (
    await vscode.window.showQuickPick(items, { title: l10n.t('Edit Series'), placeHolder: l10n.t('Which series?') })
  )?.id;
}

/** Lets the person rename and move until they save. */
async function arrange(series: Draft): Promise<Draft | undefined> {
  const draft = { name: series.name, posts: series.posts };
  const title = l10n.t('Edit Series');
  for (;;) {
    const action = await showDraft(draft);
    if (action === undefined || action === 'save') return action && draft;
    if (action === 'rename') {
      const prompt = l10n.t('The name of the series');
      draft.name =
        (await vscode.window.showInputBox({ title, prompt, value: draft.name, ignoreFocusOut: true })) ?? draft.name;
      continue;
    }
    const [{ length }, wanted] = [draft.posts, l10n.t('Its new place, from 1 to {0}', draft.posts.length)];
    const validateInput = (text: string) =>
      /^\s*\d+\s*$/.test(text) && Number(text) >= 1 && Number(text) <= length ? undefined : wanted;
    const value = String(draft.posts.indexOf(action) + 1);
    const place = await vscode.window.showInputBox({
      title: plainLabel(action.title),
      prompt: wanted,
      value,
      validateInput,
      ignoreFocusOut: true,
    });
    if (place) draft.posts = moved(draft.posts, action, Number(place) - 1);
  }
}

type Action = 'save' | 'rename' | Draft['posts'][number];

function showDraft(draft: Draft): Promise<Action | undefined> {
  const button = (icon: string, tooltip: string) => ({ iconPath: new vscode.ThemeIcon(icon), tooltip });
  const [up, down] = [button('arrow-up', l10n.t('Move Up')), button('arrow-down', l10n.t('Move Down'))];
  const list = Object.assign(vscode.window.createQuickPick<vscode.QuickPickItem & { action?: Action }>(), {
    title: plainLabel(draft.name),
    placeholder: l10n.t('Move a post with its arrows, or choose it to type its place.'),
    ...{ ignoreFocusOut: true, keepScrollPosition: true },
  });
  const draw = (active?: Action) => {
    list.items = [
      { label: `$(check) ${l10n.t('Save…')}`, action: 'save' },
      { label: `$(edit) ${l10n.t('Rename…')}`, action: 'rename' },
      { label: '', kind: vscode.QuickPickItemKind.Separator },
      ...draft.posts.map((post, index) => ({
        ...{ label: `${index + 1}. ${plainLabel(post.title)}`, action: post, buttons: [up, down] },
        iconPath: new vscode.ThemeIcon(VISIBILITY_ICONS[visibilityOf(post)]),
        description: visibilityName(visibilityOf(post)),
      })),
    ];
    if (active) list.activeItems = list.items.filter(({ action }) => action === active);
  };
  return new Promise<Action | undefined>((resolve) => {
    list.onDidTriggerItemButton(({ item: { action }, button }) => {
      if (typeof action !== 'object') return;
      draft.posts = moved(draft.posts, action, Math.max(0, draft.posts.indexOf(action) + (button === up ? -1 : 1)));
      draw(action);
    });
    list.onDidAccept(() => resolve(list.activeItems[0]?.action));
    list.onDidHide(() => resolve(undefined));
    draw();
    list.show();
  }).finally(() => list.dispose());
}

/** A post that is dropped in its own series takes the place that it is dropped on. In another series it joins that. */
export async function dropPost(
  context: Context,
  { postId }: PostNode & { kind: 'post' },
  target: PostNode,
): Promise<void> {
  const { blog } = context;
  const id = target.kind === 'series' ? target.id : 'under' in target ? target.under : '';
  if (!isUuid(id)) return;
  if (blog.posts.get(postId)?.seriesId !== id) {
    await runPlan(context, (caller) =>
      blog.planEdits({ edit: { kind: 'series', series: id }, where: { ids: [postId] }, caller }),
    );
    return;
  }
  await blog.posts.loadSeries(id);
  const basedOn = blog.posts.inSeries(id).map((post) => post.id);
  const place = target.kind === 'post' ? basedOn.indexOf(target.postId) : 0;
  if (place !== basedOn.indexOf(postId)) await store(context, { id, postIds: moved(basedOn, postId, place), basedOn });
}

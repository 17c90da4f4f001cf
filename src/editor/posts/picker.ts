import { setTimeout } from 'node:timers/promises';
import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { needsSignIn, searchBlog, searchTitles, type Hit } from '../../blog';
import type { Context } from '../commands/context';
import { messageOf } from '../ui/report-failure';
import { plainLabel } from './items';
import { VISIBILITY_ICONS, visibilityName } from './wording';

const TYPING_PAUSE_MS = 250;

type Item = vscode.QuickPickItem & { post?: Hit };

export interface Picking {
  title: string;
  buttonsFor?: (post: Hit) => vscode.QuickInputButton[];
}

/** Searches the writer's blog as they type. Resolves with a post, and with the button if one was clicked. */
export function pickPost({ blog }: Context, { title, buttonsFor }: Picking) {
  const pick = Object.assign(vscode.window.createQuickPick<Item>(), {
    title,
    placeholder: l10n.t('Search your published posts, and the titles and tags of your drafts'),
    matchOnDescription: true,
  });
  const show = (hits: readonly Hit[], remark?: string) => {
    const active = pick.activeItems[0]?.post?.id;
    const items = hits.map((post): Item => ({
      post,
      label: plainLabel(post.title),
      iconPath: new vscode.ThemeIcon(VISIBILITY_ICONS[post.visibility]),
      description: plainLabel([visibilityName(post.visibility), ...post.tags.map((tag) => `#${tag}`)].join(' ')),
      detail: post.excerpt && plainLabel(post.excerpt),
      buttons: buttonsFor?.(post),
      alwaysShow: true,
    }));
    pick.items = remark ? [...items, { label: '', description: remark, alwaysShow: true }] : items;
    const same = items.find(({ post }) => post?.id === active);
    if (same && pick.busy) pick.activeItems = [same];
  };

  let searching = new AbortController();
  return new Promise<{ post: Hit; button?: vscode.QuickInputButton } | undefined>((resolve, reject) => {
    const search = async (query: string) => {
      searching.abort();
      const { signal } = (searching = new AbortController());
      pick.busy = false;
      show(searchTitles(blog.posts, query));
      pick.busy = true;
      try {
        await setTimeout(query === '' ? 0 : TYPING_PAUSE_MS, undefined, { signal });
        const { hits, hasMore } = await searchBlog(blog.posts, blog.reader(signal), query);
        signal.throwIfAborted();
        const remark = hasMore
          ? l10n.t('More posts may have this in their text. Add a word to narrow the search.')
          : undefined;
        show(hits, hits.length === 0 ? l10n.t('No post matches.') : remark);
      } catch (error) {
        if (signal.aborted) return;
        if (error instanceof Error && needsSignIn(error)) reject(error);
        else show(searchTitles(blog.posts, query), messageOf(error));
      }
      pick.busy = false;
    };
    pick.onDidChangeValue(search);
    pick.onDidAccept(() => pick.activeItems[0]?.post && resolve({ post: pick.activeItems[0].post }));
    pick.onDidTriggerItemButton(({ item: { post }, button }) => post && resolve({ post, button }));
    pick.onDidHide(() => resolve(undefined));
    pick.show();
    void search('');
  }).finally(() => {
    searching.abort();
    pick.dispose();
  });
}

import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { listingOf, needsSignIn, SEARCH_FRESH_MS, searchPosts, type Listing } from '../../blog';
import type { Context } from '../commands/context';
import { messageOf } from '../ui/report-failure';
import { plainLabel } from './items';
import { VISIBILITY_ICONS, visibilityName } from './wording';

/** With the first line that matches. */
interface Picked {
  post: Listing;
  line?: number;
}

type Item = vscode.QuickPickItem & Partial<Picked>;

export interface Picking {
  title: string;
  buttonsFor?: (post: Listing) => vscode.QuickInputButton[];
}

const LETTERS_BEFORE = 20;

/** A row has room for about 45 Korean letters, and a paragraph is one line. */
function fromMatch(line: string, query: string): string {
  const phrase = query.normalize('NFC').trim().toLowerCase();
  const at = [phrase, ...phrase.split(/\s+/)].map((part) => line.toLowerCase().indexOf(part)).find((each) => each >= 0);
  const before = Array.from(line.slice(0, at ?? 0));
  return before.length > LETTERS_BEFORE ? `…${before.slice(-LETTERS_BEFORE).join('')}${line.slice(at)}` : line;
}

/** Searches the writer's blog as they type. Resolves with a post, and with the button if one was clicked. */
export function pickPost({ blog }: Context, { title, buttonsFor }: Picking) {
  const pick = Object.assign(vscode.window.createQuickPick<Item>(), {
    title,
    placeholder: l10n.t('Search the titles, tags and text of your posts and drafts'),
    matchOnDescription: true,
    matchOnDetail: true,
  });
  let remark: string | undefined;
  const show = () => {
    const active = pick.activeItems[0]?.post?.id;
    const items = searchPosts(blog.posts.wholePosts(), pick.value).map(
      ({ post: whole, matches: [match, ...more] }): Item => {
        const post = blog.posts.get(whole.id) ?? listingOf(whole);
        const about = [visibilityName(post.visibility), ...post.tags.map((tag) => `#${tag}`)].join(' ');
        const count = more.length > 0 ? `${l10n.t('Matching lines: {0}', more.length + 1)} · ` : '';
        return {
          ...{ post, line: match?.line, label: plainLabel(post.title), buttons: buttonsFor?.(post), alwaysShow: true },
          iconPath: new vscode.ThemeIcon(VISIBILITY_ICONS[post.visibility]),
          description: plainLabel(count + about),
          // Without its number, which is another in the file.
          detail: match && plainLabel(fromMatch(match.text, pick.value)),
        };
      },
    );
    const last = remark ?? (items.length === 0 && !pick.busy ? l10n.t('No post matches.') : undefined);
    pick.items = last ? [...items, { label: '', description: last, alwaysShow: true }] : items;
    return items.filter(({ post }) => post?.id === active);
  };

  const reading = new AbortController();
  return new Promise<(Picked & { button?: vscode.QuickInputButton }) | undefined>((resolve, reject) => {
    let [waitingFor, hasAskedForAll] = [0, false];
    const read = async (work: () => Promise<string | undefined>) => {
      pick.busy = ++waitingFor > 0;
      try {
        const why = await work();
        remark = why && l10n.t('This list is not complete. {0}', why);
      } catch (error) {
        if (error instanceof Error && needsSignIn(error)) reject(error);
        [remark, hasAskedForAll] = [messageOf(error), false];
      }
      if (reading.signal.aborted) return;
      pick.busy = --waitingFor > 0;
      // What arrives must not move the cursor from under the person's Enter.
      const same = show();
      if (same.length > 0) pick.activeItems = same;
    };
    pick.onDidChangeValue(() => {
      if (!hasAskedForAll) void read(() => blog.posts.loadAll(blog.reader(reading.signal), SEARCH_FRESH_MS));
      hasAskedForAll = true;
      show();
    });
    const choose = ({ post, line }: Partial<Picked> = {}, button?: vscode.QuickInputButton) =>
      post && resolve({ post, line, button });
    pick.onDidAccept(() => choose(pick.activeItems[0]));
    pick.onDidTriggerItemButton(({ item, button }) => choose(item, button));
    pick.onDidHide(() => resolve(undefined));
    void read(() => blog.posts.load().then(() => undefined));
    show();
    pick.show();
  }).finally(() => {
    reading.abort();
    pick.dispose();
  });
}

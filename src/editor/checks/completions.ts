import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { slotAt } from '../../markdown/front-matter/cursor';
import { readFrontMatter } from '../../markdown/front-matter/fields';
import { plainSource } from '../../markdown/text';
import type { Context } from '../commands/context';
import { logFailure } from '../ui/report-failure';

const REMEMBERED_MS = 5 * 60_000;
const TIMEOUT_MS = 5_000;

const keys = () =>
  ({
    title: l10n.t('The title of the post'),
    tags: l10n.t('Its tags'),
    description: l10n.t('Up to 150 characters, shown in lists'),
    slug: l10n.t('The end of its address'),
    series: l10n.t('The name of its series'),
    thumbnail: l10n.t('A picture for lists: a path or an address'),
  }) as const;

/** Completes the keys of front matter, and the writer's own tags and series. */
export function completer(context: Context) {
  const lists = new Map<string, { at: number; entries: Promise<{ name: string | null; posts_count: number }[]> }>();
  async function own(kind: 'tags' | 'series') {
    await context.blog.loadSignIn();
    const username = context.blog.signedIn?.username;
    if (username === undefined) return [];
    const read = async () => {
      const reader = context.blog.reader(AbortSignal.timeout(TIMEOUT_MS));
      return kind === 'tags' ? (await reader.tags(username)).tags : (await reader.series(username)).series;
    };
    const key = `${kind} ${username}`;
    const known = lists.get(key);
    if (known && Date.now() - known.at < REMEMBERED_MS) return known.entries;
    const entries = read().catch((error: unknown) => (logFailure(context, error), lists.delete(key), []));
    lists.set(key, { at: Date.now(), entries });
    return entries;
  }

  return async (document: vscode.TextDocument, position: vscode.Position): Promise<vscode.CompletionItem[]> => {
    const text = document.getText();
    const slot = slotAt(text, document.offsetAt(position));
    if (!slot) return [];
    const { fields } = readFrontMatter(
      plainSource(slot.kind === 'key' ? text.slice(0, slot.from) + text.slice(slot.to) : text),
    );
    const range = new vscode.Range(document.positionAt(slot.from), document.positionAt(slot.to));
    const kind = slot.kind === 'key' ? vscode.CompletionItemKind.Property : vscode.CompletionItemKind.Value;
    const item = (label: string, description: string, rank: number) =>
      Object.assign(new vscode.CompletionItem({ label, description }, kind), {
        range,
        sortText: String(rank).padStart(6, '0'),
      });
    if (slot.kind === 'key') {
      const absent = Object.entries(keys()).filter(([key]) => !fields[key as keyof typeof fields]);
      return absent.map(([label, description], index) =>
        Object.assign(item(label, description, index), {
          insertText: new vscode.SnippetString(`${label}${slot.separator}${label === 'tags' ? '[$0]' : ''}`),
          command: /tags|series/.test(label) ? { title: '', command: 'editor.action.triggerSuggest' } : undefined,
        }),
      );
    }
    const typed = document.getText(range);
    const isUsed = (name: string) => slot.kind === 'tags' && name !== typed && fields.tags?.value.includes(name);
    const quote = /^["']/.exec(typed)?.[0] ?? '';
    return (await own(slot.kind))
      .toSorted((a, b) => b.posts_count - a.posts_count)
      .flatMap(({ name, posts_count: count }, index) => {
        if (!name || isUsed(name)) return [];
        const description = count === 1 ? l10n.t('1 post') : l10n.t('{0} posts', count);
        return Object.assign(item(name, description, index), {
          insertText: slot.write(name),
          filterText: quote + name + quote,
        });
      });
  };
}

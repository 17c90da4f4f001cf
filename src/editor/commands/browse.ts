import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { brief, postAsText, type Listing } from '../../blog';
import { escapeAlt } from '../../markdown/images/reference';
import { plainSource } from '../../markdown/text';
import { pickPost } from '../posts/picker';
import { openOnVelog, publishScreenAdvice } from '../ui/announce-save';
import { activeMarkdown, insertMarkdown } from '../ui/insert-markdown';
import { notify } from '../ui/notify';
import { quietly } from '../ui/with-caller';
import type { Context } from './context';
import { pull } from './pull';
import { fileFor, postIdOf } from './subject';

/** Opens a post's file, or else shows its text without making one. */
export async function openPost(context: Context, target?: unknown): Promise<void> {
  const postId = postIdOf(target);
  if (!postId) return;
  const uri = await fileFor(context, target);
  if (uri) await vscode.window.showTextDocument(uri);
  else {
    const post = await quietly(context, ({ signal }) => context.blog.readPost(postId, signal));
    await context.views.show(l10n.t('{0} (on Velog)', brief(post.title, 40)), postAsText(post), { postId });
  }
  revealLine(context, postId, target);
}

/** A line of a post on Velog has another number in its file, so it is found by its text. */
function revealLine({ blog }: Context, postId: string, target: unknown): void {
  const [editor, { line } = {}] = [vscode.window.activeTextEditor, target as { line?: unknown } | undefined];
  if (!editor || typeof line !== 'number') return;
  const linesOf = (text: string) => plainSource(text).normalize('NFC').split('\n');
  const there = linesOf(blog.posts.wholePosts().find(({ id }) => id === postId)?.body ?? '');
  const [text, here] = [there[line - 1], linesOf(editor.document.getText())];
  const earlier = there.slice(0, line - 1).filter((each) => each === text).length;
  const places = here.flatMap((each, index) => (each === text ? index : []));
  const found = places[earlier] ?? places[0];
  if (found === undefined) return;
  const { range } = editor.document.lineAt(found);
  editor.selection = new vscode.Selection(range.start, range.start);
  editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

export async function openInBrowser({ blog }: Context, target?: unknown): Promise<void> {
  const post = blog.posts.get(postIdOf(target) ?? '');
  if (post) await openListed(post);
}

async function openListed({ url, visibility }: Listing): Promise<void> {
  if (visibility === 'draft') notify('info', publishScreenAdvice());
  await openOnVelog(url);
}

export async function insertLink({ blog }: Context, target?: unknown): Promise<void> {
  const post = blog.posts.get(postIdOf(target) ?? '');
  if (post) await insertLinkTo(post, activeMarkdown());
}

async function insertLinkTo(
  { title, url, visibility }: Listing,
  document: vscode.TextDocument | undefined,
): Promise<void> {
  const markdown = `[${escapeAlt(title).replace(/%(?=%)/g, '\\%')}](${url})`;
  if (!(await insertMarkdown(document, markdown))) {
    await vscode.env.clipboard.writeText(markdown);
    notify('info', l10n.t('The link is on the clipboard, since the cursor is not in the text of a post.'));
  }
  if (visibility !== 'public')
    notify('warning', l10n.t('"{0}" is not public, so readers cannot open the link.', brief(title)));
}

export async function search(context: Context): Promise<void> {
  await context.blog.loadSignIn();
  context.blog.account();
  const document = activeMarkdown();
  const button = (icon: string, tooltip: string) => ({ iconPath: new vscode.ThemeIcon(icon), tooltip });
  const link = button('link', l10n.t('Insert Link'));
  const fetchIt = button('cloud-download', l10n.t('Pull'));
  const browser = button('link-external', l10n.t('Open on Velog'));
  const picked = await pickPost(context, {
    title: l10n.t('Search posts'),
    buttonsFor: ({ visibility }) => (visibility === 'draft' ? [fetchIt, browser] : [link, fetchIt, browser]),
  });
  if (!picked) return;
  const { post } = picked;
  if (picked.button === link) await insertLinkTo(post, document);
  else if (picked.button === browser) await openListed(post);
  else await (picked.button === fetchIt ? pull : openPost)(context, { postId: post.id, line: picked.line });
}

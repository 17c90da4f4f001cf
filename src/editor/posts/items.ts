import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  brief,
  nameOfCommenter,
  type Listing,
  type PostThread,
  type Section,
  type StatusTracker,
  type SyncState,
} from '../../blog';
import { hiddenAdvice, stateWords, VISIBILITY_ICONS, visibilityName } from './wording';

/** `under` tells apart the places where one thing is shown. */
export type PostNode =
  | { kind: 'section' | 'more'; section: Section }
  | { kind: 'all-series' | 'comments' }
  | { kind: 'thread'; thread: PostThread }
  | { kind: 'reply'; thread: PostThread; reply: PostThread['replies'][number] }
  | { kind: 'series'; id: string; name: string }
  | { kind: 'post'; postId: string; under: string }
  | { kind: 'none'; under: string }
  | { kind: 'failure'; under: string; reason: string };

type Tracked = ReturnType<StatusTracker['of']> & { post: Listing };

export const itemFor = (node: PostNode, tracked: Tracked | undefined): vscode.TreeItem =>
  Object.assign(new vscode.TreeItem(''), lookOf(node, tracked));

function lookOf(node: PostNode, tracked: Tracked | undefined): Partial<vscode.TreeItem> {
  const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  const action = (label: string, icon: string, command: string) => ({
    label,
    iconPath: new vscode.ThemeIcon(icon),
    command: { title: label, command, arguments: [node] },
  });
  switch (node.kind) {
    case 'section': {
      const label = node.section === 'drafts' ? l10n.t('Drafts') : l10n.t('Published');
      return { id: node.section, label, collapsibleState: Expanded };
    }
    case 'all-series':
      return { id: 'series', label: l10n.t('Series'), collapsibleState: Collapsed };
    case 'series':
      return {
        id: node.id,
        label: plainLabel(node.name),
        iconPath: new vscode.ThemeIcon('book'),
        contextValue: 'series',
        collapsibleState: Collapsed,
      };
    case 'comments':
      return { id: 'comments', label: l10n.t('Comments'), collapsibleState: Collapsed, contextValue: 'comments' };
    case 'thread':
    case 'reply':
      return commentItem(node);
    case 'more':
      return { id: `${node.section} more`, ...action(l10n.t('Load More'), 'ellipsis', 'velog.loadMore') };
    case 'none':
      return { id: `${node.under} none`, label: '', description: l10n.t('None yet') };
    case 'failure':
      return {
        id: `${node.under} failure`,
        tooltip: node.reason,
        ...action(l10n.t('Try Again'), 'refresh', 'velog.refresh'),
      };
    case 'post':
      return {
        id: `${node.under} ${node.postId}`,
        command: { title: l10n.t('Open'), command: 'velog.open', arguments: [node] },
        ...(tracked && postItem(tracked)),
      };
  }
}

/** A label and a tooltip that are strings are shown as text. */
function commentItem(node: PostNode & { kind: 'thread' | 'reply' }): Partial<vscode.TreeItem> {
  const { thread } = node;
  const [said, isThread] = [node.kind === 'reply' ? node.reply : thread, node.kind === 'thread'];
  const state = thread.isUnanswered ? l10n.t('Unanswered') : l10n.t('Answered');
  const [author, isOpen] = [nameOfCommenter(said), isThread && thread.isUnanswered];
  const label = plainLabel(said.text) || author;
  const { Collapsed, None } = vscode.TreeItemCollapsibleState;
  return {
    ...{ id: `comment ${said.id}`, label },
    description: plainLabel(isThread ? `${author} · ${thread.post.title}` : author),
    tooltip:
      plainLabel(`${state} · ${thread.post.title}`) +
      `\n${author}: ${brief(said.text, 1_000).replaceAll('$(', '$\u200b(')}`,
    iconPath: new vscode.ThemeIcon(
      isOpen ? 'comment-unresolved' : isThread ? 'comment' : 'reply',
      isOpen ? new vscode.ThemeColor('list.warningForeground') : undefined,
    ),
    collapsibleState: isThread && thread.replies.length > 0 ? Collapsed : None,
    command: { title: l10n.t('Reply on Velog'), command: 'velog.openComment', arguments: [thread.id] },
    accessibilityInformation: { label: [isThread && state, author, label].filter(Boolean).join(', ') },
  };
}

const BADGES = 'velog-state';

/** A long title pushes the state's name out of view, and a badge stays. */
export const badges: vscode.FileDecorationProvider = {
  provideFileDecoration({ scheme, path }) {
    const words = scheme === BADGES && path !== '/' ? stateWords(path.slice(1) as SyncState) : undefined;
    return words?.badge ? new vscode.FileDecoration(words.badge, words.name) : undefined;
  },
};

/** `$(name)` in a title must not turn into an icon. */
export const plainLabel = (text: string) => brief(text, 120).replaceAll('$(', '$\u200b(');

function postItem({ post, state, file, wasHidden }: Tracked) {
  const words = state && stateWords(state);
  const visibility = visibilityName(post.visibility, wasHidden);
  const colour = wasHidden ? 'list.warningForeground' : words?.colour;
  const label = plainLabel(post.title);
  // The icon shows a draft or a public post, and the column is narrow.
  const description = [post.visibility === 'private' && visibility, words?.name].filter(Boolean).join(' · ');
  const summary = [visibility, words?.name].filter(Boolean).join(' · ');
  return {
    label,
    description,
    tooltip: [post.title, summary, wasHidden && hiddenAdvice(), file && vscode.workspace.asRelativePath(file)]
      .filter(Boolean)
      .join('\n'),
    iconPath: new vscode.ThemeIcon(
      wasHidden ? 'warning' : VISIBILITY_ICONS[post.visibility],
      colour ? new vscode.ThemeColor(colour) : undefined,
    ),
    resourceUri: vscode.Uri.from({ scheme: BADGES, path: `/${state ?? ''}` }),
    contextValue: `post:${post.visibility}:${state ?? 'unknown'}`,
    accessibilityInformation: { label: `${label}, ${summary}` },
  };
}

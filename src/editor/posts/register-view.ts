import * as vscode from 'vscode';
import type { Session } from '../../velog/session';
import type { Load } from '../lazy-bundle';
import type { PostNode } from './items';
import type { PostTree } from './tree';

const DRAGGED = 'application/vnd.code.tree.velog.posts';

/** Loads the rest of the extension only once the view is opened while signed in. */
export function registerView({ subscriptions }: vscode.ExtensionContext, load: Load, session: Session): void {
  const changed = new vscode.EventEmitter<void>();
  let loading: Promise<PostTree> | undefined;
  const tree = (): Promise<PostTree> =>
    (loading ??= load().then(({ openTree }) => openTree(view, () => changed.fire())));
  const view = vscode.window.createTreeView<PostNode>('velog.posts', {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: async (parent) => (session.account && !session.expired ? (await tree()).children(parent) : []),
      getTreeItem: async (node) => (await tree()).item(node),
    },
    dragAndDropController: {
      dragMimeTypes: [DRAGGED],
      dropMimeTypes: [DRAGGED],
      handleDrag: (nodes, transfer) => transfer.set(DRAGGED, new vscode.DataTransferItem(nodes)),
      handleDrop(target, transfer) {
        const [node] = (transfer.get(DRAGGED)?.value ?? []) as PostNode[];
        // The drag ends at once, and the dialog follows.
        if (target && node?.kind === 'post') void load().then(({ dropPost }) => dropPost(node, target));
      },
    },
  });

  let shown: string | undefined;
  const followSignIn = () => {
    const { account, expired } = session;
    const now = `${account?.id ?? ''} ${String(expired)}`;
    if (now === shown) return;
    shown = now;
    void vscode.commands.executeCommand('setContext', 'velog.signIn', account ? (expired ? 'expired' : 'in') : 'out');
    view.description = account && `@${account.username}`;
    view.message = undefined;
    if (loading) void loading.then((opened) => opened.refresh());
    else changed.fire();
  };
  session.listeners.add(followSignIn);
  subscriptions.push(changed, view);
}

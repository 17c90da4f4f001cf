import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { linkTo, type PostThread, type Section, type StatusTracker } from '../../blog';
import type { Context } from '../commands/context';
import { debounced } from '../debounce';
import { openOnVelog } from '../ui/announce-save';
import { notify } from '../ui/notify';
import { logFailure, messageOf } from '../ui/report-failure';
import { quietly } from '../ui/with-caller';
import { badges, itemFor, type PostNode } from './items';

const VIEW = 'velog.posts';

type Nodes = PostNode[] | Promise<PostNode[]>;

/** The Velog view. It asks Velog when it is opened, expanded or refreshed, and follows files through VS Code's events. */
export class PostTree implements vscode.Disposable {
  readonly #tracker: StatusTracker;
  readonly #subscriptions: vscode.Disposable;
  readonly #update: ReturnType<typeof debounced>;
  /** Kept until a refresh, so that redrawing never becomes polling. */
  readonly #failures = new Map<string, string>();
  #commentsRead: Promise<void> | undefined;
  #threads: PostThread[] = [];

  constructor(
    private readonly context: Context,
    private readonly view: vscode.TreeView<PostNode>,
    private readonly redraw: () => void,
  ) {
    const tracker = (this.#tracker = context.blog.trackStatus());
    const update = (this.#update = debounced(
      150,
      async () => {
        if (!view.visible) return;
        await tracker.update();
        redraw();
      },
      (error) => logFailure(context, error),
    ));
    const touch = (uri: vscode.Uri, cameOrWent?: boolean) => {
      if (uri.scheme === 'file' && tracker.touch(uri.fsPath, context.blog.workspace(), cameOrWent)) update.trigger();
    };
    const watcher = vscode.workspace.createFileSystemWatcher('**/*');
    context.blog.posts.listeners.add(update.trigger);
    this.#subscriptions = vscode.Disposable.from(
      update,
      watcher,
      vscode.window.registerFileDecorationProvider(badges),
      watcher.onDidChange((uri) => touch(uri)),
      watcher.onDidCreate((uri) => touch(uri, true)),
      watcher.onDidDelete((uri) => touch(uri, true)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => touch(document.uri)),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => touch(uri)),
      vscode.workspace.onDidChangeWorkspaceFolders(() => {
        tracker.reset();
        update.trigger();
      }),
      view.onDidChangeVisibility(update.trigger),
    );
    update.trigger();
  }

  /** A refresh can empty the cache in the middle of a redraw, so every level waits for it to fill. */
  async children(parent?: PostNode): Promise<PostNode[]> {
    const load = () => this.context.blog.posts.load();
    const nodes = await this.#after('', load, () => this.#loadedChildren(parent));
    // The root alone shows that failure.
    return parent && this.#failures.has('') ? [] : nodes;
  }

  #loadedChildren(parent?: PostNode): Nodes {
    const cache = this.context.blog.posts;
    const posts = (listed: readonly { id: string }[], under: string) =>
      listed.map(({ id }): PostNode => ({ kind: 'post', postId: id, under }));
    const orNone = (nodes: PostNode[], under: string): PostNode[] =>
      nodes.length > 0 ? nodes : [{ kind: 'none', under }];
    switch (parent?.kind) {
      case undefined:
        return [
          { kind: 'section', section: 'drafts' },
          { kind: 'section', section: 'published' },
          { kind: 'all-series' },
          { kind: 'comments' },
        ];
      case 'section': {
        const { section } = parent;
        const more: PostNode[] = cache.hasMore(section) ? [{ kind: 'more', section }] : [];
        return orNone([...posts(cache.posts(section), section), ...more], section);
      }
      case 'all-series':
        return orNone(
          cache.series.map(({ id, name }) => ({ kind: 'series', id, name })),
          'series',
        );
      case 'series': {
        const { id } = parent;
        return this.#after(
          id,
          () => cache.loadSeries(id),
          () => orNone(posts(cache.inSeries(id), id), id),
        );
      }
      case 'comments':
        return this.#after(
          'comments',
          () => (this.#commentsRead ??= this.#readComments()),
          () =>
            orNone(
              this.#threads.map((thread) => ({ kind: 'thread', thread })),
              'comments',
            ),
        );
      case 'thread':
        return parent.thread.replies.map((reply) => ({ kind: 'reply', thread: parent.thread, reply }));
      default:
        return [];
    }
  }

  item(node: PostNode): vscode.TreeItem {
    const post = node.kind === 'post' ? this.context.blog.posts.get(node.postId) : undefined;
    return itemFor(node, post && { post, ...this.#tracker.of(post) });
  }

  refresh(): void {
    this.#failures.clear();
    this.#commentsRead = undefined;
    this.context.blog.posts.reset();
    this.#tracker.reset();
    this.redraw();
  }

  async loadMore(node: unknown): Promise<void> {
    const section = (node as { section?: Section } | undefined)?.section === 'drafts' ? 'drafts' : 'published';
    await vscode.window.withProgress({ location: { viewId: VIEW } }, () => this.context.blog.posts.loadMore(section));
    this.redraw();
  }

  async openComment(id: unknown): Promise<void> {
    const thread = this.#threads.find((each) => each.id === id);
    if (thread) await openOnVelog(linkTo(thread.post));
  }

  async #readComments(): Promise<void> {
    const { threads, incompleteBecause } = await quietly(this.context, (caller) =>
      this.context.blog.listComments({ caller }),
    );
    this.#threads = threads;
    if (incompleteBecause) notify('warning', l10n.t('This list is not complete. {0}', incompleteBecause));
  }

  dispose(): void {
    this.context.blog.posts.listeners.delete(this.#update.trigger);
    this.#subscriptions.dispose();
  }

  async #after(key: string, load: () => Promise<void>, nodes: () => Nodes): Promise<PostNode[]> {
    if (!this.#failures.has(key)) await load().catch((error: unknown) => this.#failures.set(key, messageOf(error)));
    const failure = this.#failures.get(key);
    if (key === '') this.view.message = this.context.session.expired ? undefined : failure;
    return failure === undefined ? nodes() : [{ kind: 'failure', under: key, reason: failure }];
  }
}

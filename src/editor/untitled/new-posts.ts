import * as vscode from 'vscode';
import { NEW_POSTS, newPostsIn } from '../post-documents';
import { onUntitledClosed } from './on-untitled-closed';

const MOST_KEPT = 100;

/** What New Post started is a post before it has a `velog_id`: through a reload, its first save to disk, and renames. */
export class NewPosts implements vscode.Disposable {
  readonly #changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.#changed.event;
  readonly #subscriptions = vscode.Disposable.from(
    this.#changed,
    onUntitledClosed((untitled, saved) => this.#move(untitled, saved?.uri)),
    vscode.workspace.onDidRenameFiles(({ files }) => files.forEach(({ oldUri, newUri }) => this.#move(oldUri, newUri))),
    vscode.workspace.onDidDeleteFiles(({ files }) => files.forEach((uri) => this.#move(uri, undefined))),
  );

  constructor(private readonly memory: vscode.Memento) {
    // The name of an untitled document that a reload has not brought back goes to the next one.
    const inTabs = vscode.window.tabGroups.all
      .flatMap(({ tabs }) => tabs)
      .map(({ input }) => input instanceof vscode.TabInputText && input.uri.toString());
    this.#store(newPostsIn(memory).filter((address) => !address.startsWith('untitled:') || inTabs.includes(address)));
  }

  has(uri: vscode.Uri): boolean {
    return newPostsIn(this.memory).includes(uri.toString());
  }

  add(uri: vscode.Uri): void {
    this.#store([...newPostsIn(this.memory), uri.toString()].slice(-MOST_KEPT));
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  /** `from` may be a folder. */
  #move(from: vscode.Uri, to: vscode.Uri | undefined): void {
    const start = from.toString();
    const moved = (address: string) => (to ? to.toString() + address.slice(start.length) : []);
    this.#store(newPostsIn(this.memory).flatMap((each) => (`${each}/`.startsWith(`${start}/`) ? moved(each) : each)));
  }

  #store(addresses: string[]): void {
    if (addresses.join() === newPostsIn(this.memory).join()) return;
    void this.memory.update(NEW_POSTS, addresses);
    this.#changed.fire();
  }
}

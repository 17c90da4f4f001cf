import type { Blog } from '../blog/blog';
import type { Caller } from '../blog/caller';
import type { Workspace } from '../blog/disk/workspace';
import type { PostPull } from '../blog/pull/post-files';
import type { Pulled } from '../blog/pull/puller';
import type { SavedFile } from '../blog/sync/file-saver';
import type { Permissions } from './permissions';
import type { TIMES } from './running-calls';

/** What the MCP server needs from the editor. */
export interface Host extends Pick<Caller, 'ask' | 'compare'> {
  blog: Blog;
  version: string;
  /** As they are at this moment. */
  permissions(): Permissions;
  folders(): string[];
  /** The text of files with unsaved edits, by path. */
  unsaved(): ReadonlyMap<string, string>;
  /** Resolves once the sign-in is the one that is stored now. */
  loadSignIn(): Promise<void>;
  /** The text that a save would send, with any unsaved edits. */
  readFile(file: string, workspace: Workspace, caller: Caller): Promise<string>;
  /** The function behind Save as Draft. */
  saveFile(file: string, workspace: Workspace, caller: Caller): Promise<SavedFile>;
  /** The function behind Pull. */
  pullPost(request: Omit<PostPull, 'open' | 'unsaved'>): Promise<Pulled & { file: string }>;
  /** Shows the person work that no chat is waiting for, with a way to cancel it. */
  showWork(title: string, cancel: () => void): { report(progress: string): void; end(): void };
  warn(text: string): void;
  /** A tool has done its work. */
  onDone?(): void;
  log(line: string): void;
  times?: Partial<typeof TIMES>;
}

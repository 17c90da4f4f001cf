import type { Blog, Caller } from '../blog';
import type { TIMES } from './running-calls';

/** What the MCP server needs from the editor. */
export interface AgentHost extends Pick<Caller, 'ask' | 'compare'> {
  blog: Blog;
  version: string;
  /** Shows the person work that no chat is waiting for, with a way to cancel it. */
  showWork(title: string, cancel: () => void): { report(progress: string): void; end(): void };
  warn(text: string): void;
  /** A tool has done its work. */
  onDone?(tool: string): void;
  log(line: string): void;
  times?: Partial<typeof TIMES>;
}

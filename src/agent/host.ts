import type { Blog, Caller, Choice, Question } from '../blog';
import type { Call } from './call-tool';
import type { TIMES } from './running-calls';

/** What the MCP server needs from the program that it runs in. */
export interface AgentHost extends Pick<Caller, 'compare' | 'review'> {
  blog: Blog;
  /** Resolves with what a person chose, or with nothing. */
  ask(question: Question, call: Pick<Call, 'name' | 'args' | 'signal'>): Promise<Choice | undefined>;
  version: string;
  /** Shows the person work that no chat is waiting for, with a way to cancel it. */
  showWork(title: string, cancel: () => void): { report(progress: string): void; end(): void };
  warn(text: string): void;
  /** A tool has done its work. */
  onDone?(tool: string): void;
  log(line: string): void;
  times?: Partial<typeof TIMES>;
}

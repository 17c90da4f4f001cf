import * as z from 'zod';
import type { Blog } from '../blog/blog';
import type { Caller } from '../blog/caller';
import type { Workspace } from '../blog/disk/workspace';
import type { PostPull } from '../blog/pull/post-files';
import type { Pulled } from '../blog/pull/puller';
import type { Reader } from '../blog/read/reader';
import type { SavedFile } from '../blog/sync/file-saver';
import type { AgentReads } from '../blog/write/agent-reads';
import type { Permissions } from './permissions';

/** `add` only makes something new; `change` can replace what is there. */
export type Effect = 'read' | 'add' | 'change' | 'profile';

export interface ToolContext {
  blog: Blog;
  reader: Reader;
  reads: AgentReads;
  caller: Caller;
  workspace: Workspace;
  permissions: Permissions;
  unsaved: ReadonlyMap<string, string>;
  readFile: (file: string) => Promise<string>;
  saveFile: (file: string) => Promise<SavedFile>;
  pullPost: (id: string, target: PostPull['target']) => Promise<Pulled & { file: string }>;
}

/** A result that comes with a picture for the model to look at. */
export class Illustrated {
  constructor(
    readonly result: object,
    readonly pngBase64: string,
  ) {}
}

/** Gating, annotations, the schema and the reference page all come from this record. */
export interface Tool {
  name: string;
  /** What VS Code's confirmation calls it. */
  title: () => string;
  effect: Effect;
  /** Its result can hold text that a stranger wrote. */
  showsStrangers?: boolean;
  /** It works from a file as that is now, and a repeat of it does no harm. */
  readsFile?: boolean;
  description: string;
  input(permissions: Pick<Permissions, 'allowPublic'>): z.ZodObject;
  run(args: unknown, context: ToolContext): Promise<object>;
}

interface Definition<Shape extends z.ZodRawShape> extends Omit<Tool, 'input' | 'run'> {
  input: Shape;
  /** Describes `is_private`, which the tool then takes while `allowPublic` is on, and only then. */
  isPrivate?: string;
  run(args: z.output<z.ZodObject<Shape>> & { is_private?: boolean }, context: ToolContext): Promise<object>;
}

export function defineTool<Shape extends z.ZodRawShape>({ isPrivate, ...definition }: Definition<Shape>): Tool {
  const closed = z.strictObject(definition.input);
  const open = isPrivate ? closed.extend({ is_private: z.boolean().optional().describe(isPrivate) }) : closed;
  return { ...definition, input: ({ allowPublic }) => (allowPublic ? open : closed) };
}

import * as z from 'zod';
import type { AgentReads, Blog, Caller, Permissions, Reader } from '../blog';

/** `add` only makes something new; `change` can replace what is there. */
export type Effect = 'read' | 'add' | 'change' | 'profile';

export interface ToolContext {
  blog: Blog;
  reader: Reader;
  reads: AgentReads;
  caller: Caller;
  permissions: Permissions;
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
  /** It loads the sign-in itself, since it must run when that fails, or mostly has no use for it. */
  loadsSignIn?: boolean;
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

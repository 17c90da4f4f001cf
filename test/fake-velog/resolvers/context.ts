import type { Caller } from '../sign-in';
import type { Post, Store } from '../store';

export interface Context {
  store: Store;
  caller: Caller;
  /** Makes `editPost` fail once it has written the tags and the series. */
  failsHalfway: boolean;
}

/** By type name, then by field name. A field without a resolver is read from its parent. */
export type Resolvers = Record<string, Record<string, (parent: never, args: never, context: Context) => unknown>>;

/** The arguments of a v3 field whose inputs are all optional: each may be left out or null. */
export interface Optional<Fields> {
  input: { [Name in keyof Fields]?: Fields[Name] | null };
}

export const isOwn = (post: Post, { caller }: Context) => post.fk_user_id === caller.user?.id;

/** Whether a list of published posts shows this one to the caller. */
export const isListed = (post: Post, context: Context) => !post.is_temp && (!post.is_private || isOwn(post, context));

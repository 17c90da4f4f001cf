import * as z from 'zod/mini';
import { JsonStore } from './json-store';
import type { StateFolder } from './state-folder';

/** A deleted one has no author, and is there only for its replies. */
const Said = z.object({ id: z.string(), author: z.nullable(z.string()), text: z.string(), time: z.number() });

/** A comment with all that was answered to it, at any depth, oldest first. */
const Thread = z.object({ ...Said.shape, replies: z.array(z.object({ ...Said.shape, replyTo: z.string() })) });
export type Thread = z.infer<typeof Thread>;

const PostComments = z.object({ count: z.number(), threads: z.array(Thread) });

/** Each post's comments, with the count that Velog gave when they were read. */
export class CommentStore extends JsonStore<z.infer<typeof PostComments>> {
  constructor(state: StateFolder) {
    super(state, 'comments', PostComments);
  }
}

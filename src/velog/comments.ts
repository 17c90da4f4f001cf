import * as z from 'zod/mini';
import { GRAPHQL_V2 } from './addresses';
import { Id, operation, Text, Time, User } from './operations';

const COMMENT = 'id text deleted created_at has_replies user { id username }';

export interface Comment {
  id: string;
  text: string;
  deleted: boolean | null;
  created_at: number;
  has_replies: boolean | null;
  user: z.infer<typeof User> | null;
  replies?: Comment[] | null;
}

const Comment: z.ZodMiniType<Comment> = z.object({
  id: Id,
  text: Text,
  deleted: z.nullable(z.boolean()),
  created_at: Time,
  has_replies: z.nullable(z.boolean()),
  user: z.nullable(User),
  replies: z.nullish(z.array(z.lazy(() => Comment))),
});

/** v3 gives no authors or replies. Comments go three levels deep. */
export const readComments = operation(
  `query ReadComments($id: ID!) {
    post(id: $id) { comments { ${COMMENT} replies { ${COMMENT} replies { ${COMMENT} } } } }
  }`,
  z.object({ post: z.nullable(z.object({ comments: z.array(Comment) })) }),
  { endpoint: GRAPHQL_V2 },
);

/** Unlike `replies` it has the deleted ones, and so leads to what was answered to them. */
export const readSubcomments = operation(
  `query ReadSubcomments($id: ID!) { subcomments(comment_id: $id) { ${COMMENT} replies { ${COMMENT} } } }`,
  z.object({ subcomments: z.array(Comment) }),
  { endpoint: GRAPHQL_V2 },
);

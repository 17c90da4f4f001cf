import { Refusal } from '../errors';
import { collate, uuid } from '../rules/database';
import { CLEARED_COOKIES } from '../sign-in';
import type { User } from '../store';
import { isListed, type Context, type Optional, type Resolvers } from './context';

interface ByUsername {
  input: { username: string };
}

function user(_root: unknown, { input }: Optional<{ id: string; username: string }>, { store }: Context) {
  if (input.username) return store.userNamed(input.username);
  if (input.id) return store.userWithId(uuid(input.id));
  throw new Refusal(400, 'BAD_REQUEST');
}

function userTags(_root: unknown, { input }: ByUsername, context: Context) {
  const author = context.store.userNamed(input.username);
  if (!author) throw new Refusal(404, 'Not found User');
  const posts = context.store.postsOf(author).filter((post) => isListed(post, context));
  const tags = [...new Set(posts.flatMap((post) => post.tags))]
    .map((name) => ({ name, posts_count: posts.filter((post) => post.tags.includes(name)).length }))
    .sort((a, b) => b.posts_count - a.posts_count || collate(a.name, b.name));
  return { posts_count: posts.length, tags };
}

function velogConfig(_root: unknown, { input }: ByUsername, { store }: Context) {
  const owner = store.userNamed(input.username);
  if (!owner) throw new Refusal(404, `Not found User config, username: ${input.username}`);
  return owner.velog_config;
}

export const users: Resolvers = {
  Query: {
    user,
    userTags,
    velogConfig,
    currentUser: (_root, _args, { caller }) => caller.user,
    isLogged: (_root, _args, { caller }) => caller.user !== undefined,
  },
  Mutation: {
    // The tokens stay valid.
    logout: (_root, _args, { caller }) => {
      caller.cookies = CLEARED_COOKIES;
    },
  },
  User: {
    email: (parent: User, _args, { caller }) => {
      if (parent !== caller.user) throw new Refusal(401, 'No permission to read email address');
      return parent.email;
    },
    is_certified: () => true,
    is_followed: () => false,
    followers_count: () => 0,
    followings_count: () => 0,
  },
};

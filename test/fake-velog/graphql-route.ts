import { defaultFieldResolver, execute, validate, type ExecutionResult, type GraphQLSchema } from 'graphql';
import { Refusal } from './errors';
import { EMPTY_200, json, type Reply } from './reply';
import type { Received } from './request';
import type { Context, Resolvers } from './resolvers/context';
import { discovery } from './resolvers/discovery';
import { profile } from './resolvers/profile';
import { readPosts } from './resolvers/read-posts';
import { savePosts } from './resolvers/save-posts';
import { readSeries } from './resolvers/series';
import { users } from './resolvers/users';
import { v2 } from './resolvers/v2';

const MAX_REQUEST_BYTES = 1024 * 1024;
const V3_RESOLVERS = [users, profile, readPosts, savePosts, readSeries, discovery];

export async function answerV3(request: Received, context: Context): Promise<Reply> {
  const { schemas, hasIntrospection } = context.store;
  const isTurnedDown = request.bytes > MAX_REQUEST_BYTES || (!hasIntrospection && request.query.includes('__schema'));
  const result = isTurnedDown ? undefined : await run(schemas.v3, V3_RESOLVERS, request, context);
  if (!result) return EMPTY_200;
  const { data, errors } = result;
  if (!errors) return json(200, { data });

  const refusal = errors.map((error) => error.originalError).find((cause) => cause instanceof Refusal);
  const described = errors.map(({ message, locations, path, originalError }) => ({
    message,
    locations,
    path,
    ...(originalError instanceof Refusal && { extensions: { name: originalError.name, message } }),
  }));
  // A refusal discards the data of the fields that succeeded.
  return refusal ? json(refusal.status, { errors: described }) : json(500, { errors: described, data });
}

/** v2 reports a resolver's error with status 200 and a code. */
export async function answerV2(request: Received, context: Context): Promise<Reply> {
  const result = request.query.includes('__schema')
    ? undefined
    : await run(context.store.schemas.v2, [v2], request, context);
  if (result) return json(200, result);
  return json(400, { errors: [{ message: 'Invalid request', extensions: { code: 'GRAPHQL_VALIDATION_FAILED' } }] });
}

/** Gives nothing for a request that never reaches a resolver. */
async function run(
  schema: GraphQLSchema,
  resolvers: Resolvers[],
  { method, kind, headers, document, variables, operationName }: Received,
  context: Context,
): Promise<ExecutionResult | undefined> {
  const isJsonPost = method === 'POST' && headers['content-type']?.startsWith('application/json');
  const isGetQuery = method === 'GET' && kind === 'query';
  if (!(isJsonPost || isGetQuery) || !document || validate(schema, document).length > 0) return undefined;
  const result = await execute({
    schema,
    document,
    operationName,
    variableValues: variables,
    fieldResolver: (parent, args, _context, info) => {
      const resolver = resolvers.map((group) => group[info.parentType.name]?.[info.fieldName]).find(Boolean);
      if (!resolver) return defaultFieldResolver(parent, args, context, info);
      return resolver(parent as never, args as never, context);
    },
  });
  // Without `data`, the variables were refused.
  return 'data' in result ? result : undefined;
}

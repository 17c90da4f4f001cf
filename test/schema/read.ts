import { readFile } from 'node:fs/promises';
import { buildClientSchema, getIntrospectionQuery } from 'graphql';
import { GRAPHQL_V3 } from '../../src/velog/addresses';
import { send } from '../../src/velog/transport';

/** Asks with no sign-in. */
export async function liveSchema(using: typeof fetch) {
  const body = JSON.stringify({ query: getIntrospectionQuery() });
  const request = { label: 'Introspection', endpoint: GRAPHQL_V3, body, timeoutMs: 30_000 } as const;
  return schemaIn((await send({ fetch: using, log: () => undefined }, request)).json);
}

export const savedSchema = async (file: string) => schemaIn(JSON.parse(new TextDecoder().decode(await readFile(file))));

const schemaIn = (introspection) => buildClientSchema(introspection.data ?? introspection);

import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { getOperationAST, Kind, OperationTypeNode, parse, type DocumentNode } from 'graphql';
import { CDN_HOST, UPLOAD_PATH, V2_HOST, V3_HOST } from './hosts';

export interface LoggedRequest {
  host: string;
  path: string;
  /** 'query', the field name of a mutation, 'upload', 'cdn', 'sendmail', 'code', or 'unknown' for a path that Velog does not have. */
  kind: string;
  /** Empty unless this is GraphQL. */
  query: string;
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests reach into what the product sent
  variables: Record<string, any>;
  headers: IncomingHttpHeaders;
  /** The size of the body. */
  bytes: number;
}

export interface Received extends LoggedRequest {
  method: string;
  body: Buffer;
  /** Missing if the request holds no GraphQL that parses. */
  document?: DocumentNode;
  operationName?: string;
}

export const isWrite = ({ kind }: LoggedRequest) => !['query', 'cdn', 'unknown'].includes(kind);

export async function receive(host: string, message: IncomingMessage): Promise<Received> {
  const { method = 'GET', headers } = message;
  const url = new URL(`https://${host}${message.url}`);
  const body = await buffer(message);
  const request = { host, path: url.pathname, method, headers, body, bytes: body.length, query: '', variables: {} };
  if (host === CDN_HOST) return { ...request, kind: 'cdn' };
  if (host === V3_HOST && url.pathname === UPLOAD_PATH && method === 'POST') return { ...request, kind: 'upload' };
  if (host === V2_HOST && url.pathname === '/api/v2/auth/sendmail' && method === 'POST')
    return { ...request, kind: 'sendmail' };
  if (host === V2_HOST && url.pathname.startsWith('/api/v2/auth/code/') && method === 'GET')
    return { ...request, kind: 'code' };
  if (url.pathname !== '/graphql') return { ...request, kind: 'unknown' };

  const sent = method === 'GET' ? fromAddress(url.searchParams) : orUndefined(() => JSON.parse(body.toString()));
  const query = typeof sent?.query === 'string' ? sent.query : '';
  const operationName = sent?.operationName ?? undefined;
  const document = orUndefined(() => parse(query));
  const kind = (document && mutationField(document, operationName)) ?? 'query';
  const variables = typeof sent?.variables === 'object' ? { ...sent.variables } : {};
  return { ...request, kind, query, variables, document, operationName };
}

function fromAddress(parameters: URLSearchParams) {
  const variables = orUndefined(() => JSON.parse(parameters.get('variables') ?? '{}'));
  return { query: parameters.get('query'), operationName: parameters.get('operationName'), variables };
}

function mutationField(document: DocumentNode, operationName: string | undefined): string | undefined {
  const operation = getOperationAST(document, operationName);
  if (operation?.operation !== OperationTypeNode.MUTATION) return undefined;
  return operation.selectionSet.selections.find((selection) => selection.kind === Kind.FIELD)?.name.value ?? 'mutation';
}

function orUndefined<Value>(attempt: () => Value): Value | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

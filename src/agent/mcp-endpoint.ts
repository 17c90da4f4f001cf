import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { isInitializeRequest } from '@modelcontextprotocol/sdk/types.js';
import { maskTokens, rememberSecret } from '../velog/token';
import type { AgentHost } from './host';
import { refuse } from './http-server';
import { McpSession } from './mcp-session';
import { RunningCalls } from './running-calls';
import { RELAY_HEADER } from './window-address';

/** Room for a post of 1 MiB whose every character is escaped. */
export const MAX_BODY_BYTES = 4 * 1024 * 1024;
/** Each of Copilot's chats holds one. Those that a client left without ending them give way first. */
export const MAX_SESSIONS = 100;

class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

interface Client {
  session: McpSession;
  transport: StreamableHTTPServerTransport;
  isRelayed: boolean;
  /** A live client keeps one open, for notifications. */
  openRequests: number;
}

/** MCP over Streamable HTTP, for requests that have shown the bearer. */
export class McpEndpoint {
  readonly #clients = new Map<string, Client>();
  readonly #calls: RunningCalls;

  constructor(
    private readonly host: AgentHost,
    bearer: string,
  ) {
    rememberSecret(bearer);
    this.#calls = new RunningCalls(host);
  }

  /** Whether the editor's own MCP client is connected. */
  get hasEditorClient(): boolean {
    return [...this.#clients.values()].some(({ isRelayed }) => !isRelayed);
  }

  /** Stops the calls of tools that are now withheld, and has each client list the tools again. */
  async permissionsChanged(): Promise<void> {
    this.#calls.stopWithheld();
    await Promise.allSettled([...this.#clients.values()].map(({ session }) => session.server.sendToolListChanged()));
  }

  async close(): Promise<void> {
    this.#calls.stopAll();
    await Promise.allSettled([...this.#clients.values()].map(({ transport }) => transport.close()));
  }

  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      const { 'mcp-session-id': sessionId, [RELAY_HEADER]: relay } = request.headers;
      const body = request.method === 'POST' ? await readJson(request) : undefined;
      const client =
        sessionId === undefined ? await this.#open(body, relay?.toString()) : this.#clients.get(String(sessionId));
      if (!client) throw new Refusal(404, 'No such session.');
      client.openRequests++;
      response.once('close', () => client.openRequests--);
      await client.transport.handleRequest(request, response, body);
    } catch (error) {
      const { status, message } = error instanceof Refusal ? error : { status: 500, message: 'Internal error.' };
      if (status === 500) this.host.log(maskTokens(`The MCP server failed: ${String(error)}`));
      refuse(response, status, message);
    }
  }

  async #open(body: unknown, relayId: string | undefined): Promise<Client> {
    if (!isInitializeRequest(body)) throw new Refusal(400, 'A session starts with initialize.');
    const session = new McpSession(this.host, this.#calls, relayId);
    // Without sessions, a cancellation would never reach the call that it is meant for.
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: async (id) => {
        this.#clients.set(id, client);
        session.server.onclose = () => {
          this.#clients.delete(id);
          session.end();
        };
        if (this.#clients.size <= MAX_SESSIONS) return;
        const all = [...this.#clients.values()];
        await (all.find(({ openRequests }) => openRequests === 0) ?? all[0])?.transport.close();
      },
    });
    const client = { session, transport, isRelayed: relayId !== undefined, openRequests: 0 };
    await session.server.connect(transport);
    return client;
  }
}

async function readJson(request: IncomingMessage): Promise<unknown> {
  const tooLarge = new Refusal(413, 'The request is over 4 MiB.');
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES) throw tooLarge;
  const chunks: Buffer[] = [];
  let bytes = 0;
  // Destroying the request would reset the connection before the client has read the refusal.
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > MAX_BODY_BYTES) break;
    chunks.push(chunk);
  }
  if (bytes > MAX_BODY_BYTES) {
    request.resume();
    throw tooLarge;
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    throw new Refusal(400, 'The request is not JSON.');
  }
}

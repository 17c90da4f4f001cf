import { randomBytes, randomUUID, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { isInitializeRequest } from '@modelcontextprotocol/sdk/types.js';
import { sha256 } from '../blog/digest';
import { maskTokens, rememberSecret } from '../velog/token';
import type { Host } from './host';
import { McpSession } from './mcp-session';

/** Room for a post of 1 MiB whose every character is escaped. */
export const MAX_BODY_BYTES = 4 * 1024 * 1024;
/** VS Code holds one. Those that a client left without ending them give way, oldest first. */
const MAX_SESSIONS = 16;

class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The MCP endpoint of one window. Any program on the machine, and any web page, can reach its port. */
export class AgentServer {
  /** The prefix lets anyone search their files for a leak. */
  readonly bearer = `velog-mcp-${randomBytes(32).toString('base64url')}`;
  readonly #sessions = new Map<string, { session: McpSession; transport: StreamableHTTPServerTransport }>();
  readonly #http = createServer((request, response) => {
    this.#handle(request, response).catch((error: unknown) => this.#refuse(response, error));
  });

  private constructor(private readonly host: Host) {
    rememberSecret(this.bearer);
  }

  static async start(host: Host): Promise<AgentServer> {
    const server = new AgentServer(host);
    await once(server.#http.listen(0, '127.0.0.1'), 'listening');
    return server;
  }

  get url(): string {
    return `http://${this.#authority}/mcp`;
  }

  get hasClients(): boolean {
    return this.#sessions.size > 0;
  }

  async permissionsChanged(): Promise<void> {
    await Promise.allSettled([...this.#sessions.values()].map(({ session }) => session.permissionsChanged()));
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#sessions.values()].map(({ transport }) => transport.close()));
    this.#http.close();
    this.#http.closeAllConnections();
  }

  get #authority(): string {
    const { address, port } = this.#http.address() as AddressInfo;
    return `${address}:${port}`;
  }

  async #handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { host, origin, authorization = '', 'mcp-session-id': sessionId } = request.headers;
    // A page that has pointed its own name at this machine sends that name, and every browser sends an Origin.
    if (host !== this.#authority) throw new Refusal(403, 'Foreign Host.');
    if (origin !== undefined) throw new Refusal(403, 'Web pages are not served.');
    const [given, wanted] = [authorization, `Bearer ${this.bearer}`].map(sha256) as [string, string];
    if (!timingSafeEqual(Buffer.from(given), Buffer.from(wanted))) throw new Refusal(401, 'Missing or wrong bearer.');
    if (request.url !== '/mcp') throw new Refusal(404, 'Not found.');

    const body = request.method === 'POST' ? await readJson(request) : undefined;
    const transport =
      sessionId === undefined ? await this.#open(body) : this.#sessions.get(String(sessionId))?.transport;
    if (!transport) throw new Refusal(404, 'No such session.');
    await transport.handleRequest(request, response, body);
  }

  async #open(body: unknown): Promise<StreamableHTTPServerTransport> {
    if (!isInitializeRequest(body)) throw new Refusal(400, 'A session starts with initialize.');
    const session = new McpSession(this.host);
    // Without sessions, a cancellation would never reach the call that it is meant for.
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: async (id) => {
        this.#sessions.set(id, { session, transport });
        session.server.onclose = () => this.#sessions.delete(id);
        if (this.#sessions.size > MAX_SESSIONS) await [...this.#sessions.values()][0]?.transport.close();
      },
    });
    await session.server.connect(transport);
    return transport;
  }

  #refuse(response: ServerResponse, error: unknown): void {
    const { status, message } = error instanceof Refusal ? error : { status: 500, message: 'Internal error.' };
    if (status === 500) this.host.log(maskTokens(`The MCP server failed: ${String(error)}`));
    if (!response.headersSent) response.writeHead(status, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32000, message } }));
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

import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { McpEndpoint } from './mcp-endpoint';
import { PROOF_PATH, proofOf } from './window-address';

export interface Window {
  /** Called for the first request that has the bearer. */
  loadEndpoint(bearer: string): Promise<McpEndpoint>;
  /** Resolves once the window has answered. A remote extension host outlives a window that lost its connection. */
  ping(): PromiseLike<unknown>;
}

export function refuse(response: ServerResponse, status: number, message: string): void {
  if (!response.headersSent) response.writeHead(status, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32000, message } }));
}

const hashOf = (text: string) => createHash('sha256').update(text).digest();

/**
 * The port of one window, which any program on the machine and any web page can reach.
 * It listens from activation on, so it imports no library.
 */
export class AgentServer {
  /** The prefix lets anyone search their files for a leak. */
  readonly bearer = `velog-mcp-${randomBytes(32).toString('base64url')}`;
  #endpoint: Promise<McpEndpoint> | undefined;
  readonly #http = createServer((request, response) => {
    this.#handle(request, response).catch(() => refuse(response, 500, 'Internal error.'));
  });

  private constructor(private readonly window: Window) {}

  static async start(window: Window): Promise<AgentServer> {
    const server = new AgentServer(window);
    await once(server.#http.listen(0, '127.0.0.1'), 'listening');
    return server;
  }

  get port(): number {
    return (this.#http.address() as AddressInfo).port;
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}/mcp`;
  }

  /** Nothing, until a client has come. */
  async endpoint(): Promise<McpEndpoint | undefined> {
    return this.#endpoint;
  }

  async close(): Promise<void> {
    await (await this.endpoint())?.close();
    this.#http.close();
    this.#http.closeAllConnections();
  }

  async #handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { headers, url = '' } = request;
    const hasBearer = timingSafeEqual(hashOf(headers.authorization ?? ''), hashOf(`Bearer ${this.bearer}`));
    // A page that has pointed its own name at this machine sends that name, and every browser sends an Origin.
    if (headers.host !== `127.0.0.1:${this.port}`) refuse(response, 403, 'Foreign Host.');
    else if (headers.origin !== undefined) refuse(response, 403, 'Web pages are not served.');
    else if (url.startsWith(PROOF_PATH)) {
      await this.window.ping();
      response.end(proofOf(this, url.slice(PROOF_PATH.length)));
    } else if (!hasBearer) refuse(response, 401, 'Missing or wrong bearer.');
    else if (url !== '/mcp') refuse(response, 404, 'Not found.');
    else await (await (this.#endpoint ??= this.window.loadEndpoint(this.bearer))).handle(request, response);
  }
}

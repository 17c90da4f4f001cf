import { randomUUID } from 'node:crypto';
import { Agent, request, type IncomingMessage, type RequestOptions } from 'node:http';
import { createInterface } from 'node:readline';
import { PROOF_PATH, proofOf, RELAY_HEADER, type WindowAddress } from '../window-address';

export interface Message {
  jsonrpc: '2.0';
  id?: string | number;
  method?: string;
  params?: Record<string, unknown>;
  result?: unknown;
  error?: { code: number; message: string };
}

const PROOF_MS = 5_000;
const OPEN_MS = 30_000;

/** Not the global agent, which an environment variable can send through a proxy. */
const agent = new Agent();
const RELAY_ID = randomUUID();

/** Whether the window is there, and is the one that wrote this address. It is told no secret. */
export async function isAnswering(address: WindowAddress): Promise<boolean> {
  const challenge = randomUUID();
  const wanted = proofOf(address, challenge);
  let proof = '';
  try {
    const response = await send(address, { path: PROOF_PATH + challenge, signal: AbortSignal.timeout(PROOF_MS) });
    for await (const chunk of response) if ((proof += String(chunk)).length > wanted.length) break;
  } catch {
    return false;
  }
  return proof === wanted;
}

function send({ port }: WindowAddress, options: RequestOptions, body?: string) {
  return new Promise<IncomingMessage>((resolve, reject) => {
    request({ ...options, host: '127.0.0.1', port, agent }, resolve)
      .on('error', reject)
      .end(body);
  });
}

/** The window sends each message as one `data:` line of an event stream. */
export async function* messagesIn(response: IncomingMessage): AsyncGenerator<Message> {
  // A reader that has its answer stops, and aborts the request. That error would have no listener, and end the relay.
  const lines = createInterface({ input: response }).on('error', () => undefined);
  for await (const line of lines) {
    if (line.startsWith('data: {')) yield JSON.parse(line.slice('data: '.length)) as Message;
  }
}

/** One MCP session with a window. */
export class Connection {
  #sessionId: string | undefined;
  #isLost = false;
  /** The window's answer to `initialize`. */
  greeting: unknown;

  private constructor(readonly address: WindowAddress) {}

  /** `onMessage` gets what the window sends unasked. */
  static async open(address: WindowAddress, initialize: Message, onMessage: (message: Message) => void) {
    const connection = new Connection(address);
    const signal = AbortSignal.timeout(OPEN_MS);
    const response = await connection.post(initialize, signal);
    connection.#sessionId = response.headers['mcp-session-id']?.toString();
    for await (const { result } of messagesIn(response)) connection.greeting = result;
    if (connection.greeting === undefined) throw new Error(`The window answered ${response.statusCode}.`);
    (await connection.post({ jsonrpc: '2.0', method: 'notifications/initialized' }, signal)).resume();
    const stream = await connection.#request('GET');
    const listen = async () => {
      for await (const message of messagesIn(stream)) onMessage(message);
    };
    const lose = () => (connection.#isLost = true);
    listen().then(lose, lose);
    return connection;
  }

  get isLost(): boolean {
    return this.#isLost;
  }

  post(message: Message, signal: AbortSignal): Promise<IncomingMessage> {
    return this.#request('POST', signal, JSON.stringify(message));
  }

  /** The window stops the session's calls. */
  async close(): Promise<void> {
    if (!this.#isLost) await this.#request('DELETE', AbortSignal.timeout(PROOF_MS)).catch(() => undefined);
  }

  #request(method: string, signal?: AbortSignal, body?: string): Promise<IncomingMessage> {
    const headers = {
      authorization: `Bearer ${this.address.bearer}`,
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      [RELAY_HEADER]: RELAY_ID,
      ...(this.#sessionId && { 'mcp-session-id': this.#sessionId }),
    };
    return send(this.address, { method, path: '/mcp', headers, signal }, body);
  }
}

import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { readAddresses } from '../window-address';
import { Connection, isAnswering, messagesIn, type Message } from './connection';
import { answerWithoutWindow, failure, interrupted } from './without-window';

const TIMES = {
  /** Long enough for a window that is starting or reloading. */
  waitForWindowMs: 10_000,
  lookEveryMs: 250,
  /** A window answers every call before this, unless it is frozen. */
  giveUpMs: 170_000,
  probeEveryMs: 10_000,
};
/** A window that is only busy misses one or two. */
const MOST_MISSED_PROBES = 3;

/** Passes a client's MCP messages to a window of one workspace. It outlives reloads, and never repeats a request. */
export class Relay {
  #initialize: Message | undefined;
  #connection: Connection | undefined;
  #connecting: Promise<Connection | undefined> | undefined;
  /** Where the client's list of tools came from, if it has one. */
  #listedBy: Connection | 'no window' | undefined;
  readonly #requests = new Map<unknown, AbortController>();
  readonly #closed = new AbortController();
  readonly #times: typeof TIMES;

  constructor(
    private readonly folder: string,
    private readonly write: (message: Message) => void,
    times: Partial<typeof TIMES> = {},
  ) {
    this.#times = { ...TIMES, ...times };
  }

  async receive(message: Message): Promise<void> {
    const { id, method, params } = message;
    if (method === 'notifications/cancelled') this.#requests.get(params?.requestId)?.abort();
    // The window asks its clients nothing, and needs no other notification.
    if (id === undefined || method === undefined) return;
    const cancellation = new AbortController();
    this.#requests.set(id, cancellation);
    const answer = await this.#answer(message, cancellation.signal).catch(() => interrupted(message));
    this.#requests.delete(id);
    if (!cancellation.signal.aborted) this.write({ jsonrpc: '2.0', id, ...answer });
  }

  async close(): Promise<void> {
    this.#closed.abort();
    await this.#connection?.close();
  }

  async #answer(request: Message, cancelled: AbortSignal): Promise<Pick<Message, 'result' | 'error'>> {
    const { method } = request;
    if (method === 'ping') return { result: {} };
    if (method === 'initialize') {
      if (!this.#initialize) this.#watch().catch(() => undefined);
      this.#initialize = request;
    }
    if (!this.#initialize) return { error: { code: -32601, message: 'A session starts with initialize.' } };
    const isWorthWaiting = method === 'initialize' || method === 'tools/call' || this.#connection !== undefined;
    const connection = await this.#window(isWorthWaiting ? this.#times.waitForWindowMs : 0);
    if (method === 'tools/list') this.#listedBy = connection ?? 'no window';
    else this.#outdateList(connection);
    if (!connection) return answerWithoutWindow(request);
    return method === 'initialize' ? { result: connection.greeting } : this.#forward(connection, request, cancelled);
  }

  async #forward(connection: Connection, request: Message, cancelled: AbortSignal) {
    cancelled.throwIfAborted();
    const done = new AbortController();
    const timer = globalThis.setTimeout(() => done.abort(), this.#times.giveUpMs);
    const cancel = () => {
      const notice = { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: request.id } } as const;
      const end = () => done.abort();
      connection.post(notice, done.signal).then(end, end);
    };
    try {
      const response = await connection.post(request, done.signal);
      if (response.statusCode !== 200) {
        const { error } = (await json(response)) as Message;
        return failure(request, 'request', `${error?.message ?? ''} Nothing was sent.`);
      }
      // Only now, so that a cancellation cannot overtake its request.
      if (cancelled.aborted) cancel();
      cancelled.addEventListener('abort', cancel);
      this.#untilSilent(connection, done.signal).then(cancel, () => undefined);
      for await (const message of messagesIn(response)) {
        if (message.method === undefined) return message;
        this.write(message);
      }
      return interrupted(request);
    } finally {
      clearTimeout(timer);
      done.abort();
    }
  }

  /** A window that has just proved itself. Nothing, when none does in time. */
  async #window(waitMs: number): Promise<Connection | undefined> {
    const deadline = performance.now() + waitMs;
    for (;;) {
      const connection = await (this.#connecting ??= this.#connect().finally(() => (this.#connecting = undefined)));
      if (connection || performance.now() >= deadline) return connection;
      await setTimeout(this.#times.lookEveryMs, undefined, { signal: this.#closed.signal });
    }
  }

  async #connect(): Promise<Connection | undefined> {
    const known = this.#connection?.isLost === false ? this.#connection : undefined;
    if (known && (await isAnswering(known.address))) return known;
    for (const address of await readAddresses(this.folder)) {
      if (!this.#initialize || address.bearer === known?.address.bearer || !(await isAnswering(address))) continue;
      const connection = await Connection.open(address, this.#initialize, this.write).catch(() => undefined);
      if (!connection) continue;
      return (this.#connection = connection);
    }
    return undefined;
  }

  /** Finds a window that comes later, so that the client learns of its tools. */
  async #watch(): Promise<never> {
    for (;;) {
      await setTimeout(4 * this.#times.lookEveryMs, undefined, { signal: this.#closed.signal });
      if (this.#connection?.isLost !== false || this.#listedBy === 'no window')
        this.#outdateList(await this.#window(0));
    }
  }

  #outdateList(connection: Connection | undefined): void {
    if (!connection || this.#listedBy === undefined || this.#listedBy === connection) return;
    this.#listedBy = undefined;
    this.write({ jsonrpc: '2.0', method: 'notifications/tools/list_changed' });
  }

  /** A remote extension host outlives a tab that has crashed, and would wait for its dialog for ever. */
  async #untilSilent({ address }: Connection, signal: AbortSignal): Promise<void> {
    for (let missed = 0; missed < MOST_MISSED_PROBES; missed = (await isAnswering(address)) ? 0 : missed + 1) {
      await setTimeout(this.#times.probeEveryMs, undefined, { signal });
    }
  }
}

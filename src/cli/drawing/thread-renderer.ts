import { Worker } from 'node:worker_threads';
import * as l10n from '@vscode/l10n';
import {
  DRAWING_TIMEOUT_MS,
  DrawingQueue,
  drawingTimedOut,
  Problem,
  type DrawingBackend,
  type DrawOptions,
} from '../../blog';
import type { Drawable, DrawRequest, Reply } from '../../diagram/protocol';

/** WebAssembly never gives memory back, so a server that has stopped drawing lets the thread go. */
const IDLE_MS = 60_000;
const HEAP_LIMITS = { maxOldGenerationSizeMb: 160, maxYoungGenerationSizeMb: 12 };

/**
 * Draws in a thread. A layout cannot be interrupted, and on the main thread it would hold up Ctrl+C, the MCP server
 * and the renewal of locks. A thread can be ended.
 */
export class ThreadRenderer implements DrawingBackend {
  readonly #queue = new DrawingQueue();
  #jobs = 0;
  #thread: Worker | undefined;
  #idle: NodeJS.Timeout | undefined;
  #pending: { resolve(reply: Reply): void; reject(reason: unknown): void } | undefined;

  constructor(private readonly script: string) {}

  draw(drawing: Drawable, { signal }: DrawOptions = {}): Promise<Reply> {
    return this.#queue.add(async () => {
      signal?.throwIfAborted();
      clearTimeout(this.#idle);
      try {
        const reply = await this.#send({ kind: 'draw', job: ++this.#jobs, drawing }, signal);
        // With no line to blame, the fault may be WebAssembly's, which is unsound after a trap.
        if (reply.kind === 'failed' && reply.line === undefined) this.#stop();
        else this.#idle = setTimeout(() => this.#stop(), IDLE_MS).unref();
        return reply;
      } catch (error) {
        this.#stop();
        throw error;
      }
    });
  }

  #send(request: DrawRequest, signal: AbortSignal | undefined): Promise<Reply> {
    const cancel = () => this.#pending?.reject(signal?.reason);
    // This timer is also what keeps the process alive until the reply.
    const timer = setTimeout(() => this.#pending?.reject(drawingTimedOut()), DRAWING_TIMEOUT_MS);
    signal?.addEventListener('abort', cancel);
    return new Promise<Reply>((resolve, reject) => {
      this.#pending = { resolve, reject };
      (this.#thread ??= this.#start()).postMessage(request);
    }).finally(() => {
      this.#pending = undefined;
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
    });
  }

  #start(): Worker {
    const thread = new Worker(this.script, {
      // What a library prints goes to streams that nothing reads, since stdout may be carrying MCP.
      ...{ stdout: true, stderr: true },
      // The environment may hold the token.
      ...{ env: {}, execArgv: [] },
      resourceLimits: HEAP_LIMITS,
    });
    // One that was stopped may still have something on its way.
    const pending = () => (thread === this.#thread ? this.#pending : undefined);
    thread.on('message', (reply: Reply) => pending()?.resolve(reply));
    thread.on('error', (error: NodeJS.ErrnoException) => {
      pending()?.reject(problemOf(error));
      if (thread === this.#thread) this.#stop();
    });
    // Once written to, an open stream would keep the process alive.
    thread.stdout.destroy();
    thread.stderr.destroy();
    thread.unref();
    return thread;
  }

  #stop(): void {
    void this.#thread?.terminate();
    this.#thread = undefined;
  }
}

const problemOf = ({ code, message }: NodeJS.ErrnoException) =>
  code === 'ERR_WORKER_OUT_OF_MEMORY'
    ? new Problem('drawing.memory', {
        what: l10n.t('Drawing the picture took too much memory.'),
        next: l10n.t('Split it into smaller diagrams.'),
      })
    : new Problem('drawing.crashed', { what: l10n.t('It could not be drawn: {0}', message) });

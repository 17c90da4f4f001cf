import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { digestOf, Problem, remoteDigest, visibilityOf } from '../blog';
import { callTool, type Call } from './call-tool';
import { asProblem, failureOf } from './failures';
import type { AgentHost } from './host';
import { ALL_TOOLS, offered, offeredTools } from './registry';

export const TIMES = {
  /** A client is assumed to give up after 180 s, whatever progress it has been sent. */
  answerWithinMs: 150_000,
  progressEveryMs: 10_000,
  keepResultMs: 600_000,
};
/** Far above what a chat runs at once. Each call can hold a post in memory. */
export const MAX_RUNNING_CALLS = 100;

const CANCELLED = new Problem('declined', {
  what: 'The person cancelled it in the editor. What had been sent by then stays.',
  next: 'Do not try again unless they ask.',
});

export interface ClientCall extends Call {
  /** `id` is the same across a chat's reconnections. */
  client: { id: string | undefined; ended: AbortSignal };
}

interface Work {
  name: string;
  stop: AbortController;
  result: Promise<CallToolResult>;
  progress?: string;
  /** Of the call that is waiting for it, or else of the editor. */
  report?: Call['report'];
  /** Ends what the editor shows of it while no call is waiting. */
  reclaim?: () => void;
  /** Once it has ended: how many changing calls had by then. */
  endedAfter?: number;
}

/**
 * Answers every call before its client gives up. Work that takes longer goes on, and its result is given to that
 * client's next call with the same arguments, so that a repeat sends nothing twice.
 */
export class RunningCalls {
  readonly #running = new Set<Work>();
  /** Work whose result has reached no client, by client, tool and arguments. */
  readonly #unclaimed = new Map<string, Work>();
  readonly #times: typeof TIMES;
  #changes = 0;

  constructor(private readonly host: AgentHost) {
    this.#times = { ...TIMES, ...host.times };
  }

  async call(call: ClientCall): Promise<CallToolResult> {
    const key = keyOf(call);
    const deadline = performance.now() + this.#times.answerWithinMs;
    const earlier = this.#isOffered(call.name) ? this.#unclaimed.get(key) : undefined;
    this.#unclaimed.delete(key);
    earlier?.reclaim?.();
    const hadEnded = earlier?.endedAfter !== undefined;
    let first = earlier && (await this.#wait(earlier, call, deadline));
    if (earlier && !first) return this.#leave(key, earlier, call);
    if (earlier && first && hadEnded) {
      try {
        if (!(await this.#stillHolds(earlier, first, call.signal))) first = undefined;
      } catch (error) {
        this.#leave(key, earlier, call);
        return failureOf(asProblem(error, call.signal));
      }
    }
    if (first?.isError && earlier?.stop.signal.reason === CANCELLED) return failureOf(CANCELLED);
    // The file may have changed since that work read it, and work that was cancelled was not done.
    const isOutdated = first?.isError ? earlier?.stop.signal.aborted : toolOf(call.name)?.readsFile;
    if (first && !isOutdated) return first;

    if (this.#running.size >= MAX_RUNNING_CALLS) {
      return failureOf(new Problem('busy', { what: `${MAX_RUNNING_CALLS} calls are already running.` }));
    }
    const work = this.#start(call);
    const result = await this.#wait(work, call, deadline);
    if (!result) return this.#leave(key, work, call);
    return first && !first.isError && result.structuredContent?.action === 'unchanged' ? first : result;
  }

  stopWithheld(): void {
    for (const { name, stop } of this.#running) {
      try {
        offered(name, this.host.blog.settings());
      } catch (refusal) {
        stop.abort(refusal);
      }
    }
  }

  stopAll(): void {
    for (const { stop } of this.#running) stop.abort();
  }

  #isOffered(name: string): boolean {
    return offeredTools(this.host.blog.settings()).some((tool) => tool.name === name);
  }

  /** A result that has been lying here must not report what has been undone since, from wherever. */
  async #stillHolds(work: Work, { isError, structuredContent }: CallToolResult, signal: AbortSignal) {
    if (!isError && toolOf(work.name)?.effect === 'add') return true;
    const { id, rev, visibility } = structuredContent ?? {};
    if (typeof id !== 'string' || rev === undefined) return work.endedAfter === this.#changes;
    try {
      const { post } = await this.host.blog.reader(signal).post({ id });
      return remoteDigest(post) === rev && visibilityOf(post) === visibility;
    } catch (error) {
      if (error instanceof Problem && error.code === 'post.missing') return false;
      throw error;
    }
  }

  #start(call: Call): Work {
    const stop = new AbortController();
    const report = (progress: string) => {
      work.progress = progress;
      work.report?.(progress);
    };
    // It begins in the next turn, when the caller is listening.
    const result = Promise.resolve()
      .then(() => callTool(this.host, { ...call, signal: stop.signal, report }))
      .finally(() => {
        this.#running.delete(work);
        if (toolOf(call.name)?.effect !== 'read') this.#changes++;
        work.endedAfter = this.#changes;
        work.reclaim?.();
      });
    const work: Work = { name: call.name, stop, result };
    this.#running.add(work);
    return work;
  }

  /** Resolves with nothing at the deadline, or when the call is cancelled. */
  async #wait(work: Work, { signal, report }: Call, deadline: number): Promise<CallToolResult | undefined> {
    let giveUp!: (nothing?: undefined) => void;
    const cancel = () => {
      work.stop.abort();
      giveUp();
    };
    const outcome = new Promise<CallToolResult | undefined>((resolve) => {
      giveUp = resolve;
      void work.result.then(resolve);
    });
    const timer = setTimeout(giveUp, deadline - performance.now());
    const ticker = setInterval(() => report(work.progress ?? '…'), this.#times.progressEveryMs);
    work.report = report;
    signal.addEventListener('abort', cancel);
    if (signal.aborted) cancel();
    try {
      return await outcome;
    } finally {
      clearTimeout(timer);
      clearInterval(ticker);
      work.report = undefined;
      signal.removeEventListener('abort', cancel);
    }
  }

  /** Work that no call is waiting for can be seen and cancelled in the editor, and ends with its chat. */
  #show(work: Work, { ended }: ClientCall['client']): void {
    const cancel = () => work.stop.abort();
    const shown = this.host.showWork(toolOf(work.name)?.title() ?? work.name, () => work.stop.abort(CANCELLED));
    work.report = (progress) => shown.report(progress);
    if (work.progress) shown.report(work.progress);
    ended.addEventListener('abort', cancel);
    work.reclaim = () => {
      work.reclaim = work.report = undefined;
      ended.removeEventListener('abort', cancel);
      shown.end();
    };
  }

  #leave(key: string, work: Work, { client }: ClientCall): CallToolResult {
    if (work.endedAfter === undefined && !work.stop.signal.aborted) this.#show(work, client);
    this.#unclaimed.set(key, work);
    const forget = () => this.#unclaimed.get(key) === work && this.#unclaimed.delete(key);
    void work.result.then(() => setTimeout(forget, this.#times.keepResultMs).unref());
    return failureOf(
      new Problem('unfinished', {
        what: `${work.name} needs more time, and is still running.`,
        state: work.progress && `It has got this far: "${work.progress}"`,
        next: 'Call it again with the same arguments to wait for its result; that sends nothing twice. If it is waiting for an answer, first tell the person that a question is waiting for them.',
      }),
    );
  }
}

const keyOf = ({ client, name, args }: ClientCall) =>
  digestOf([
    client.id,
    name,
    Object.entries(args ?? {})
      .filter(([, value]) => value !== null)
      .sort(([a], [b]) => (a < b ? -1 : 1)),
  ]);

const toolOf = (name: string) => ALL_TOOLS.find((tool) => tool.name === name);

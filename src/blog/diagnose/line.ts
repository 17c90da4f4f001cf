import { VelogError } from '../../velog/error';
import { describe, explain, Problem } from '../model/problem';
import type { PushJob } from '../push/job';

/** One line of the connection check. */
export interface CheckLine {
  /** Stable, and in English. */
  id: string;
  title: string;
  /** A line is skipped when one that it depends on has failed, or nobody is signed in. */
  status: 'pass' | 'fail' | 'skip';
  detail: string;
  /** What to do. */
  next?: string;
  /** For the report: codes, numbers and the names in Velog's schema, and never a message, which could name someone. */
  facts?: string;
}

export type Outcome = Omit<CheckLine, 'id' | 'title'>;

const STEP_MS = 4_500;
const WHOLE_MS = 10_000;

export type InTime = <Result>(work: (signal: AbortSignal) => Promise<Result>, limitMs?: number) => Promise<Result>;

/** Returns a function that runs a step, and stops it when its own time is up or that of the whole check. */
export function startTimer(signal: AbortSignal): InTime {
  const end = performance.now() + WHOLE_MS;
  return async (work, limitMs = STEP_MS) => {
    const left = Math.min(limitMs, Math.ceil(end - performance.now()));
    if (left <= 0) throw new VelogError('timeout');
    const limited = AbortSignal.any([signal, AbortSignal.timeout(left)]);
    const stopped = new Promise<never>((_, reject) =>
      limited.addEventListener('abort', () => reject(new VelogError('timeout'))),
    );
    try {
      return await Promise.race([work(limited), stopped]);
    } catch (error) {
      signal.throwIfAborted();
      throw limited.aborted ? new VelogError('timeout') : error;
    }
  };
}

export type CheckJob = PushJob & { inTime: InTime };

export function failed(error: unknown, next: string): Outcome {
  if (error instanceof VelogError)
    return {
      status: 'fail',
      detail: describe(error).what,
      next,
      facts: [
        error.kind,
        error.status,
        (error.kind === 'changed' ? /^[\w., ]+$/ : /\b(?:E[A-Z]{4,}|certificate)\b/).exec(error.message)?.[0],
      ]
        .filter(Boolean)
        .join(' '),
    };
  const problem = explain(error);
  if (problem instanceof Problem)
    return { status: 'fail', detail: problem.wording.what, next: problem.wording.next ?? next, facts: problem.code };
  return { status: 'fail', detail: error instanceof Error ? error.message : String(error), next, facts: 'unexpected' };
}

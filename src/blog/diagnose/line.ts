import { VelogError } from '../../velog/error';
import { describe, explain, Problem } from '../model/problem';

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

/** So that all of the check ends within about ten seconds, whatever hangs. */
const STEP_MS = 4_500;

/** Runs a step, and stops it when its time is up. */
export async function inTime<Result>(
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
  limitMs = STEP_MS,
): Promise<Result> {
  const limited = AbortSignal.any([signal, AbortSignal.timeout(limitMs)]);
  const stopped = new Promise<never>((_, reject) =>
    limited.addEventListener('abort', () => reject(new VelogError('timeout'))),
  );
  try {
    return await Promise.race([work(limited), stopped]);
  } catch (error) {
    signal.throwIfAborted();
    throw limited.aborted ? new VelogError('timeout') : error;
  }
}

export function failed(error: unknown, next: string): Outcome {
  if (error instanceof VelogError)
    return {
      status: 'fail',
      detail: describe(error).what,
      next,
      facts: [error.kind, error.status, /\b(?:E[A-Z]{4,}|certificate)\b/.exec(error.message)?.[0]]
        .filter(Boolean)
        .join(' '),
    };
  const problem = explain(error);
  if (problem instanceof Problem)
    return { status: 'fail', detail: problem.wording.what, next: problem.wording.next ?? next, facts: problem.code };
  return { status: 'fail', detail: error instanceof Error ? error.message : String(error), next, facts: 'unexpected' };
}

import { DatabaseError } from './errors';
import { EMPTY_200, json, type Reply } from './reply';

export interface Effect {
  /** Whether Velog handles the request all the same. */
  isApplied: boolean;
  /** What the client gets in place of Velog's answer. */
  instead?: Reply | 'disconnect' | 'silence';
}

// Seen on velog.io with this status.
const GATEWAY_PAGE: Reply = {
  status: 200,
  headers: { 'content-type': 'text/html' },
  body: '<!DOCTYPE html><html><head><title>502 Bad Gateway</title></head><body><h1>Bad Gateway</h1></body></html>',
};

const serverError = (message: string) => json(500, { errors: [{ message }], data: null });

export const EFFECTS = {
  'lost-reply': { isApplied: true, instead: 'disconnect' },
  dropped: { isApplied: false, instead: 'disconnect' },
  'empty-200': { isApplied: false, instead: EMPTY_200 },
  html: { isApplied: false, instead: GATEWAY_PAGE },
  'html-after': { isApplied: true, instead: GATEWAY_PAGE },
  '500': { isApplied: false, instead: serverError(new DatabaseError('internal error').message) },
  pool: { isApplied: false, instead: serverError('Timed out fetching a new connection from the connection pool.') },
  hang: { isApplied: false, instead: 'silence' },
  'hang-after': { isApplied: true, instead: 'silence' },
  redirect: { isApplied: false, instead: { status: 307, headers: { location: 'https://elsewhere.invalid/' } } },
  // The resolver itself breaks off.
  'half-applied': { isApplied: true },
  '429': { isApplied: false, instead: json(429, { message: 'is abused user', name: 'Too many requests' }) },
  '400': { isApplied: false, instead: json(400, { message: 'Not found file', name: 'BAD_REQUEST' }) },
  // A firewall or a proxy that stands in front.
  '403-page': { isApplied: false, instead: { ...GATEWAY_PAGE, status: 403 } },
  '413-page': { isApplied: false, instead: { ...GATEWAY_PAGE, status: 413 } },
  '404': { isApplied: false, instead: json(404, { message: 'Route not found' }) },
  '410': { isApplied: false, instead: { status: 410 } },
} satisfies Record<string, Effect>;

export type Fault = keyof typeof EFFECTS;

interface Planned {
  kind: string;
  /** Requests of this kind still to let pass. */
  skip: number;
}

/** The faults and hooks that a test has planned for coming requests. */
export class Plan {
  #faults: (Planned & { fault: Fault; times: number })[] = [];
  #hooks: (Planned & { hook: () => unknown })[] = [];

  fail(kind: string, fault: Fault, { times = 1, skip = 0 } = {}): void {
    // Tests are not type-checked, and a misspelt fault must not pass for one that was survived.
    if (!Object.hasOwn(EFFECTS, fault)) throw new TypeError(`The fake Velog has no fault "${fault}".`);
    if (fault === 'half-applied' && kind !== 'editPost') throw new TypeError('Only editPost can be half applied.');
    this.#faults.push({ kind, fault, times, skip });
  }

  before(kind: string, hook: () => unknown, { skip = 0 } = {}): void {
    this.#hooks.push({ kind, hook, skip });
  }

  /** Faults that are due together strike successive requests, in the order they were planned. */
  takeFault(kind: string): Fault | undefined {
    const due = countDown(this.#faults, kind).find(({ times }) => times > 0);
    if (due) due.times -= 1;
    return due?.fault;
  }

  takeHooks(kind: string): (() => unknown)[] {
    const due = countDown(this.#hooks, kind);
    this.#hooks = this.#hooks.filter((planned) => !due.includes(planned));
    return due.map(({ hook }) => hook);
  }

  clearFaults(): void {
    this.#faults = [];
  }

  reset(): void {
    this.#faults = [];
    this.#hooks = [];
  }
}

/** Counts one request against the entries of its kind, and returns those that had nothing left to skip. */
function countDown<Entry extends Planned>(entries: Entry[], kind: string): Entry[] {
  const due: Entry[] = [];
  for (const entry of entries.filter((candidate) => candidate.kind === kind)) {
    if (entry.skip > 0) entry.skip -= 1;
    else due.push(entry);
  }
  return due;
}

import { Declined, Problem } from './problem';

export const wasAborted = (error: unknown) => error instanceof Error && error.name === 'AbortError';

export const isCancellation = (error: unknown) => error instanceof Declined || wasAborted(error);

export const needsSignIn = (error: unknown) =>
  error instanceof Problem && (error.code === 'velog.signed-out' || error.code === 'velog.expired');

/** Of work on several files. After any other failure, the next file still gets its turn. */
export const endsBatch = (error: unknown) => needsSignIn(error) || isCancellation(error);

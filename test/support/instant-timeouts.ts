import { vi } from 'vitest';
import type { Writer } from './writer';

/** A request that Velog leaves unanswered times out at once, until `mockRestore`. */
export function timeOutAtOnce({ velog }: Writer) {
  let hanging: AbortController | undefined;
  velog.onSilence(() => hanging?.abort());
  return vi.spyOn(AbortSignal, 'timeout').mockImplementation(() => (hanging = new AbortController()).signal);
}

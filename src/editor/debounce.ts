/** Runs work once things have been quiet for a moment, and never twice at once. */
export function debounced(ms: number, work: () => Promise<void>, onFailure: (error: unknown) => void) {
  let timer: NodeJS.Timeout | undefined;
  let running = Promise.resolve();
  const dispose = () => clearTimeout(timer);
  const trigger = () => {
    dispose();
    timer = setTimeout(() => void (running = running.then(work).catch(onFailure)), ms);
  };
  return { trigger, dispose };
}

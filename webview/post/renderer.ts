/** The worker's whole script, which the build puts here. */
declare const RENDER_WORKER: string;

export type Rendered = { html: string } | { failure: string } | { isTooSlow: true };

const TIMEOUT_MS = 10_000;
/** After this long, a newer text does not wait for the one in hand. */
const PATIENCE_MS = 2_000;

/** Velog's parser can take minutes on odd input, so it runs in a worker that can be stopped. */
export class Renderer<Job extends { body: string }> {
  readonly #script = URL.createObjectURL(new Blob([RENDER_WORKER], { type: 'text/javascript' }));
  #worker = this.#start();
  #running: { job: Job; since: number; timer: number } | undefined;
  #next: Job | undefined;

  constructor(private readonly onRendered: (job: Job, rendered: Rendered) => void) {}

  /** Of the jobs that come while one is running, only the last is done. */
  render(job: Job): void {
    if (this.#running && performance.now() - this.#running.since > PATIENCE_MS) this.#stop();
    this.#next = this.#running && job;
    if (this.#running) return;
    const timer = setTimeout(() => {
      this.#stop();
      this.#finish(job, { isTooSlow: true });
    }, TIMEOUT_MS);
    this.#running = { job, since: performance.now(), timer };
    this.#worker.postMessage(job.body);
  }

  #start(): Worker {
    const worker = new Worker(this.#script);
    worker.onmessage = ({ data }: MessageEvent<Rendered>) => {
      if (worker === this.#worker && this.#running) this.#finish(this.#running.job, data);
    };
    return worker;
  }

  #stop(): void {
    clearTimeout(this.#running?.timer);
    this.#running = undefined;
    this.#worker.terminate();
    this.#worker = this.#start();
  }

  #finish(job: Job, rendered: Rendered): void {
    clearTimeout(this.#running?.timer);
    this.#running = undefined;
    if (this.#next) this.render(this.#next);
    this.onRendered(job, rendered);
  }
}

import { GRAPHQL_V3 } from './addresses';
import { fitOf, optionalFieldsOf, type Known } from './drift';
import { VelogError } from './error';
import { ping, type Operation } from './operations';
import { introspection, type Schema } from './schema';

const MOST_NAMED = 5;

/** v3 answers a request that it cannot understand just as it does a passing failure. */
export const isTurnedDown = (error: unknown, { endpoint }: Operation<unknown>): error is VelogError =>
  error instanceof VelogError && error.kind === 'empty-reply' && endpoint === GRAPHQL_V3;

function refuseFaults(faults: readonly string[]): void {
  const names = faults.slice(0, MOST_NAMED).map((fault) => fault.slice(1));
  if (names.length > 0) throw new VelogError('changed', names.join(', '));
}

/** Finds out why Velog turned a request down, and remembers the fields that it no longer has. */
export class DriftWatch {
  #known: Known | undefined;

  constructor(
    private readonly askAnonymously: <Data>(
      operation: Operation<Data>,
      signal?: AbortSignal,
    ) => Promise<{ data: Data }>,
    private readonly log: (line: string) => void,
  ) {}

  /** The operation without what is known to be gone. */
  fitted<Data>(operation: Operation<Data>): Operation<Data> {
    return this.#known && operation.endpoint === GRAPHQL_V3 ? fitOf(operation, this.#known).operation : operation;
  }

  /** Resolves if the query is worth sending again as `fitted`. Otherwise it rejects with the change, or with `failure`. */
  async learnFrom<Data>(
    query: Operation<Data>,
    failure: VelogError,
    ask: (asked: Operation<Data>) => Promise<unknown>,
    signal?: AbortSignal,
  ): Promise<void> {
    const schema = await this.#schema(signal);
    const known = schema ?? (await this.#findGone(query, failure, ask, signal));
    const { faults, dropped } = fitOf(query, known);
    refuseFaults(faults);
    if (schema && dropped.length === 0) throw failure;
    if (dropped.length > 0) this.log(`Going on without ${dropped.join(', ')}.`);
    this.#known = known;
  }

  /** Rejects with the change that made a write fail, if the schema shows one. The write is never sent again. */
  async explainWrite(mutation: Operation<unknown>): Promise<void> {
    const schema = await this.#schema();
    if (schema) refuseFaults(fitOf(mutation, schema).faults);
  }

  /**
   * With no schema, each field that can be left out is tried. One counts as gone only if the query works without it and
   * fails with it, at a time when Velog answers anything else.
   */
  async #findGone<Data>(
    query: Operation<Data>,
    failure: VelogError,
    ask: (asked: Operation<Data>) => Promise<unknown>,
    signal?: AbortSignal,
  ) {
    const works = (without: readonly string[]) =>
      ask(fitOf(query, without).operation).then(
        () => true,
        (error: unknown) => (isTurnedDown(error, query) ? false : Promise.reject(error as Error)),
      );
    const requireAnswer = () => this.askAnonymously(ping(GRAPHQL_V3), signal).catch(() => Promise.reject(failure));
    const earlier = this.#known && !('get' in this.#known) ? this.#known : [];
    await requireAnswer();
    let gone = optionalFieldsOf(query);
    if (!(await works(gone))) {
      await requireAnswer();
      if (!(await works(gone))) throw new VelogError('changed', query.name);
    }
    for (const name of gone) {
      const others = gone.filter((other) => other !== name);
      if ((await works(others)) || (await works(others))) gone = others;
    }
    return [...new Set([...earlier, ...gone])];
  }

  /** Nothing, when Velog does not tell. */
  async #schema(signal?: AbortSignal): Promise<Schema | undefined> {
    const reply = await this.askAnonymously(introspection, signal).catch(() => signal?.throwIfAborted());
    return reply?.data;
  }
}

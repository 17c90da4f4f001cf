import type { IncomingMessage, ServerResponse } from 'node:http';
import { answerCode, answerSendMail } from './auth-route';
import { answerCdn } from './cdn-route';
import { HOUR } from './clock';
import { EFFECTS, Plan, type Effect } from './faults';
import { answerV2, answerV3 } from './graphql-route';
import { V2_HOST } from './hosts';
import { EMPTY_200, json, type Reply } from './reply';
import { receive, type LoggedRequest, type Received } from './request';
import { signIn } from './sign-in';
import { Store } from './store';
import { Tokens } from './tokens';
import { answerUpload } from './upload-route';

const V2_ACCESS_LIFE = HOUR;

export type Handler = (host: string, message: IncomingMessage, response: ServerResponse) => void;

/** Velog's three hosts, however a request reaches them. */
export class Site {
  readonly store = new Store();
  readonly tokens = new Tokens(this.store);
  readonly plan = new Plan();
  readonly requests: LoggedRequest[] = [];
  /** Thrown by a test's hook or by the fake itself. To the client each is only a lost connection. */
  readonly crashes: unknown[] = [];
  onSilence: () => void = () => undefined;
  readonly #unanswered = new Set<ServerResponse>();

  readonly handle: Handler = (host, message, response) => {
    this.#unanswered.add(response);
    response.on('close', () => this.#unanswered.delete(response));
    this.#serve(host, message, response).catch((error: unknown) => {
      // A client may give up halfway through sending.
      if (message.readableEnded) this.crashes.push(error);
      response.destroy();
    });
  };

  reset(): void {
    for (const response of this.#unanswered) response.destroy();
    this.store.reset();
    this.plan.reset();
    this.requests.length = 0;
  }

  async #serve(host: string, message: IncomingMessage, response: ServerResponse) {
    const request = await receive(host, message);
    const { path, kind, query, variables, headers, bytes } = request;
    this.requests.push({ host, path, kind, query, variables, headers, bytes });
    for (const hook of this.plan.takeHooks(kind)) await hook();

    const fault = this.plan.takeFault(kind);
    const effect: Effect | undefined = fault && EFFECTS[fault];
    const answer = effect?.isApplied === false ? EMPTY_200 : await this.#answer(request, fault === 'half-applied');
    const outcome = effect?.instead ?? answer;
    if (outcome === 'silence') {
      this.onSilence();
      return;
    }
    if (outcome === 'disconnect') {
      response.destroy();
      return;
    }
    const date = new Date(this.store.clock.now()).toUTCString();
    response.writeHead(outcome.status, { ...outcome.headers, date }).end(outcome.body);
  }

  async #answer(request: Received, failsHalfway: boolean): Promise<Reply> {
    const { store } = this;
    const { host, kind, headers } = request;
    if (kind === 'cdn') return answerCdn(request, store);
    if (kind === 'sendmail') return answerSendMail(request, store);
    if (kind === 'code') return answerCode(request, store, this.tokens);
    if (kind === 'unknown') return json(404, { message: 'Route not found' });
    if (headers.origin !== undefined && !/^https:\/\/([\w-]+\.)?velog\.io$/.test(headers.origin)) return EMPTY_200;

    const caller = signIn(this.tokens, headers, host === V2_HOST ? V2_ACCESS_LIFE : undefined);
    const answerGraphql = host === V2_HOST ? answerV2 : answerV3;
    const reply = await (kind === 'upload'
      ? answerUpload(request, store, caller.user)
      : answerGraphql(request, { store, caller, failsHalfway }));
    return { ...reply, headers: { ...reply.headers, 'set-cookie': caller.cookies } };
  }
}

import * as z from 'zod/mini';
import { UPLOAD } from './addresses';
import { download, findPicture, probeCdn } from './cdn';
import { fillGaps } from './drift';
import { DriftWatch, isTurnedDown } from './drift-watch';
import { VelogError } from './error';
import { mailLink, redeemCode } from './mail-sign-in';
import { whoAmI, type Operation, type Viewer } from './operations';
import { MAX_REQUEST_BYTES } from './rules';
import type { Account, Session, Tokens } from './session';
import { send, type Request, type Wire } from './transport';

export interface ConnectionOptions extends Wire {
  sleep: (ms: number, signal?: AbortSignal) => Promise<void>;
  timeouts?: typeof TIMEOUTS;
}

/** An upload also gets one millisecond for each 100 bytes. */
const TIMEOUTS = { read: 15_000, write: 30_000, upload: 30_000 };
const BACKOFF_MS = [500, 2_000];

type Sender = Pick<Request, 'tokens' | 'onRenewal'>;
export type WithViewer = { currentUser: Viewer | null };

export const requestBody = (operation: Operation<unknown>, variables: object) =>
  JSON.stringify({ query: operation.document, variables });

/** Sends operations under the sign-in. Reads retry; a write is sent once, and cannot be cancelled on its way. */
export class Connection {
  readonly #drift = new DriftWatch(
    (operation, signal) => this.#send(operation, {}, {}, signal),
    (line) => this.options.log(line),
  );

  constructor(
    private readonly session: Session,
    private readonly options: ConnectionOptions,
  ) {}

  get signedIn(): Account | undefined {
    return this.session.account;
  }

  /** Who is signed in, without asking Velog. */
  account(): Account {
    if (!this.session.account) throw new VelogError('signed-out');
    return this.session.account;
  }

  /** Checks a token with Velog and keeps it only if it works. Until then the current sign-in stands. */
  async signIn(token: string, signal?: AbortSignal): Promise<Account | undefined> {
    let tokens: Tokens = { refresh: token };
    const onRenewal = (renewed: Tokens) => void (tokens = renewed);
    const { data } = await this.#query(whoAmI, {}, () => ({ tokens, onRenewal }), signal);
    if (!data.currentUser) return undefined;
    const account = { id: data.currentUser.id, username: data.currentUser.username };
    await this.session.signIn(account, tokens);
    return account;
  }

  mailLink(address: string, signal?: AbortSignal) {
    return mailLink(this.options, address, this.#timeouts.write, signal);
  }

  /** The code is spent by then, so the tokens are stored before anything else is asked. */
  async signInWithCode(code: string) {
    const redeemed = await redeemCode(this.options, code, this.#timeouts.write);
    if ('refusal' in redeemed) return redeemed;
    await this.session.signIn(redeemed.account, redeemed.tokens);
    return { account: redeemed.account };
  }

  /** Velog renews a refresh token only when it comes without a fresh access token. */
  async renew(signal?: AbortSignal): Promise<void> {
    const { tokens } = this.#sender(this.account());
    await this.session.update(tokens, { tokens: { refresh: tokens.refresh } });
    await this.read(this.account(), whoAmI, {}, signal);
  }

  /** One try of a query just as it is written, for the connection check. */
  probe<Data>(operation: Operation<Data>, variables: object, isSignedIn: boolean, signal: AbortSignal) {
    return this.#send(operation, variables, isSignedIn ? this.#sender(this.account()) : {}, signal);
  }

  probeCdn(signal: AbortSignal): Promise<void> {
    return probeCdn(this.options, this.#timeouts.read, signal);
  }

  /** A read that is only true as this account. `$username` is filled in. */
  async read<Data extends WithViewer>(
    account: Account,
    operation: Operation<Data>,
    variables: object,
    signal?: AbortSignal,
  ) {
    const sent = this.#sender(account);
    const attempt = <Reply>(asked: Operation<Reply>, given: object) =>
      this.#query(asked, given, () => this.#sender(account), signal);
    const ask = () => attempt(operation, { username: this.account().username, ...variables });
    const confirm = async (data: WithViewer) => {
      const viewer = await this.#follow(account, data, sent);
      if (!viewer) throw new VelogError('expired');
      return viewer;
    };
    const reply = await ask().catch(async (error: unknown) => {
      // The draft list is refused both for a dead token and for a username that has changed since signing in.
      if (!(error instanceof VelogError) || (error.status !== 401 && error.status !== 404)) throw error;
      const before = this.account().username;
      const { username } = await confirm((await attempt(whoAmI, {})).data);
      if (username === before) throw error;
      return ask();
    });
    return { ...reply, viewer: await confirm(reply.data) };
  }

  /** A read that anyone may make. With no sign-in, or a dead one, it has no viewer and shows only what is public. */
  async browse<Data extends WithViewer>(operation: Operation<Data>, variables: object, signal?: AbortSignal) {
    const { account } = this.session;
    const sent = account && this.#sender(account);
    const { data } = await this.#query(operation, variables, () => (account ? this.#sender(account) : {}), signal);
    const viewer = account && sent && (await this.#follow(account, data, sent));
    return { data, viewer, hasExpired: account !== undefined && !viewer };
  }

  /** A read of v2, which takes a dead sign-in for none and does not say so. */
  async readV2<Data>(operation: Operation<Data>, variables: object, signal?: AbortSignal): Promise<Data> {
    const { account } = this.session;
    return (await this.#query(operation, variables, () => (account ? this.#sender(account) : {}), signal)).data;
  }

  async write<Data>(account: Account, operation: Operation<Data>, variables: object): Promise<Data> {
    const once = () => this.#guarded(account, (sender) => this.#send(this.#drift.fitted(operation), variables, sender));
    const { data } = await once().catch(async (error: unknown) => {
      if (isTurnedDown(error, operation)) await this.#drift.explainWrite(operation);
      throw error;
    });
    return data;
  }

  download(address: string, signal: AbortSignal): Promise<Buffer> {
    return this.#retrying(() => download(this.options, address, 4 * this.#timeouts.upload, signal), signal);
  }

  /** Fails as a download would, without fetching the picture. */
  findPicture(address: string, signal: AbortSignal): Promise<void> {
    return this.#retrying(() => findPicture(this.options, address, this.#timeouts.read, signal), signal);
  }

  protected async upload(account: Account, body: FormData, bytes: number): Promise<unknown> {
    const request = {
      label: 'Upload',
      endpoint: UPLOAD,
      body,
      timeoutMs: this.#timeouts.upload + Math.ceil(bytes / 100),
    } as const;
    return (await this.#guarded(account, (sender) => send(this.options, { ...request, ...sender }))).json;
  }

  get #timeouts() {
    return this.options.timeouts ?? TIMEOUTS;
  }

  /** Records what a reply says about the sign-in. Resolves with nothing unless it is this account's. */
  async #follow(account: Account, { currentUser }: WithViewer, sent: { tokens: Tokens }): Promise<Viewer | undefined> {
    const { tokens } = this.#sender(account);
    if (currentUser?.id !== account.id) {
      // The person may have signed in again since.
      await this.session.update(sent.tokens, { expired: true });
      return undefined;
    }
    const { id, username } = currentUser;
    if (this.session.expired || username !== this.account().username) {
      await this.session.update(tokens, { expired: false, account: { id, username } });
    }
    return currentUser;
  }

  /** For requests that need a sign-in, where 401 can only mean that it is dead. */
  async #guarded<Result>(account: Account, request: (sender: Sender) => Promise<Result>): Promise<Result> {
    const sender = this.#sender(account);
    try {
      return await request(sender);
    } catch (error) {
      if (!(error instanceof VelogError) || error.status !== 401) throw error;
      await this.session.update(sender.tokens, { expired: true });
      throw new VelogError('expired');
    }
  }

  /** Work begun for one account never goes on under another. */
  #sender(account: Account): Required<Sender> {
    const { tokens } = this.session;
    if (!tokens || this.session.account?.id !== account.id) throw new VelogError('signed-out');
    // Failing to store a renewal must not turn a stored write into a failure. The old token still works.
    const onRenewal = (renewed: Tokens) =>
      this.session.update(tokens, { tokens: renewed }).catch(() => this.options.log('A renewed token was not stored.'));
    return { tokens, onRenewal };
  }

  async #query<Data>(operation: Operation<Data>, variables: object, sender: () => Sender, signal?: AbortSignal) {
    const ask = (asked: Operation<Data>) => this.#send(asked, variables, sender(), signal);
    const withRetries = () => this.#retrying(() => ask(this.#drift.fitted(operation)), signal);
    try {
      return await withRetries();
    } catch (error) {
      if (!isTurnedDown(error, operation)) throw error;
      await this.#drift.learnFrom(operation, error, ask, signal);
      return withRetries();
    }
  }

  async #send<Data>(operation: Operation<Data>, variables: object, sender: Sender, signal?: AbortSignal) {
    const body = requestBody(operation, variables);
    if (Buffer.byteLength(body) > MAX_REQUEST_BYTES) throw new VelogError('too-large');
    const { name: label, endpoint } = operation;
    const isQuery = operation.document.startsWith('query');
    const timeoutMs = this.#timeouts[isQuery ? 'read' : 'write'];
    const { json, time } = await send(this.options, { label, endpoint, body, timeoutMs, signal, ...sender });
    const data = z.object({ data: z.looseObject({}) }).safeParse(json).data?.data;
    fillGaps(data, operation.gaps);
    const parsed = operation.reply.safeParse(data);
    if (!parsed.success || !data) {
      // A write that was answered in another shape may still have been stored.
      throw new VelogError(
        data && isQuery ? 'changed' : 'strange-reply',
        parsed.error?.issues[0]?.path.join('.') || 'data',
      );
    }
    return { data: parsed.data, time };
  }

  async #retrying<Result>(attempt: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    for (const pause of BACKOFF_MS) {
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof VelogError && error.worthRetrying)) throw error;
        await this.options.sleep(pause, signal);
      }
    }
    return attempt();
  }
}

import { z } from 'zod/mini';
import type { ValidImage } from '../images/validate';
import { isCdnAddress, UPLOAD } from './addresses';
import { VelogError } from './error';
import * as operations from './operations';
import type { Listed, Operation, OwnSeries, Post, PostInput, Series } from './operations';
import { MAX_REQUEST_BYTES } from './rules';
import type { Account, Session, Tokens } from './session';
import { send, type Request, type Wire } from './transport';

export interface ClientOptions extends Wire {
  sleep: (ms: number, signal?: AbortSignal) => Promise<void>;
  timeouts?: typeof TIMEOUTS;
}

/** An upload also gets one millisecond for each 100 bytes. */
const TIMEOUTS = { read: 15_000, write: 30_000, upload: 30_000 };
const BACKOFF_MS = [500, 2_000];
const MAX_PAGES = 20;

export interface Overview {
  time: number;
  account: Account & { is_trusted: boolean };
  post: Post | undefined;
  series: OwnSeries[];
  /** Drafts and published posts: at least the newest page of each, and all that were released since `since`. */
  recent: Listed[];
}

type Caller = Pick<Request, 'tokens' | 'onRenewal'>;
type WithUser = { currentUser: Overview['account'] | null };

/** The size of the larger of the two requests that could carry this post. */
export function requestBytes(input: PostInput): number {
  const variables = { input: { ...input, id: '0'.repeat(36) } };
  return Buffer.byteLength(requestBody(operations.writePost, variables));
}

const requestBody = (operation: Operation<unknown>, variables: object) =>
  JSON.stringify({ query: operation.document, variables });

/** Velog's API. Reads retry; a write is sent once, and cannot be cancelled once it is on its way. */
export class VelogClient {
  constructor(
    private readonly session: Session,
    private readonly options: ClientOptions,
  ) {}

  /** Who is signed in, without asking Velog. */
  account(): Account {
    if (!this.session.account) throw new VelogError('signed-out');
    return this.session.account;
  }

  /** Checks a token with Velog and keeps it only if it works. Until then the current sign-in stands. */
  async signIn(token: string, signal?: AbortSignal): Promise<Account | undefined> {
    let tokens: Tokens = { refresh: token };
    const onRenewal = (renewed: Tokens) => void (tokens = renewed);
    const { data } = await this.#retrying(
      () => this.#graphql(operations.whoAmI, {}, { tokens, onRenewal }, signal),
      signal,
    );
    if (!data.currentUser) return undefined;
    const account = { id: data.currentUser.id, username: data.currentUser.username };
    await this.session.signIn(account, tokens);
    return account;
  }

  /** All that a save has to know, in one request unless a list is still newer than `since` at its end. */
  async overview(
    account: Account,
    wanted: { postId?: string; series: boolean; since: (now: number) => number },
    signal?: AbortSignal,
  ): Promise<Overview> {
    const { postId, series, since } = wanted;
    const variables = { id: postId, withPost: postId !== undefined, withSeries: series };
    const { data, time, user } = await this.#read(account, operations.beforeSave, variables, signal);
    const recent = new Map<string, Listed>();
    for (const drafts of [false, true]) {
      let page = drafts ? data.drafts : data.published;
      for (let count = 1; ; count++) {
        const last = page.at(-1);
        // An unknown cursor restarts the list, which then ends with a post that was seen before.
        const restarted = last !== undefined && recent.has(last.id);
        for (const post of page) recent.set(post.id, post);
        if (!last || restarted || page.length < operations.PAGE_SIZE || last.released_at < since(time)) break;
        if (count === MAX_PAGES) break;
        page = (await this.#read(account, operations.nextPage, { drafts, cursor: last.id }, signal)).data.posts;
      }
    }
    return {
      time,
      account: user,
      post: data.post ?? undefined,
      series: data.seriesList ?? [],
      recent: [...recent.values()],
    };
  }

  async post(account: Account, id: string, signal?: AbortSignal): Promise<Post | undefined> {
    return (await this.#read(account, operations.readPost, { id }, signal)).data.post ?? undefined;
  }

  async writePost(account: Account, input: PostInput): Promise<Post> {
    return (await this.#write(account, operations.writePost, { input })).writePost;
  }

  async editPost(account: Account, id: string, input: PostInput): Promise<void> {
    await this.#write(account, operations.editPost, { input: { ...input, id } });
  }

  async createSeries(account: Account, name: string, slug: string): Promise<Series> {
    return (await this.#write(account, operations.createSeries, { name, url_slug: slug })).createSeries;
  }

  async upload(account: Account, image: ValidImage): Promise<string> {
    const body = new FormData();
    body.set('type', 'post');
    body.set(
      'image',
      new Blob([new Uint8Array(image.bytes)], { type: `image/${image.format}` }),
      `image.${image.format}`,
    );
    const timeoutMs = this.#timeouts.upload + Math.ceil(image.bytes.length / 100);
    const { json } = await this.#guarded(account, (caller) =>
      send(this.options, { label: 'Upload', endpoint: UPLOAD, body, timeoutMs, ...caller }),
    );
    const address = z.object({ path: z.string() }).safeParse(json).data?.path;
    if (address === undefined || !isCdnAddress(address)) throw new VelogError('strange-reply', 'no image address');
    return address;
  }

  get #timeouts() {
    return this.options.timeouts ?? TIMEOUTS;
  }

  async #read<Data extends WithUser>(
    account: Account,
    operation: Operation<Data>,
    variables: object,
    signal?: AbortSignal,
  ) {
    const attempt = <Reply>(asked: Operation<Reply>, given: object) =>
      this.#retrying(() => this.#graphql(asked, given, this.#caller(account), signal), signal);
    const ask = () => attempt(operation, { username: this.account().username, ...variables });
    const reply = await ask().catch(async (error: unknown) => {
      // The draft list is refused both for a dead token and for a username that has changed since signing in.
      if (!(error instanceof VelogError) || (error.status !== 401 && error.status !== 404)) throw error;
      const before = this.account().username;
      const { username } = await this.#confirm(account, (await attempt(operations.whoAmI, {})).data);
      if (username === before) throw error;
      return ask();
    });
    return { ...reply, user: await this.#confirm(account, reply.data) };
  }

  /** Records what a reply says about the sign-in, and fails unless it is this account's. */
  async #confirm(account: Account, { currentUser }: WithUser): Promise<Overview['account']> {
    const { tokens } = this.#caller(account);
    if (currentUser?.id !== account.id) {
      await this.session.update(tokens, { expired: true });
      throw new VelogError('expired');
    }
    if (this.session.expired || currentUser.username !== this.account().username) {
      await this.session.update(tokens, {
        expired: false,
        account: { id: account.id, username: currentUser.username },
      });
    }
    return currentUser;
  }

  async #write<Data>(account: Account, operation: Operation<Data>, variables: object): Promise<Data> {
    return (await this.#guarded(account, (caller) => this.#graphql(operation, variables, caller))).data;
  }

  /** For requests that need a sign-in, where 401 can only mean that it is dead. */
  async #guarded<Result>(account: Account, request: (caller: Caller) => Promise<Result>): Promise<Result> {
    const caller = this.#caller(account);
    try {
      return await request(caller);
    } catch (error) {
      if (!(error instanceof VelogError) || error.status !== 401) throw error;
      await this.session.update(caller.tokens, { expired: true });
      throw new VelogError('expired');
    }
  }

  /** Work begun for one account never goes on under another. */
  #caller(account: Account): Caller {
    const { tokens } = this.session;
    if (!tokens || this.session.account?.id !== account.id) throw new VelogError('signed-out');
    // Failing to store a renewal must not turn a stored write into a failure. The old token still works.
    const onRenewal = (renewed: Tokens) =>
      this.session.update(tokens, { tokens: renewed }).catch(() => this.options.log('A renewed token was not stored.'));
    return { tokens, onRenewal };
  }

  async #graphql<Data>(operation: Operation<Data>, variables: object, caller: Caller, signal?: AbortSignal) {
    const body = requestBody(operation, variables);
    if (Buffer.byteLength(body) > MAX_REQUEST_BYTES) throw new VelogError('too-large');
    const { name: label, endpoint } = operation;
    const timeoutMs = this.#timeouts[operation.document.startsWith('query') ? 'read' : 'write'];
    const { json, time } = await send(this.options, { label, endpoint, body, timeoutMs, signal, ...caller });
    const parsed = z.object({ data: operation.reply }).safeParse(json);
    if (!parsed.success) throw new VelogError('strange-reply', parsed.error.issues[0]?.path.join('.'));
    return { data: parsed.data.data, time };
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

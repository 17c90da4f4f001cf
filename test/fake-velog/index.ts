import { startDirect } from './direct';
import type { Fault } from './faults';
import { startProxy } from './proxy';
import { isWrite } from './request';
import { runSpamJob } from './rules/hiding';
import { withType } from './schema';
import {
  addComment,
  addImage,
  addPost,
  addSeries,
  addUser,
  existingUser,
  type CommentSeed,
  type PostSeed,
  type SeriesSeed,
  type UserSeed,
} from './seed';
import { Site } from './site';
import type { TokenKind } from './tokens';

export type { Fault } from './faults';
export type { LoggedRequest } from './request';
export type { Post, Series, Upload, User } from './store';

export type FakeVelog = Awaited<ReturnType<typeof startFakeVelog>>;

/** Starts an empty Velog on loopback, with the traps of the real one. */
export async function startFakeVelog() {
  const site = new Site();
  const { store, tokens, plan, requests } = site;
  const refusedHosts: string[] = [];
  const refuse = (host: string) => refusedHosts.push(host);
  const direct = await startDirect(site.handle, refuse);
  let proxy: ReturnType<typeof startProxy> | undefined;

  const throwIfCrashed = () => {
    const crashes = site.crashes.splice(0);
    if (crashes.length > 0) throw crashes[0];
  };

  return {
    /** Takes Velog's real addresses, and rejects all others. */
    fetch: direct.fetch,
    /** Where each of Velog's origins is served, for another process. */
    origins: direct.origins,
    /** Every call gives the same proxy. */
    startProxy: async () => {
      const { url, caFile } = await (proxy ??= startProxy(site.handle, refuse));
      return { url, caFile };
    },
    /** One entry for each attempt to reach another host, through `fetch` or the proxy. */
    refusedHosts,

    addUser: (seed: UserSeed) => addUser(store, seed),
    addSeries: (seed: SeriesSeed) => addSeries(store, seed),
    /** Posts never tie in `released_at`, unless it is given. */
    addPost: (seed: PostSeed) => addPost(store, seed),
    addComment: (seed: CommentSeed) => addComment(store, seed),
    /** The titles of a series' posts, in order. */
    orderOf: (series: { id: string }) =>
      store.entriesOf(series.id).map(({ postId }) => store.postWithId(postId)!.title),
    /** As Velog's own page does. */
    reorder: (series: { id: string }, titles: string[]) => {
      const place = ({ postId }: { postId: string }) => titles.indexOf(store.postWithId(postId)!.title);
      store.entriesOf(series.id).sort((a, b) => place(a) - place(b));
    },
    /** Resolves with the address of a picture that was uploaded before the test began. */
    addImage: (bytes: Uint8Array, name?: string) => addImage(store, bytes, name),
    token: (username: string, kind: TokenKind = 'refresh', lifeMs?: number) =>
      tokens.issue(existingUser(store, username), kind, lifeMs),
    revokeTokens: (username: string) => tokens.revoke(existingUser(store, username)),

    // Live: change these to imitate the web editor.
    users: store.users,
    series: store.series,
    posts: store.posts,
    uploads: store.uploads,
    comments: store.comments,
    mails: store.mails,

    /** Takes a field, such as `User.is_trusted`, out of a schema. */
    retire(field: string, host: 'v3' | 'v2' = 'v3') {
      const [type, name] = field.split('.');
      store.schemas[host] = withType(store.schemas[host], type, (fields) =>
        fields.replace(new RegExp(`\\n  ${name}[:(].*`), type === 'Mutation' ? '\n  other: Int' : ''),
      );
    },
    /** Any other change to v3, as an edit to the text of a type's fields. */
    changeType: (type: string, edit: (fields: string) => string) =>
      void (store.schemas.v3 = withType(store.schemas.v3, type, edit)),
    hideSchema: () => void (store.hasIntrospection = false),

    requests,
    writes: () => requests.filter(isWrite),
    get sweeps() {
      return store.sweeps;
    },
    /** Makes private what untrusted accounts have published since the last run. */
    runSpamJob: () => runSpamJob(store),

    now: () => store.clock.now(),
    advance: (ms: number) => store.clock.advance(ms),

    fail: (kind: string, fault: Fault, options?: { times?: number; skip?: number }) => plan.fail(kind, fault, options),
    clearFaults: () => plan.clearFaults(),
    /** Awaits `hook` once, just before a request of this kind is handled. `reset` or `close` rethrows its error. */
    before: (kind: string, hook: () => unknown, options?: { skip?: number }) => plan.before(kind, hook, options),

    /** Tells when a request is left hanging, so that a test need not wait for its timeout. */
    onSilence: (listener: () => void) => void (site.onSilence = listener),

    /** Back to an empty Velog, at the same addresses. */
    reset: () => {
      site.reset();
      refusedHosts.length = 0;
      throwIfCrashed();
    },
    close: async () => {
      await Promise.all([direct.close(), (await proxy)?.close()]);
      throwIfCrashed();
    },
  };
}

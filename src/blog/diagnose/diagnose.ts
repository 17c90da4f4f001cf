import * as l10n from '@vscode/l10n';
import { GRAPHQL_V2, GRAPHQL_V3, type Endpoint } from '../../velog/addresses';
import { VelogError } from '../../velog/error';
import { ping, whoAmI } from '../../velog/operations';
import { introspection } from '../../velog/schema';
import { hostNames } from '../model/host-names';
import type { PushJob } from '../push/job';
import { checkMutations, checkQueries } from './api';
import { checkClock, checkDrawing, checkStateFolder } from './computer';
import { failed, startTimer, type CheckJob, type CheckLine, type Outcome } from './line';
import { runTrial } from './trial';

export interface Diagnosis {
  ok: boolean;
  checks: CheckLine[];
  /** To paste into an issue. It holds no token, name, path or text of a post. */
  report: string;
}

const SIGN_IN_MS = 6_000;

/** Checks that this computer, the network and Velog still fit the product. Only the trial writes to Velog. */
export async function diagnose(given: PushJob, { withTrial = false }: { withTrial?: boolean }): Promise<Diagnosis> {
  const job = { ...given, inTime: startTimer(given.caller.signal) };
  const { client, caller, host } = job;
  caller.report(l10n.t('Checking the connection…'));
  const line = async (id: string, title: string, outcome: Outcome | Promise<Outcome>) => ({
    id,
    title,
    ...(await outcome),
  });
  const skipped: Outcome = { status: 'skip', detail: l10n.t('Not checked, since v3.velog.io failed.') };
  const others = Promise.all([
    line(
      'cdn',
      'velog.velcdn.com',
      reach(job, (signal) => client.probeCdn(signal), l10n.t('Pictures can be downloaded.')),
    ),
    line('drawing', l10n.t('Drawing'), checkDrawing(job)),
    line('state', l10n.t('State folder'), checkStateFolder(job)),
  ]);
  let clock = skipped;
  const pingOf = (endpoint: Endpoint) => async (signal: AbortSignal) => {
    const { time } = await client.probe(ping(endpoint), {}, false, signal);
    if (endpoint === GRAPHQL_V3) clock = checkClock(host.clock.now(), time);
  };
  const answers = host.about?.().hasProxy
    ? l10n.t('It answers, with a proxy set in {0}.', hostNames.proxy)
    : l10n.t('It answers.');
  const v2 = line('v2', 'v2.velog.io', reach(job, pingOf(GRAPHQL_V2), answers));
  const v3 = await line('v3', 'v3.velog.io', reach(job, pingOf(GRAPHQL_V3), answers));
  const onVelog =
    v3.status === 'pass'
      ? await checkApi(job)
      : Object.entries({ 'sign-in': l10n.t('Sign-in'), queries: l10n.t('Reading'), mutations: l10n.t('Writing') }).map(
          ([id, title]) => ({ id, title, ...skipped }),
        );
  const [cdn, ...local] = await others;
  caller.signal.throwIfAborted();
  const checks: CheckLine[] = [v3, await v2, cdn, await line('clock', l10n.t('Clock'), clock), ...onVelog, ...local];
  if (withTrial) checks.push(await line('trial', l10n.t('Full trial'), runTrial(job)));
  return { ok: checks.every(({ status }) => status !== 'fail'), checks, report: reportOf(job, checks) };
}

async function reach(
  { inTime, host }: CheckJob,
  ask: (signal: AbortSignal) => Promise<void>,
  detail: string,
): Promise<Outcome> {
  try {
    await inTime(ask);
    return { status: 'pass', detail };
  } catch (error) {
    const isVelogs =
      error instanceof VelogError &&
      (['changed', 'empty-reply', 'refused', 'rate-limited'].includes(error.kind) ||
        (error.status ?? 0) >= 500 ||
        error.status === 200);
    if (error instanceof VelogError && /certificate/i.test(error.message))
      return failed(
        error,
        l10n.t(
          "If your network has a certificate of its own, add it to this computer's trusted ones, or name its file in NODE_EXTRA_CA_CERTS.",
        ),
      );
    const advice = host.about?.().hasProxy
      ? l10n.t('Check the proxy in {0}, and that it allows this host.', hostNames.proxy)
      : l10n.t(
          'Check your network. If it needs a proxy, set {0}. If it has a firewall, have this host allowed.',
          hostNames.proxy,
        );
    return failed(
      error,
      isVelogs
        ? l10n.t('See whether velog.io works in a browser. If it does, paste the report into an issue.')
        : advice,
    );
  }
}

async function checkApi(job: CheckJob): Promise<CheckLine[]> {
  const { client, inTime } = job;
  const reading = inTime((signal) => client.probe(introspection, {}, false, signal)).then(
    ({ data }) => ({ schema: data, error: undefined }),
    (error: unknown) => ({ schema: undefined, error }),
  );
  const { username, ...signIn } = await checkSignIn(job);
  const { schema, error } = await reading;
  const unread = (): Outcome => {
    const next = l10n.t('A full trial shows whether saving works.');
    const isHidden = error instanceof VelogError && (error.kind === 'empty-reply' || error.kind === 'refused');
    return isHidden
      ? { status: 'skip', detail: l10n.t('Velog does not give its schema.'), next, facts: 'no schema' }
      : failed(error, next);
  };
  return [
    { id: 'sign-in', title: l10n.t('Sign-in'), ...signIn },
    ...(await checkQueries(job, schema, username)),
    ...(schema ? checkMutations(schema) : [{ id: 'mutations', title: l10n.t('Writing'), ...unread() }]),
  ];
}

async function checkSignIn({ client, inTime, host }: CheckJob): Promise<Outcome & { username?: string }> {
  const next = l10n.t('Sign in with {0}.', hostNames.signIn());
  try {
    const viewer = await inTime(async (signal) => {
      await host.secrets.load();
      return client.signedIn && (await client.read(client.signedIn, whoAmI, {}, signal)).viewer;
    }, SIGN_IN_MS);
    if (!viewer)
      return {
        status: 'skip',
        detail: l10n.t('Nobody is signed in, so only public reads are tried.'),
        next,
        facts: 'signed-out',
      };
    const [{ username }, days] = [viewer, host.secrets.daysLeft(host.clock.now())];
    const detail =
      days === undefined
        ? l10n.t('Signed in to Velog as @{0}.', username)
        : l10n.t('Signed in as @{0}. Days left: {1}.', username, days);
    const facts = `${days ?? '?'} days left`;
    if (!host.secrets.isLapsing(host.clock.now())) return { status: 'pass', detail, facts, username };
    return { status: 'fail', detail, next: l10n.t('It expires soon. Sign in again.'), facts, username };
  } catch (error) {
    const isDead = !(error instanceof VelogError) || error.kind === 'expired';
    return failed(
      error,
      isDead ? next : l10n.t('Check again in a few minutes. If it still fails, paste the report into an issue.'),
    );
  }
}

function reportOf({ host }: PushJob, checks: readonly CheckLine[]): string {
  const about = host.about?.();
  return [
    ['Velog Writer', about?.version, about && `(${about.program})`].filter(Boolean).join(' '),
    `${process.platform} ${process.arch}, Node ${process.versions.node}, ${about?.hasProxy ? 'proxy' : 'no proxy'} set`,
    ...checks.map(({ id, status, facts }) => `${status.toUpperCase()} ${id}${facts ? `: ${facts}` : ''}`),
  ].join('\n');
}

export const headlineOfDiagnosis = ({ checks }: Diagnosis) => {
  const count = checks.filter(({ status }) => status === 'fail').length;
  return count === 0 ? l10n.t('No check failed.') : l10n.t('Checks that failed: {0}.', count);
};

import * as l10n from '@vscode/l10n';
import pMap from 'p-map';
import { GRAPHQL_V3 } from '../../velog/addresses';
import { OPERATIONS, trialVariables } from '../../velog/catalogue';
import { fitOf, sentFaults } from '../../velog/drift';
import { VelogError } from '../../velog/error';
import type { Operation } from '../../velog/operations';
import { recentPosts } from '../../velog/reading';
import type { Schema } from '../../velog/schema';
import { failed, type CheckJob, type CheckLine, type Outcome } from './line';

const ASKED_AT_ONCE = 8;

const report = () => l10n.t('Update Velog Writer. If that does not help, paste the report into an issue.');

/** Words the names that `fitOf` marks. */
function changed(names: readonly string[], detail: string): Outcome {
  const worded = [...new Set(names)].map((name) => {
    const field = name.slice(1);
    return name.startsWith('-')
      ? l10n.t('{0} is gone.', field)
      : name.startsWith('+')
        ? l10n.t('{0} is new.', field)
        : l10n.t('{0} has changed type.', field);
  });
  return {
    status: 'fail',
    detail: [...worded.slice(0, 5), detail].join(' '),
    next: report(),
    facts: [...new Set(names)].slice(0, 20).join(' '),
  };
}

function driftOf(operation: Operation<unknown>, schema: Schema | undefined): Outcome | undefined {
  const { faults = [], dropped = [] } = schema && operation.endpoint === GRAPHQL_V3 ? fitOf(operation, schema) : {};
  const lost = dropped.map((name) => `-${name}`);
  if (faults.length > 0) return changed([...faults, ...lost], l10n.t('Anything that needs it will not run.'));
  return dropped.length > 0 ? changed(lost, l10n.t('Velog Writer goes on without it.')) : undefined;
}

/** One line if all is well, and otherwise one for each thing that is wrong, with the operations that it stops. */
function linesOf(
  id: string,
  title: string,
  outcomes: readonly [Operation<unknown>, Outcome | undefined][],
  passed: string,
): CheckLine[] {
  const failures = new Map<string, { outcome: Outcome; names: string[] }>();
  for (const [{ name }, outcome] of outcomes) {
    if (outcome)
      failures.set(outcome.detail, { outcome, names: [...(failures.get(outcome.detail)?.names ?? []), name] });
  }
  if (failures.size === 0)
    return [{ id, title, status: 'pass', detail: passed, facts: `${outcomes.length} of ${outcomes.length}` }];
  return [...failures.values()].map(({ outcome, names }) => ({
    id,
    title,
    ...outcome,
    facts: `${outcome.facts ?? ''} in ${names.join(', ')}`,
  }));
}

/** Sends each query once. With nobody signed in, they are about the newest public post and its author. */
export async function checkQueries(
  { client, inTime }: CheckJob,
  schema: Schema | undefined,
  username: string | undefined,
) {
  const isSignedIn = username !== undefined;
  const probe = <Data>(query: Operation<Data>, variables: object) =>
    inTime((signal) => client.probe(query, variables, isSignedIn, signal));
  const [sample] = await probe(recentPosts, { limit: 1 }).then(
    ({ data }) => data.posts,
    () => [],
  );
  const outcomeOf = async (query: Operation<unknown>) => {
    try {
      await probe(query, trialVariables(query, username ?? sample?.user.username ?? 'velog', sample?.id));
    } catch (error) {
      // Only a query that Velog has understood can be refused for whom or what it names.
      const isUnderstood =
        error instanceof VelogError &&
        error.kind === 'refused' &&
        (error.status === 404 || (error.status === 401 && !isSignedIn));
      if (isUnderstood) return driftOf(query, schema);
      const later = l10n.t('Check again in a few minutes. If it still fails, paste the report into an issue.');
      const outcome = driftOf(query, schema) ?? failed(error, later);
      const isTurnedDown = !schema && error instanceof VelogError && error.kind === 'empty-reply';
      return isTurnedDown
        ? {
            ...outcome,
            detail: l10n.t('Velog answers, but turns these queries down. Its API has probably changed.'),
            next: report(),
          }
        : outcome;
    }
    return driftOf(query, schema);
  };
  const queries = OPERATIONS.filter(({ document }) => document.startsWith('query'));
  const outcomes = await pMap(
    queries,
    async (query) => [query, await outcomeOf(query)] as [Operation<unknown>, Outcome | undefined],
    { concurrency: ASKED_AT_ONCE },
  );
  return linesOf('queries', l10n.t('Reading'), outcomes, l10n.t('Velog understands all {0} queries.', queries.length));
}

/** None is sent. v2 publishes no schema, so creating or editing a series cannot be compared. */
export function checkMutations(schema: Schema): CheckLine[] {
  const mutations = OPERATIONS.filter(
    ({ document, endpoint }) => document.startsWith('mutation') && endpoint === GRAPHQL_V3,
  );
  const outcomeOf = (mutation: Operation<unknown>) => {
    const { unsent } = sentFaults(mutation, schema);
    return (
      driftOf(mutation, schema) ??
      (unsent.length > 0 ? changed(unsent, l10n.t('A save does not send it, and so might reset it.')) : undefined)
    );
  };
  const passed = l10n.t("All {0} kinds of write agree with Velog's schema. None was sent.", mutations.length);
  return linesOf(
    'mutations',
    l10n.t('Writing'),
    mutations.map((mutation) => [mutation, outcomeOf(mutation)]),
    passed,
  );
}

import * as l10n from '@vscode/l10n';
import type { Overview } from '../../velog/client';
import { VelogError } from '../../velog/error';
import type { Series } from '../../velog/operations';
import type { Account } from '../../velog/session';
import { refuseSecretsIn } from '../check/secrets';
import type { Job } from '../document/job';
import { explain, Problem } from '../model/problem';
import { brief } from '../model/wording';
import { sendableText } from './given-fields';
import { confirmNewSeries } from './questions';
import { freeSeriesSlug, seriesFor } from './series';

const readSeries = ({ client }: Job, account: Account, signal?: AbortSignal) =>
  client.overview(account, { series: true, since: () => Infinity }, signal);

const seriesIn = (overview: Overview, name: string) => seriesFor({ series: name }, overview.series, undefined);

/** Resolves with the series of that name, whether it was there or has been made. */
export async function createSeries(
  job: Job,
  { name: typed }: { name: string },
): Promise<{ series: Series; isNew: boolean }> {
  const { caller } = job;
  refuseSecretsIn(typed);
  const [account, name] = [job.client.account(), sendableText(typed)];
  const before = await readSeries(job, account, caller.signal);
  const existing = seriesIn(before, name);
  if (existing) return { series: existing, isNew: false };
  await confirmNewSeries(caller, before, { name });
  const create = async () => {
    const now = await readSeries(job, account, caller.signal);
    return seriesIn(now, name) ?? makeSeries(job, now, name);
  };
  return { series: await job.locks.run(`account ${account.id}`, create, caller), isNew: true };
}

/** Sends it once. After a failure, the list shows whether it is there. */
export async function makeSeries(job: Job, { account, series }: Overview, name: string): Promise<Series> {
  return job.client.createSeries(account, name, freeSeriesSlug(name, series)).catch(async (error: unknown) => {
    const made = error instanceof VelogError && seriesIn(await readSeries(job, account), name);
    if (made) return made;
    throw explain(error, l10n.t('The series was not created, and nothing was saved.'));
  });
}

export const seriesNotListed = (name: string) =>
  new Problem('series.missing', {
    what: l10n.t('Velog does not list the series "{0}" that it has just created.', brief(name)),
    next: l10n.t('Try again in a moment.'),
  });

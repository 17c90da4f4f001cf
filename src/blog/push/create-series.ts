import * as l10n from '@vscode/l10n';
import type { Overview } from '../../velog/client';
import { VelogError } from '../../velog/error';
import type { Series } from '../../velog/operations';
import { isBlankTitle, MAX_NAME_LENGTH } from '../../velog/rules';
import type { Account } from '../../velog/session';
import { refuseSecretsIn } from '../check/secrets';
import type { Job } from '../document/job';
import { explain, Problem } from '../model/problem';
import { brief } from '../model/wording';
import { sendableText } from './given-fields';
import { confirmNewSeries } from './questions';
import { freeSeriesSlug, seriesFor } from './series';

export const readSeries = ({ client }: Job, account: Account, signal?: AbortSignal) =>
  client.overview(account, { series: true, since: () => Infinity }, signal);

const seriesIn = (overview: Overview, name: string) => seriesFor({ series: name }, overview.series, undefined);

/** Velog would take a blank name, and fails on a long one. Anyone can see it. */
export function seriesName(typed: string): string {
  refuseSecretsIn(typed);
  const name = sendableText(typed).normalize('NFC').trim();
  if (!isBlankTitle(name) && name.length <= MAX_NAME_LENGTH && !/[\p{Cc}\p{Cs}]/u.test(name)) return name;
  const what = l10n.t('The name of a series is one line of visible text, of up to {0} characters.', MAX_NAME_LENGTH);
  throw new Problem('series.name', { what, state: l10n.t('Nothing was sent.') });
}

/** One of the account's series, by its id or its name. */
export async function findSeries(job: Job, { name }: { name: string }): Promise<Series | undefined> {
  const overview = await readSeries(job, job.client.account(), job.caller.signal);
  return overview.series.find(({ id }) => id === name.trim().toLowerCase()) ?? seriesIn(overview, name);
}

export async function requireSeries(job: Job, { name }: { name: string }): Promise<Series> {
  const series = await findSeries(job, { name });
  if (series) return series;
  throw new Problem('series.not-yours', { what: l10n.t('You have no series called "{0}".', brief(name)) });
}

/** Resolves with the series of that name, whether it was there or has been made. */
export async function createSeries(
  job: Job,
  { name: typed }: { name: string },
): Promise<{ series: Series; isNew: boolean }> {
  const { caller } = job;
  const [name, account] = [seriesName(typed), job.client.account()];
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

import * as l10n from '@vscode/l10n';
import * as z from 'zod/mini';
import { VelogError } from '../../../velog/error';
import { showUser } from '../../../velog/reading';
import type { Account } from '../../../velog/session';
import { refuseSecretsIn } from '../../check/secrets';
import type { Job } from '../../document/job';
import { digestOf } from '../../model/digest';
import { describe, explain, Problem } from '../../model/problem';
import { brief } from '../../model/wording';
import { textsIn } from '../../render/rendering';
import { aboutKey, requireSeen, type AgentReads } from '../../store/agent-reads';
import { JsonStore } from '../../store/json-store';
import { differencesFrom, planChange, StoredProfile, type Difference, type ProfileChange } from './plan';
import { withoutPrivateText } from './private-text';
import { confirmProfileChange } from './question';

type Plan = NonNullable<ReturnType<typeof planChange>>;

/**
 * Velog's profile mutations erase what they are not sent, so each change is laid over a fresh read. The person is asked
 * with no lock held, and their consent holds only for the differences that were shown.
 */
export async function editProfile(job: Job, { change, reads }: { change: ProfileChange; reads?: AgentReads }) {
  const { caller } = job;
  refuseSecretsIn(textsIn(change));
  const account = job.client.account();
  const seen = change.part === 'about' ? await reads?.before(aboutKey(account.id), ['body']) : undefined;
  for (let agreed: string | undefined; ;) {
    const attempt = async () => {
      const before = await readProfile(job, account, caller.signal);
      const plan = planChange(withoutPrivateText(change, before), before);
      if (!plan) return { profile: before, differences: [] };
      if (seen) requireSeen(seen, { body: before.about });
      const { differences } = plan;
      return {
        differences,
        profile: digestOf(differences) === agreed ? await write(job, account, before, plan) : undefined,
      };
    };
    const { profile, differences } = await job.locks.run(`account ${account.id}`, attempt, caller);
    if (profile && seen) await reads?.noteRead(aboutKey(account.id), { body: profile.about });
    if (profile) return { profile, differences };
    await confirmProfileChange(caller, differences, account.username);
    agreed = digestOf(differences);
  }
}

async function write(job: Job, account: Account, before: StoredProfile, plan: Plan): Promise<StoredProfile> {
  // Every version that a person wrote is kept. An agent's own are not, so it cannot fill the disk.
  const folder = `profile-history/${account.id}`;
  const ours = new JsonStore(job.state, `${folder}/agent`, z.object({ digest: z.string() }));
  if ((await ours.get('latest'))?.digest !== digestOf(before)) {
    await new JsonStore(job.state, folder, StoredProfile).put(`${job.host.clock.now()}-${digestOf(before)}`, before);
  }
  job.caller.signal.throwIfAborted();
  const failure = await job.client.write(account, plan.mutation, { input: plan.input }).then(
    () => undefined,
    (error: unknown) => {
      if (error instanceof VelogError) return error;
      throw error;
    },
  );
  const unknown = l10n.t('It is not known whether the change was stored.');
  const after = await readProfile(job, account).catch((error: unknown) => {
    throw explain(error, unknown);
  });
  const unmet = differencesFrom(after, plan.wanted);
  if (failure && unmet.length > 0) {
    throw failure.unanswered ? new Problem('write.unknown', { ...describe(failure), state: unknown }) : failure;
  }
  if (unmet.length > 0) throw storedOtherwise(unmet);
  await ours.put('latest', { digest: digestOf(after) });
  return after;
}

async function readProfile(job: Job, account: Account, signal?: AbortSignal): Promise<StoredProfile> {
  const { user } = (await job.client.read(account, showUser, {}, signal)).data;
  if (user?.id !== account.id) throw new VelogError('strange-reply', 'no profile');
  return { ...user.profile, blog_title: user.velog_config?.title ?? '' };
}

const storedOtherwise = (unmet: readonly Difference[]) =>
  new Problem('profile.differs', {
    what: l10n.t('Velog did not store what was sent.'),
    state: l10n.t('It now has {0}.', unmet.map(({ label, before }) => `${label}: "${brief(before, 300)}"`).join(', ')),
  });

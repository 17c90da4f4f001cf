import path from 'node:path';
import * as l10n from '@vscode/l10n';
import * as z from 'zod/mini';
import type { VelogClient } from '../velog/client';
import { VelogError } from '../velog/error';
import { showUser } from '../velog/reading';
import type { Account } from '../velog/session';
import type { Caller } from './caller';
import type { Clock } from './clock';
import { digestOf } from './digest';
import { describe, explain, Problem } from './problem';
import { differencesFrom, planChange, StoredProfile, type Difference, type ProfileChange } from './profile/plan';
import { withoutPrivateText } from './profile/private-text';
import { confirmProfileChange } from './profile/question';
import { Queue } from './queue';
import { Shelf } from './store/shelf';
import { brief } from './wording';

export type { ProfileChange };

export interface EditedProfile {
  /** As Velog has it now. */
  profile: StoredProfile;
  differences: Difference[];
}

/** Throws if the profile, as it is now, must not be changed. */
export type ProfileCheck = (now: StoredProfile) => unknown;

type Plan = NonNullable<ReturnType<typeof planChange>>;

/** Velog's profile mutations erase what they are not sent, so each change is laid over a fresh read. */
export class ProfileEditor {
  readonly #lock = new Queue();

  constructor(
    private readonly client: VelogClient,
    private readonly storage: string,
    private readonly clock: Clock,
  ) {}

  /** Asks the person with no lock held, and reads again. Consent holds only for the differences that were shown. */
  async edit(account: Account, change: ProfileChange, caller: Caller, check?: ProfileCheck): Promise<EditedProfile> {
    for (let agreed: string | undefined; ;) {
      const { profile, differences } = await this.#lock.run(async () => {
        const before = await this.#read(account, caller.signal);
        const plan = planChange(withoutPrivateText(change, before), before);
        if (!plan) return { profile: before, differences: [] };
        check?.(before);
        const isAgreed = digestOf(plan.differences) === agreed;
        const profile = isAgreed ? await this.#write(account, before, plan, caller.signal) : undefined;
        return { profile, differences: plan.differences };
      });
      if (profile) return { profile, differences };
      await confirmProfileChange(caller, differences, account.username);
      agreed = digestOf(differences);
    }
  }

  async #write(account: Account, before: StoredProfile, plan: Plan, signal: AbortSignal): Promise<StoredProfile> {
    // Every version that a person wrote is kept. An agent's own are not, so it cannot fill the disk.
    const folder = path.join(this.storage, 'profile-history', account.id);
    const ours = new Shelf(path.join(folder, 'agent'), 1, z.object({ digest: z.string() }));
    if ((await ours.get('latest'))?.digest !== digestOf(before)) {
      await new Shelf(folder, 1, StoredProfile).put(`${this.clock.now()}-${digestOf(before)}`, before);
    }
    signal.throwIfAborted();
    const failure = await this.client.write(account, plan.mutation, { input: plan.input }).then(
      () => undefined,
      (error: unknown) => {
        if (error instanceof VelogError) return error;
        throw error;
      },
    );
    const unknown = l10n.t('It is not known whether the change was stored.');
    const after = await this.#read(account).catch((error: unknown) => {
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

  async #read(account: Account, signal?: AbortSignal): Promise<StoredProfile> {
    const { user } = (await this.client.read(account, showUser, {}, signal)).data;
    if (user?.id !== account.id) throw new VelogError('strange-reply', 'no profile');
    return { ...user.profile, blog_title: user.velog_config?.title ?? '' };
  }
}

const storedOtherwise = (unmet: readonly Difference[]) =>
  new Problem('profile.differs', {
    what: l10n.t('Velog did not store what was sent.'),
    state: l10n.t('It now has {0}.', unmet.map(({ label, before }) => `${label}: "${brief(before, 300)}"`).join(', ')),
  });

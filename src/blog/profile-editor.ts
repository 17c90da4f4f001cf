import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as l10n from '@vscode/l10n';
import * as z from 'zod/mini';
import type { VelogClient } from '../velog/client';
import { VelogError } from '../velog/error';
import * as mutations from '../velog/profile-mutations';
import { Profile, showUser } from '../velog/reading';
import type { Account } from '../velog/session';
import type { Caller } from './caller';
import type { Clock } from './clock';
import { digestOf } from './digest';
import { describe, explain, Problem } from './problem';
import { Queue } from './queue';
import { Shelf } from './store/shelf';

const Stored = z.object({ ...Profile.shape, blog_title: z.string() });
export type StoredProfile = z.infer<typeof Stored>;

/** One mutation's worth. What is absent is kept, and an empty link or picture is removed. */
export type ProfileChange =
  | { part: 'name'; display_name?: string; short_bio?: string }
  | { part: 'about'; about: string }
  | { part: 'title'; title: string }
  | { part: 'links'; links: Record<string, string | undefined> }
  | { part: 'picture'; url: string };

function plan(change: ProfileChange, now: StoredProfile) {
  switch (change.part) {
    case 'name': {
      const { display_name = now.display_name, short_bio = now.short_bio } = change;
      return [mutations.updateProfile, { display_name, short_bio }, { display_name, short_bio }] as const;
    }
    case 'about':
      return [mutations.updateAbout, { about: change.about }, { about: change.about }] as const;
    case 'title':
      return [mutations.updateVelogTitle, { title: change.title }, { blog_title: change.title }] as const;
    case 'picture':
      return [mutations.updateThumbnail, { url: change.url || null }, { thumbnail: change.url }] as const;
    case 'links': {
      const given = Object.entries(change.links).filter(([, link]) => link !== undefined);
      const merged = Object.entries({ ...now.profile_links, ...Object.fromEntries(given) });
      const profile_links = Object.fromEntries(merged.filter(([, link]) => link));
      return [mutations.updateSocialInfo, { profile_links }, { profile_links }] as const;
    }
  }
}

/** Velog's profile mutations erase what they are not sent, so each change is laid over a fresh read. */
export class ProfileEditor {
  readonly #lock = new Queue();

  constructor(
    private readonly client: VelogClient,
    private readonly storage: string,
    private readonly clock: Clock,
  ) {}

  edit(account: Account, change: ProfileChange, { signal }: Caller): Promise<StoredProfile> {
    return this.#lock.run(async () => {
      const before = await this.#read(account, signal);
      const [mutation, input, wanted] = plan(change, before);
      const holds = (profile: StoredProfile) => isDeepStrictEqual(profile, { ...profile, ...wanted });
      if (holds(before)) return before;

      // Every version that a person wrote is kept. An agent's own are not, so it cannot fill the disk.
      const folder = path.join(this.storage, 'profile-history', account.id);
      const ours = new Shelf(path.join(folder, 'agent'), 1, z.object({ digest: z.string() }));
      if ((await ours.get('latest'))?.digest !== digestOf(before)) {
        await new Shelf(folder, 1, Stored).put(`${this.clock.now()}-${digestOf(before)}`, before);
      }
      signal.throwIfAborted();
      const failure = await this.client.write(account, mutation, { input }).then(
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
      if (failure && !holds(after)) {
        throw failure.unanswered ? new Problem('write.unknown', { ...describe(failure), state: unknown }) : failure;
      }
      await ours.put('latest', { digest: digestOf(after) });
      return after;
    });
  }

  async #read(account: Account, signal?: AbortSignal): Promise<StoredProfile> {
    const { user } = (await this.client.read(account, showUser, {}, signal)).data;
    if (user?.id !== account.id) throw new VelogError('strange-reply', 'no profile');
    return { ...user.profile, blog_title: user.velog_config?.title ?? '' };
  }
}

import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import * as z from 'zod/mini';
import { Post, PostInput } from '../../velog/operations';
import type { Clock } from '../model/host';
import { JsonStore } from './json-store';
import type { StateFolder } from './state-folder';

const DAY_MS = 86_400_000;
/** A plan that was begun goes only by its age, so that no number of an agent's plans pushes out a person's undo. */
export const PLANS_KEPT = { begunMs: 90 * DAY_MS, unusedMs: DAY_MS, unusedCount: 20 };

const Plan = z.object({
  id: z.string(),
  account: z.string(),
  kind: z.enum(['edit', 'files', 'undo']),
  /** What it does, in a line. */
  title: z.string(),
  /** The digest of what was asked for. The same request goes on with a plan that was cut short. */
  request: z.string(),
  /** The tools that do the same to one post. A plan is no way around one that is withheld. */
  tools: z.array(z.string()),
  /** What its review says beside the counts. */
  notes: z.array(z.string()),
  /** The workspace that it was made in. */
  folder: z.optional(z.string()),
  createdAt: z.number(),
  begunAt: z.optional(z.number()),
  isFinished: z.optional(z.boolean()),
  isUndone: z.optional(z.boolean()),
  /** The plans that it took over from, which were cut short after changing posts. The latest first. */
  continues: z.optional(z.array(z.string())),
  /** Of an undo: the plan that it reverts. */
  undoes: z.optional(z.object({ id: z.string(), kind: z.string() })),
  /** The order of each series that a post leaves, as it was before. */
  orders: z.optional(z.record(z.string(), z.array(z.string()))),
});
export type Plan = z.infer<typeof Plan>;

const Entry = z.object({
  /** Entries are applied in the order of their keys. */
  key: z.string(),
  title: z.string(),
  /** `sending` may or may not have been stored. `linking` is stored, and waits for the addresses of other entries. */
  status: z.enum(['waiting', 'sending', 'linking', 'done', 'skipped']),
  /** Why it was skipped. */
  reason: z.optional(z.string()),
  /** It was skipped since it needs a dialog of its own, which saving it alone brings, or by the person's choice. */
  asks: z.optional(z.boolean()),
  isLeftOut: z.optional(z.boolean()),
  /** As it was when the plan was made. Absent for a new post. */
  post: z.optional(Post),
  /** What the review shows. Absent for a file that has nothing to send. */
  input: z.optional(PostInput),
  seriesName: z.optional(z.string()),
  newSeries: z.optional(z.string()),
  file: z.optional(
    z.object({
      path: z.string(),
      label: z.string(),
      localDigest: z.string(),
      publishes: z.optional(z.boolean()),
      privacy: z.optional(z.enum(['private', 'as-it-is'])),
      redraws: z.optional(z.boolean()),
      /** The post that has its title or its slug, and whether it is that one. */
      namesake: z.optional(z.string()),
      adopts: z.optional(z.boolean()),
      /** The hashes of its new pictures. */
      uploads: z.array(z.string()),
      warnings: z.number(),
      /** The keys of the entries that it links to, and whose address the plan changes. */
      linksTo: z.array(z.string()),
      /** The keys of those that it links to, and that readers can open only once the plan has sent them. */
      needs: z.optional(z.array(z.string())),
      /** It links to a file that is sent after the plan, with a dialog of its own. */
      linksToAsking: z.optional(z.boolean()),
    }),
  ),
  /** What the plan has made of the post. */
  stored: z.optional(
    z.object({
      id: z.string(),
      url: z.string(),
      digest: z.string(),
      visibility: z.enum(['draft', 'private', 'public']),
    }),
  ),
  warnings: z.optional(z.array(z.string())),
});
export type Entry = z.infer<typeof Entry>;

export const entryKey = (index: number) => String(index + 1).padStart(6, '0');

/** Changes to many posts. Each post is a file of its own, so that a plan is never in memory whole. */
export class Plans {
  readonly #plans: JsonStore<Plan>;

  constructor(
    private readonly state: StateFolder,
    private readonly clock: Pick<Clock, 'now'>,
  ) {
    this.#plans = new JsonStore(state, 'plans', Plan);
  }

  async create(plan: Omit<Plan, 'id' | 'createdAt'>): Promise<Plan> {
    const [now, all] = [this.clock.now(), await this.all()];
    const unused = all.filter(({ begunAt }) => begunAt === undefined);
    const isOld = ({ begunAt, createdAt }: Plan) =>
      now - (begunAt ?? createdAt) > (begunAt === undefined ? PLANS_KEPT.unusedMs : PLANS_KEPT.begunMs);
    for (const { id } of [...all.filter(isOld), ...unused.slice(PLANS_KEPT.unusedCount - 1)]) await this.remove(id);
    return this.put({ ...plan, id: randomUUID(), createdAt: now });
  }

  get(id: string): Promise<Plan | undefined> {
    return /^[\w-]{1,64}$/.test(id) ? this.#plans.get(id) : Promise.resolve(undefined);
  }

  async put(plan: Plan): Promise<Plan> {
    await this.#plans.put(plan.id, plan);
    return plan;
  }

  /** The latest first. */
  async all(): Promise<Plan[]> {
    return (await this.#plans.all()).sort((a, b) => (b.begunAt ?? b.createdAt) - (a.begunAt ?? a.createdAt));
  }

  async remove(id: string): Promise<void> {
    await rm(await this.state.at('plans', id), { recursive: true, force: true });
    await this.#plans.remove(id);
  }

  entriesOf({ id }: Pick<Plan, 'id'>): JsonStore<Entry> {
    return new JsonStore(this.state, `plans/${id}`, Entry);
  }

  /** In order, one at a time. */
  async *read(plan: Pick<Plan, 'id'>): AsyncGenerator<Entry> {
    const entries = this.entriesOf(plan);
    for (const key of await entries.names()) {
      const entry = await entries.get(key);
      if (entry) yield entry;
    }
  }
}

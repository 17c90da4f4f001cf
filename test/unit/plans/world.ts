import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';
import { Declined, postIdIn, Problem, wasAborted, type Applied, type Plan, type Review } from '../../../src/blog';
import type { Fault, Post } from '../../fake-velog';
import { timeOutAtOnce } from '../../support/instant-timeouts';
import { replace, retag } from '../../support/plans';
import { byButton, startWriter } from '../../support/writer';

export const JOBS = ['replace', 'retag', 'series', 'save', 'publish', 'resume', 'undo'] as const;
export const WEB_EDITS = ['text', 'title', 'tags', 'hide', 'publish', 'busy'] as const;

export type Edit = { target: number } & ({ web: (typeof WEB_EDITS)[number] } | { local: true });
export type Mishap = { skip: number } &
  /** With `goesDown` Velog cannot be read after it either, so the write's outcome stays unknown. */
  (
    | { kind: string; fault: Fault | 'expired' | 'cancel'; times: number; goesDown: boolean }
    /** It is made in the dialog, or else once `skip` posts are done with. */
    | { edit: Edit }
  );
export interface JobStep {
  job: (typeof JOBS)[number];
  answer: 'yes' | 'no' | 'leave one out';
  mishap?: Mishap;
}
export type Step = Edit | JobStep | { event: 'restart' | 'wait' } | { event: 'pull'; target: number };

const FILES = ['0.md', '1.md', '2.md'];
const POSTS = 6;
const wordsIn = (text: string): string[] => text.match(/\b(web|mine|secret)\d+x/g) ?? [];
const numberIn = (text: string) => Number(/number-(\d)/.exec(text)?.[1]);
/** A link between files gets its address only as the plan runs. */
const unlinked = (body: string) => body.replace(/\[next\]\(.*?\)/g, 'next').trim();

interface State {
  title: string;
  body: string;
  tags: string[];
  series: string;
  slug: string;
  rest: unknown;
  visibility: string;
}
type Shown = Omit<State, 'rest'>;

async function shownIn({ posts }: Review) {
  const shown = new Map<number, Shown & { key: string }>();
  for (const post of posts) {
    const [, head, body] = /^---\n([^]*?)\n---\n\n([^]*)$/.exec(
      (await post.texts()).after.replace(/\n‹Its links.*\n$/, ''),
    )!;
    const field = (name: string) => JSON.parse(new RegExp(`^${name}: (.*)`, 'm').exec(head)![1]);
    shown.set(numberIn(body), {
      ...{ key: post.key, title: field('title'), body, tags: field('tags').sort() },
      ...{ series: field('series'), slug: field('slug') },
      visibility: /(\w+)( ·.*)?$/.exec(post.description.replace(/ ·.*/, ''))![1].toLowerCase(),
    });
  }
  return shown;
}

/**
 * Six posts, each known by a number in its text. 0 has a file and is public, 1 and 2 are new files that link to each
 * other, and the rest are only on Velog. Every edit writes a word that no other does.
 */
export async function openWorld(tally: (outcome: string) => void) {
  const writer = await startWriter();
  const { velog } = writer;
  const timeouts = timeOutAtOnce(writer);

  const textOf = (number: number) => `number-${number}\n\nTop\n\nOne\n\nAn old text\n\nTwo\n\nEnd\n`;
  for (const [number, name] of FILES.entries()) {
    const link = number > 0 ? `[next](${3 - number}.md)\n\n` : '';
    writer.write(
      name,
      `---\ntitle: Post ${number}\ntags: [t0]\n---\n\n%%secret${number}x%%\n\n${link}${textOf(number)}`,
    );
  }
  await writer.publish(['Publish'], FILES[0]);
  const kinds = [{ meta: { short_description: 'About', other: 1 } }, { is_private: true }, { is_temp: true }];
  for (const [index, kind] of kinds.entries()) {
    const number = FILES.length + index;
    velog.addPost({ username: 'mina', title: `Post ${number}`, body: textOf(number), tags: ['t0', 'kept'], ...kind });
  }

  const postsOf = (number: number) => velog.posts.filter(({ body }) => numberIn(body) === number);
  const stateOf = (post: Post): State => ({
    ...{ title: post.title, body: post.body, tags: post.tags.toSorted(), slug: post.url_slug },
    series: velog.series.find(({ id }) => id === post.series_id)?.name ?? '',
    rest: structuredClone([post.thumbnail, post.meta]),
    visibility: post.is_temp ? 'draft' : post.is_private ? 'private' : 'public',
  });
  const states = () => Array.from({ length: POSTS }, (_, number) => postsOf(number).map(stateOf).at(0));

  let [count, known] = [0, states()];
  const onWeb: string[] = [];
  const inFiles = FILES.map((name) => new Set(wordsIn(writer.read(name))));
  /** For each plan and post: what it was before the plan's first write, and after its last. */
  const traces = new Map<string, Map<number, { before?: State; left: State }>>();
  const traceOf = (id: string) => traces.get(id) ?? traces.set(id, new Map()).get(id)!;

  function edit(step: Edit) {
    if ('local' in step) {
      const [file, word] = [step.target % FILES.length, `mine${count++}x`];
      const resolved = writer.read(FILES[file]).replace(/^(<{7} .*|={7}|>{7} .*)\n/gm, '');
      writer.write(FILES[file], resolved.replace('Top', `Top ${word}`));
      inFiles[file].add(word);
      return;
    }
    const post = postsOf(step.target % POSTS).at(0);
    const word = () => onWeb[onWeb.push(`web${count++}x`) - 1];
    if (step.web === 'busy') {
      for (let draft = 0; draft < 10; draft++)
        velog.addPost({ username: 'mina', title: `Web ${count++}`, is_temp: true, minutes_ago: 0 });
    } else if (!post) return;
    else if (step.web === 'text') post.body = post.body.replace('End', `End ${word()}`);
    else if (step.web === 'title') post.title += ` ${word()}`;
    else if (step.web === 'tags') post.tags = [...post.tags, word()];
    else Object.assign(post, { is_temp: false, is_private: step.web === 'hide' });
    known = states();
  }

  async function planFor(job: JobStep['job'], caller: ReturnType<typeof writer.caller>): Promise<Plan | undefined> {
    const { blog } = writer;
    // It holds what it replaces, so a post that is changed twice shows.
    if (job === 'replace') return blog.planEdits({ edit: replace('old', 'old+'), caller });
    if (job === 'retag') {
      const from = known[3]!.tags.find((tag) => /^t\d/.test(tag)) ?? 't0';
      return blog.planEdits({ edit: retag(from, `t${++count}`), caller });
    }
    if (job === 'series') {
      const edit = { kind: 'series', series: known[3]!.series === 'A' ? 'B' : 'A', mayCreate: true } as const;
      return blog.planEdits({ edit, where: { contains: 'number-' }, caller });
    }
    if (job === 'resume') return (await blog.unfinishedPlans()).at(0);
    if (job === 'undo') return blog.planUndo({ id: (await blog.lastChange()).id, caller });
    const files = FILES.map((name) => ({ file: writer.at(name) }));
    return (await blog.planFiles({ files, publishes: job === 'publish', caller })).plan;
  }

  async function runJob({ job, answer, mishap }: JobStep) {
    const [stop, start] = [new AbortController(), known];
    let [isRunning, isConfirmed, done] = [true, false, 0];
    let [plan, shown] = [undefined as Plan | undefined, new Map() as Awaited<ReturnType<typeof shownIn>>];
    const comparable = ({ title, body, tags, series, slug, visibility }: Shown): Shown => ({
      ...{ title, tags, series, slug, visibility },
      body: plan?.kind === 'files' ? unlinked(body) : body,
    });

    /** Judges all that the plan has written since the last call. */
    function audit() {
      for (const [number, now] of states().entries()) {
        const was = known[number];
        if (!now || isDeepStrictEqual(now, was)) continue;
        expect(isConfirmed && shown.has(number), `post ${number} is in a confirmed review`).toBe(true);
        const [actual, meant] = [comparable(now), comparable(shown.get(number)!)];
        // A write that broke off leaves some parts as they were, and a public post is private before it is a draft.
        const isHalfway = meant.visibility === 'draft' && was?.visibility === 'public';
        for (const part of Object.keys(actual) as (keyof Shown)[]) {
          const allowed = [meant[part], was && comparable(was)[part], part === 'visibility' && isHalfway && 'private'];
          expect(allowed, `the ${part} of post ${number}`).toContainEqual(actual[part]);
        }
        if (was && plan!.kind === 'edit') expect(now.rest, 'what the plan is not about').toEqual(was.rest);
        if (plan!.kind === 'undo' && was?.visibility !== 'public') expect(now.visibility).not.toBe('public');
        const trace = traceOf(plan!.id);
        trace.set(number, { before: trace.has(number) ? trace.get(number)!.before : was, left: now });
      }
      known = states();
    }

    const meddle = () => {
      audit();
      if (mishap && 'edit' in mishap && mishap.skip === done) edit(mishap.edit);
      done++;
    };
    let hasReviewed = answer !== 'leave one out';
    const caller = {
      ...writer.caller({ signal: stop.signal }),
      ask: byButton(({ buttons }) => {
        expect(isConfirmed, 'a second dialog').toBe(false);
        if (!hasReviewed) return ((hasReviewed = true), 'Review…');
        meddle();
        isConfirmed = answer !== 'no';
        return isConfirmed ? buttons.at(-1) : undefined;
      }),
      review: {
        show: async (review: Review) => void (shown = await shownIn(review)),
        choose: () => (shown.delete([...shown.keys()][0]), Promise.resolve([...shown.values()].map(({ key }) => key))),
      },
    };
    const onEach: Parameters<typeof writer.blog.applyPlan>[0]['onEach'] = (item, outcome) => {
      const [number, meant] = [...shown].find(([, { key }]) => key === item.key) ?? [];
      if (meant && 'saved' in outcome)
        expect(comparable(stateOf(postsOf(number!)[0])), 'what was shown').toEqual(comparable(meant));
      if ('error' in outcome) tally(`${plan!.kind} ${outcome.error.code}`);
      meddle();
    };

    let applied: Applied | undefined;
    try {
      plan = await planFor(job, caller);
      audit();
      if (mishap && 'fault' in mishap) {
        const { kind, fault } = mishap;
        if (fault === 'expired') velog.before(kind, () => isRunning && velog.revokeTokens('mina'), mishap);
        else if (fault === 'cancel') velog.before(kind, () => stop.abort(), mishap);
        else velog.fail(fault === 'half-applied' ? 'editPost' : kind, fault, mishap);
        if (mishap.goesDown) velog.before(kind, () => isRunning && velog.fail('query', '500', { times: 99 }), mishap);
      }
      applied = plan && (await writer.blog.applyPlan({ id: plan.id, caller, onEach }));
      if (applied)
        tally(`${job === 'resume' ? 'resumed ' : ''}${plan!.kind} ${applied.plan.isFinished ? 'finished' : 'stopped'}`);
    } catch (error) {
      if (!(error instanceof Problem || error instanceof Declined || wasAborted(error))) throw error;
      tally(`${job} ${error instanceof Problem ? error.code : 'declined'}`);
    }
    isRunning = false;
    velog.clearFaults();
    audit();
    if (mishap && 'fault' in mishap && mishap.fault === 'expired') await writer.blog.signIn(velog.token('mina'));
    if (writer.progress.splice(0).some((step) => step.includes("Velog's limit"))) tally('waited');
    if (!applied) return;
    if (!mishap) expect(applied.stoppedBy?.message, 'nothing was in its way').toBeUndefined();
    if (plan!.undoes && plan!.begunAt === undefined && answer === 'yes' && !mishap) expectUndone(applied, start);
  }

  function expectUndone({ plan, items }: Applied, start: (State | undefined)[]) {
    const isUnsure = items.some(({ reason }) => reason?.includes('not known whether'));
    for (const [number, { before, left }] of traceOf(plan.undoes!.id)) {
      if (!isDeepStrictEqual(start[number], left)) {
        expect(known[number], `post ${number}, which has changed since`).toEqual(start[number]);
        tally('undo left a post');
      } else if (before ?? !isUnsure) {
        const visibility = !before ? 'draft' : before.visibility === 'public' ? left.visibility : before.visibility;
        expect(known[number], `post ${number} after the undo`).toEqual({ ...(before ?? left), visibility });
        tally('undo restored a post');
      }
    }
  }

  async function pull(name: string) {
    if (!postIdIn(writer.read(name))) return;
    await writer.pull([], name).catch((error: unknown) => {
      if (!(error instanceof Problem)) throw error;
    });
  }

  function check() {
    expect(states(), 'posts change only in a plan').toEqual(known);
    const everything = JSON.stringify(velog.posts);
    expect(everything).not.toMatch(/secret|<{7}|>{7}/);
    expect(
      onWeb.filter((word) => !everything.includes(word)),
      'overwritten web edits',
    ).toEqual([]);
    for (const [file, name] of FILES.entries()) {
      const now = wordsIn(writer.read(name));
      expect(now, `the words of ${name}`).toEqual(expect.arrayContaining([...inFiles[file]]));
      for (const word of now) inFiles[file].add(word);
    }
    expect(Math.max(...known.map((_, number) => postsOf(number).length)), 'posts of one file').toBe(1);
    expect(new Set(velog.series.map(({ name }) => name)).size, 'series').toBe(velog.series.length);
    expect(velog.sweeps, 'sweeps').toBe(0);
  }

  async function take(step: Step) {
    if ('job' in step) await runJob(step);
    else if (!('event' in step)) edit(step);
    else if (step.event === 'pull') await pull(FILES[step.target % FILES.length]);
    else if (step.event === 'wait') velog.advance(200_000);
    else await writer.restart();
    check();
  }

  /** Whatever has happened, every plan that was begun can be brought to an end. */
  async function finish() {
    for (let left = (await writer.blog.unfinishedPlans()).length; left > 0; left--)
      await take({ job: 'resume', answer: 'yes' });
    expect(await writer.blog.unfinishedPlans()).toEqual([]);
  }

  return { take, finish, close: () => (timeouts.mockRestore(), writer.close()) };
}

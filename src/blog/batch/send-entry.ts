import * as l10n from '@vscode/l10n';
import { PathMap } from '../../disk/path-map';
import type { Post, PostInput } from '../../velog/operations';
import { readDocument } from '../document/read-document';
import { contentToward } from '../model/content';
import type { Saved } from '../model/draft';
import { versionOf, visibilityOf } from '../model/post';
import { Declined, Problem } from '../model/problem';
import type { Caller, Question } from '../model/question';
import type { PushJob } from '../push/job';
import type { Reviewed } from '../push/plan';
import { savePost } from '../push/save';
import { saveFile } from '../push/save-file';
import type { Entry } from '../store/plans';
import { lookupKeysOf } from '../store/sync-records';
import { byFile, isOpen, type PlanItem } from './summary';

/** A plan has one dialog. A post that would need another is passed over, and that question is the reason. */
export async function unasked<Result>(job: PushJob, work: (job: PushJob) => Promise<Result>): Promise<Result> {
  const questions: Question[] = [];
  const ask: Caller['ask'] = (question) =>
    // The review is the dialog that a withheld tool calls for.
    Promise.resolve(question.id === 'withheld' ? question.choices.at(-1) : void questions.push(question));
  return work({ ...job, caller: { ...job.caller, isBulk: true, ask } }).catch((error: unknown) => {
    if (!(error instanceof Declined)) throw error;
    throw new Problem('plan.question', {
      what: l10n.t('It needs a question of its own: {0}', questions[0]?.message ?? ''),
    });
  });
}

/** A file that adopts a post was matched with the addresses of all its namesakes. Any other links only to sure ones. */
export const adoptedIdsFor = (isAdopting: boolean | undefined, items: readonly Pick<PlanItem, 'file'>[]) =>
  new PathMap(
    items.flatMap(({ file }) =>
      file?.namesake && (isAdopting || file.adopts) ? [[file.path, file.namesake] as const] : [],
    ),
  );

/** Takes one entry through the one write path, with the consent that the review gave for it. */
export function sendEntry(
  asking: PushJob,
  planId: string,
  entry: Entry,
  wasTried: boolean,
  items: readonly PlanItem[],
): Promise<Saved> {
  const { post, input, file, stored, newSeries } = entry;
  const reviewed: Reviewed | undefined = stored
    ? { before: stored, after: stored.visibility }
    : input && { before: post && versionOf(post), after: visibilityOf(input), newSeries, wasTried };
  return unasked(asking, async (job) => {
    if (post && input && !file) return sendInput(job, planId, post, input, reviewed);
    if (!file) throw new TypeError('The entry has nothing to send.');
    const { path, localDigest, publishes, privacy, redraws, adopts, needs } = file;
    const awaited = byFile(items.filter((item) => isOpen(item) && needs?.includes(item.key)));
    const request = {
      file: path,
      privacy,
      redraws,
      publishes: publishes && !stored,
      planned: { localDigest, reviewed, awaited },
    };
    return saveFile({ ...job, adoptsPosts: true, adoptedIds: adoptedIdsFor(adopts, items) }, request);
  });
}

/** Nothing is translated or tidied on the way, so Velog gets what was shown. */
async function sendInput(
  job: PushJob,
  planId: string,
  post: Post,
  input: PostInput,
  reviewed: Reviewed | undefined,
): Promise<Saved> {
  const fields = { ...contentToward(post, input), ...(reviewed?.newSeries && { series: reviewed.newSeries }) };
  const { saved } = await savePost(job, {
    account: job.client.account(),
    document: await readDocument(job, { text: '', isBody: true }),
    keys: { ...lookupKeysOf(post.title), all: [`plan ${planId}`] },
    visibility: visibilityOf(input) === visibilityOf(post) ? undefined : visibilityOf(input),
    given: { fields, hasBody: false, target: { id: post.id, syncedDigest: versionOf(post).digest } },
    reviewed,
  });
  return saved;
}

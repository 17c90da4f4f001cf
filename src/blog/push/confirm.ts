import type { Finding } from '../../markdown/checks/finding';
import type { Overview } from '../../velog/client';
import { check } from '../check/check';
import { distinctPictures } from '../check/prepare';
import { confirmSecrets } from '../check/secrets';
import type { Job } from '../document/job';
import { asText, postAsText } from '../model/content';
import type { Draft } from '../model/draft';
import type { Picture } from '../model/picture';
import { visibilityOf } from '../model/post';
import { unattended } from '../model/question';
import { brief } from '../model/wording';
import { compareFile } from '../pull/compare';
import { deadLinksIn } from '../remote/dead-links';
import type { Consent, Step } from './plan';
import { confirmPublicChange } from './public-questions';
import { confirmEmptying, confirmExposure, confirmNewSeries, confirmOutsiders, confirmOverwrite, confirmSmallText } from './questions';
import type { PushJob, Save } from './source';

/** Puts one question of a plan to the person, and resolves with the consent that their answer leaves. */
export async function confirm(
  job: PushJob,
  save: Save,
  draft: Draft,
  { asks: [{ id, covers }], change, overview }: Extract<Step, { kind: 'ask' }> & { overview: Overview },
  before: Consent,
): Promise<Consent> {
  const { caller } = job;
  const { post, input, seriesName, conflict, newSeries = '' } = change;
  const { username } = overview.account;
  const consent = { ...before, agreed: [...before.agreed, ...covers] };
  const isCovered = (subject: string | undefined) => covers.includes(`${id} ${subject ?? ''}`);
  const show = async () =>
    post &&
    (save.file
      ? compareFile(job, save.file, post)
      : caller.compare(brief(post.title), postAsText(post), asText(input, seriesName)));

  if (id === 'exposed-comment') await confirmExposure(caller, draft.exposedComment ?? '', username);
  else if (id === 'overwrite' && post && conflict) await confirmOverwrite(caller, { post, conflict, show });
  else if (id === 'empty' && post) await confirmEmptying(caller, post);
  else if (id === 'small-text')
    await confirmSmallText(
      caller,
      draft.uploads.flatMap(({ smallText }) => smallText ?? []),
      username,
    );
  else if (id === 'outside-image')
    await confirmOutsiders(
      caller,
      draft.uploads.filter(({ outside }) => isCovered(outside)),
      username,
    );
  else if (id === 'credential') {
    const secrets = change.secrets.filter(({ text }) => isCovered(text));
    await confirmSecrets(caller, secrets, { title: input.title, username, source: draft.source });
  } else if (id === 'create-series') {
    const present = save.file && post?.series?.name;
    consent.keepsSeries = !(await confirmNewSeries(caller, overview, { name: newSeries, title: input.title, present }));
  } else {
    const labels = (pictures: readonly Picture[]) => pictures.map(({ label }) => label);
    const agreed = await confirmPublicChange(caller, {
      ...{ ...change, show, account: overview.account, draftMark: save.draftMark, isFile: draft.isFile },
      pictures: {
        all: labels(distinctPictures(save.inspected)),
        unsent: labels(draft.uploads),
        thumbnail: save.document.post.fields.thumbnail?.value,
      },
      deadLinks:
        id === 'unpublish'
          ? []
          : (save.deadLinks ??= await deadLinksIn(job.client, save.account, input, caller.signal)),
      warningCount: save.file && (await warningsOfFile(job, save)).length,
    });
    if (agreed !== visibilityOf(input)) consent.visibility = agreed;
  }
  return consent;
}

/** As a person has them underlined. */
export async function warningsOfFile(job: Job, { document, file }: Save): Promise<Finding[]> {
  const checking = { ...job, renderer: undefined, caller: unattended(job.caller.signal) };
  return (await check(checking, { text: document.text, file: file?.path })).filter(
    ({ severity }) => severity === 'warning',
  );
}

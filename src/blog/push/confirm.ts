import * as l10n from '@vscode/l10n';
import { isJunk, type Finding } from '../../markdown/checks/finding';
import { lineFinder } from '../../markdown/text';
import type { Overview } from '../../velog/client';
import { check, checkText } from '../check/check';
import { distinctPictures } from '../check/prepare';
import { confirmSecrets } from '../check/secrets';
import { asText, postAsText } from '../model/content';
import type { Picture } from '../model/picture';
import { visibilityOf } from '../model/post';
import { unattended } from '../model/question';
import { brief } from '../model/wording';
import { compareFile } from '../pull/compare';
import { deadLinksIn } from '../remote/dead-links';
import type { Save } from './job';
import type { Change, Consent, Step } from './plan';
import { confirmPublicChange } from './public-questions';
import {
  confirmEmptying,
  confirmExposure,
  confirmNewSeries,
  confirmOutsiders,
  confirmOverwrite,
  confirmSmallText,
} from './questions';

/** Puts one question of a plan to the person, and resolves with the consent that their answer leaves. */
export async function confirm(save: Save, step: Step & { kind: 'ask'; overview: Overview }, before: Consent) {
  const [{ caller, draft }, { change, overview }, [{ id, covers }]] = [save, step, step.asks];
  const { post, input, seriesName, conflict, newSeries = '' } = change;
  const { username } = overview.account;
  const consent = { ...before, agreed: [...before.agreed, ...covers] };
  const isCovered = (subject: string | undefined) => covers.includes(`${id} ${subject ?? ''}`);
  const outsiders = draft.uploads.filter(({ outside }) => isCovered(outside));
  const show = async () =>
    post &&
    (save.file
      ? compareFile(save, save.file, post)
      : caller.compare(brief(post.title), postAsText(post), asText(input, seriesName)));

  if (id === 'exposed-comment') await confirmExposure(caller, draft.exposedComment ?? '', username);
  else if (id === 'overwrite' && post && conflict) await confirmOverwrite(caller, { post, conflict, show });
  else if (id === 'empty' && post) await confirmEmptying(caller, post);
  else if (id === 'small-text') await confirmSmallText(caller, draft.uploads, username);
  else if (id === 'outside-image') await confirmOutsiders(caller, outsiders, username);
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
      deadLinks: id === 'unpublish' ? [] : await deadLinksOf(save, change),
      junk: id === 'unpublish' ? [] : junkIn(save),
      warningCount: save.file && (await warningsOfFile(save)).length,
    });
    if (agreed !== visibilityOf(input)) consent.visibility = agreed;
  }
  return consent;
}

export const deadLinksOf = async (save: Save, { input }: Change) =>
  (save.deadLinks ??= await deadLinksIn(save.client, save.account, input, save.caller.signal));

/** The source syntax that readers would see, each with its line. */
function junkIn(save: Save): string[] {
  const { typedBody, bodyLine } = save.document.post;
  const lineAt = lineFinder(typedBody, bodyLine);
  const found = checkText(save, save.document, save.destinations).filter(isJunk);
  return found.map(({ from, to }) =>
    l10n.t('Line {0}: {1}', lineAt(from), brief(typedBody.slice(from, Math.min(to, from + 200)), 60)),
  );
}

/** As a person has them underlined. */
export async function warningsOfFile(save: Save): Promise<Finding[]> {
  const job = { ...save, renderer: undefined, caller: unattended(save.caller.signal) };
  const findings = await check(job, { text: save.document.text, file: save.file?.path });
  return findings.filter(({ severity }) => severity === 'warning');
}

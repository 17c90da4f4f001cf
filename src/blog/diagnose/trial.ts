import * as l10n from '@vscode/l10n';
import { editorAddress } from '../../velog/addresses';
import { remoteDigest, visibilityOf } from '../model/post';
import { isCancellation } from '../model/problem';
import { choose } from '../model/question';
import { accountLine, paragraphs } from '../model/wording';
import type { PushJob } from '../push/job';
import { saveValues } from '../push/save-values';
import { readOwnPost } from '../remote/own-post';
import { failed, type Outcome } from './line';

/** Creates a draft, edits it and reads it back, on the path of any other save. */
export async function runTrial(job: PushJob): Promise<Outcome> {
  const { caller, client, host } = job;
  const account = client.signedIn;
  if (!account) return { status: 'fail', detail: l10n.t('You are not signed in to Velog.'), facts: 'signed-out' };
  const title = `Velog Writer check ${new Date(host.clock.now()).toISOString().replace('T', ' ').slice(0, 19)}`;
  await choose(caller, {
    id: 'trial',
    message: l10n.t('Run a full trial on Velog?'),
    detail: paragraphs(
      l10n.t(
        'It creates a draft, edits it and reads it back. That leaves one private draft, "{0}", which you can delete only on velog.io.',
        title,
      ),
      accountLine(account.username),
    ),
    choices: ['run-trial'],
    isGrave: true,
  });
  const next = l10n.t('Paste the report into an issue.');
  const first = l10n.t('Velog Writer made this draft to check its connection. You can delete it.');
  const [body, tags] = [`${first}\n\n가나다 ✓`, ['velog']];
  let step = 'create';
  try {
    const { post } = await saveValues(job, { content: { title, body: first } });
    step = 'edit';
    await saveValues(job, {
      content: { body, tags },
      existing: { id: post.id, rev: remoteDigest(post), mustBe: 'draft' },
    });
    step = 'read back';
    const stored = await readOwnPost(job, post.id, caller.signal);
    const isAsSent = stored.title === title && stored.body === body && stored.tags.length === 1;
    const address = editorAddress(post.id);
    if (isAsSent && visibilityOf(stored) === 'draft' && stored.is_private)
      return { status: 'pass', detail: l10n.t('A draft was created, edited and read back: {0}', address) };
    return {
      status: 'fail',
      detail: l10n.t('Velog stored something other than what was sent: {0}', address),
      next,
      facts: 'differs',
    };
  } catch (error) {
    if (isCancellation(error)) throw error;
    const outcome = failed(error, next);
    return { ...outcome, facts: `${step} ${outcome.facts ?? ''}` };
  }
}

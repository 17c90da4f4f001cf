import * as l10n from '@vscode/l10n';
import { parsePost } from '../../markdown/post';
import { choose, type Caller } from '../caller';
import { Declined } from '../problem';
import type { SyncRecord } from '../store/sync-records';
import { accountLine, brief, paragraphs } from '../wording';

/** A merge or a stray fence can put a private comment inside code, where it is text. */
export async function confirmExposure(body: string, { source, stored, kept }: SyncRecord, caller: Caller) {
  // A footnote that has gained a reference is meant to be read.
  const candidates = /%%|<!--|\{|\]:/.test(body) ? parsePost(source, '', { kept }).privateComments : [];
  const exposed = candidates.find(
    (comment) => !/^\[(?!\/\/\]|comment\])/.test(comment) && body.includes(comment) && !stored.body.includes(comment),
  );
  if (exposed === undefined) return;
  const detail = paragraphs(
    brief(exposed, 200),
    l10n.t('Inside code, a comment is text. To keep it private, move it out of the code and save again.'),
    accountLine(stored.user.username),
  );
  const message = l10n.t('A comment that was private is about to be sent as text.');
  const [cancel, send] = [l10n.t('Not Now'), l10n.t('Send It')];
  if ((await choose(caller, { message, detail, buttons: [cancel, send], isFirstHarmless: true })) === cancel)
    throw new Declined();
}

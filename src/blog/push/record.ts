import { syncKeyEdits } from '../../markdown/front-matter/sync-keys';
import type { Post, PostInput } from '../../velog/operations';
import { toSlug } from '../../velog/rules';
import { remoteDigest } from '../model/post';
import { formatRev, UNFINISHED } from '../model/rev';
import { storedForm } from './draft';
import type { Save } from './job';

/** Remembers a post that has just been written. `input` is all that the save means to send. */
export async function recordWrite(save: Save, stored: Post, input: PostInput, before?: Post): Promise<void> {
  save.cache.see(stored, !before || before.is_temp !== stored.is_temp);
  await recordSync(save, stored, (stored.series?.id ?? null) === input.series_id);
  // Publishing a person's words does not make them an agent's.
  const isReworded = !before || remoteDigest(before) !== remoteDigest(stored);
  if (isReworded) await save.history.noteWritten(stored, save.draft.byAgent ? 'agent' : 'file');
  await save.records.noteVisibility(stored);
}

/** For as soon as Velog is known to hold the content, or all of it but the series. */
export async function recordSync(save: Save, stored: Post, isComplete: boolean) {
  const { file, document, keys, draft, records } = save;
  const rev = formatRev({ remote: remoteDigest(stored), local: isComplete ? document.localDigest : UNFINISHED });
  save.syncKeys = { id: stored.id, rev };
  if (!file || save.identity.isSpare) return;
  const isSent = stored.body === draft.content.body;
  await records.put({
    ...{ path: file.path, source: document.text, stored, rev, kept: document.around.kept, clues: keys.all },
    translation: isSent ? storedForm(save.translation) : (await records.get(stored.id))?.translation,
    askedSlug: toSlug(document.post.fields.slug?.value ?? ''),
  });
}

/** Writes the sync keys into the file, as one step that can be undone. Resolves with false if it could not. */
export async function finishRecord({ pending, file, syncKeys, creation }: Save): Promise<boolean> {
  const isWritten = await file?.edit((text) => syncKeys && syncKeyEdits(text, syncKeys)).catch(() => false);
  if (creation && file) await pending.clearCreation(creation).catch(() => undefined);
  return isWritten !== false;
}

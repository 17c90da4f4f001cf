import { readFrontMatter } from '../../markdown/front-matter/fields';
import { written } from '../../markdown/front-matter/set-field';
import { HeldText } from '../../markdown/held';
import { keysInBody, keysToKeep } from '../../markdown/merge/typed-on-velog';
import type { ParsedPost, Surroundings } from '../../markdown/post';
import { plainSource } from '../../markdown/text';
import type { Post } from '../../velog/operations';
import { descriptionOf, remoteDigest } from '../model/post';
import { parseRev } from '../model/rev';
import type { Stores } from '../store/stores';
import type { SyncRecord } from '../store/sync-records';
import { isBackedUp } from '../workspace/backup-files';

/** What is known of a file's post, as the file was last level with it. */
export interface OnVelog extends Pick<Surroundings, 'held' | 'title'> {
  base?: Post;
  /** `base` is the very version that `velog_rev` names. */
  isExact?: boolean;
  record?: SyncRecord;
  kept: string[];
}

/** The keys of all in a post that would be private or unclear, had the writer typed it into a file. */
export function keysInPost(post: Post): string[] {
  const fields = {
    title: post.title,
    tags: post.tags,
    description: descriptionOf(post),
    series: post.series?.name ?? '',
  };
  const head = Object.entries(fields).map(([key, value]) => `${key}: ${written(value)}\n`);
  return [...keysToKeep(`---\n${head.join('')}---\n`), ...keysInBody(post.body)];
}

/** Whether Velog holds text that is private in the file. Only an earlier release can have sent it. */
export function leaksIn(post: Post, { unkept }: ParsedPost): boolean {
  return unkept.size > 0 && keysInPost(post).some((key) => unkept.has(key));
}

/** A check runs at every keystroke. */
let lastHeld: HeldText | undefined;

/** Finds a file's post among what this computer remembers. `now` has just been read, and stands in for a version that it lacks. */
export async function onVelogOf({ records, history }: Stores, text: string, now?: Post): Promise<OnVelog> {
  const source = plainSource(text);
  const { fields, content } = readFrontMatter(source);
  const id = fields.id?.value;
  if (!id) return { kept: [] };
  const record = await records.get(id);
  const isBackup = isBackedUp({ head: content });
  const backedUp = isBackup ? await history.base(id) : undefined;
  const digest = parseRev(fields.rev?.value)?.remote;
  const exact = [record?.stored, backedUp, now].find((post) => post && remoteDigest(post) === digest);
  const base = exact ?? now ?? record?.stored ?? backedUp;
  if (!base) return { kept: [] };

  // Before `velog_keep`, only where a file came from tells who typed its hidden text.
  const wasOnlyPulled = record && !record.kept && !record.translation;
  const fromVelog = [backedUp ?? (isBackup && !record && base), wasOnlyPulled && record.stored];
  const kept = [...new Set([...(record?.kept ?? []), ...fromVelog.flatMap((post) => (post ? keysInPost(post) : []))])];
  // A restore can be undone, so the file is taken to come from whichever text it shares more lines with.
  const restored = record?.restored;
  const isRestored = restored !== undefined && sharedLines(source, restored) > sharedLines(source, base.body);
  const body = isRestored ? restored : base.body;
  const isEarly = record?.translation !== undefined && !record.translation.hasDialects && !isBackup;
  const isKnown = lastHeld?.raw === body && lastHeld.predatesDialects === isEarly;
  const held = now
    ? new HeldText(body, [now.body], isEarly)
    : (lastHeld = isKnown ? lastHeld : new HeldText(body, [], isEarly));
  return { base, isExact: exact !== undefined, record, kept, held, title: base.title };
}

function sharedLines(source: string, body: string): number {
  const lines = new Set(plainSource(body).split('\n'));
  return source.split('\n').filter((line) => line !== '' && lines.has(line)).length;
}

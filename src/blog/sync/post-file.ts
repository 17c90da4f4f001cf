import * as l10n from '@vscode/l10n';
import { readFrontMatter } from '../../markdown/front-matter/fields';
import { editsToward } from '../../markdown/merge/lines';
import { parsePost } from '../../markdown/post';
import { plainSource, type TextEdit } from '../../markdown/text';
import type { Caller } from '../caller';
import type { Workspace } from '../disk/workspace';
import { Problem } from '../problem';

/** The edits for a file's text as it is at that moment. Nothing, when they cannot be made. */
export type Editing = (text: string) => TextEdit[] | undefined;

/** A Markdown file, as the editor has it. */
export interface PostFile {
  /** Absent for a document that has no file yet. */
  path: string | undefined;
  /** The same for every save of this file, and for no other file. */
  key: string;
  label: string;
  text(): Promise<string>;
  /** As one step that can be undone. Resolves with false when the file could not be changed. */
  edit(editing: Editing): Promise<boolean>;
  /** Shows the file beside Velog's version of it. */
  compare(title: string, onVelog: string): Promise<void>;
}

export interface FileJob {
  file: PostFile;
  workspace: Workspace;
  /** The text of other files with unsaved edits, by path. */
  unsaved: ReadonlyMap<string, string>;
  caller: Caller;
}

/** Conflict markers can break the front matter around it, so they are passed over. */
export function postIdIn(text: string): string | undefined {
  if (!/velog_id/i.test(text)) return undefined;
  const source = plainSource(text).replace(/^<{7} .*\n(?:.*\n){0,40}?={7}\n|^>{7} .*\n/gm, '');
  return readFrontMatter(source).fields.id?.value || undefined;
}

export async function requirePostId(file: PostFile): Promise<string> {
  const text = await file.text();
  const id = postIdIn(text);
  if (id) return id;
  const [flaw] = /velog_id/i.test(text) ? parsePost(text, '').flaws : [];
  if (flaw) throw new Problem('file.flawed', { what: l10n.t('Line {0}: {1}', flaw.line, flaw.message) });
  throw new Problem('file.unsent', {
    what: l10n.t('{0} has no velog_id, so it belongs to no post.', file.label),
    next: l10n.t('Save it as a draft first.'),
  });
}

/** Replaces a file's text, unless it is no longer `before`. */
export async function changeText(file: PostFile, before: string, after: string): Promise<void> {
  if (await file.edit((now) => (plainSource(now) === plainSource(before) ? editsToward(now, after) : undefined)))
    return;
  throw new Problem('file.unwritten', {
    what: l10n.t('{0} was edited meanwhile, or is read-only.', file.label),
    state: l10n.t('It was not replaced.'),
    next: l10n.t('Try again.'),
  });
}

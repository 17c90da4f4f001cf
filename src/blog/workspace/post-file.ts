import { realpath, stat } from 'node:fs/promises';
import * as l10n from '@vscode/l10n';
import { isMarkdownName } from '../../markdown/file-names';
import { editsToward } from '../../markdown/merge/lines';
import { parsePost } from '../../markdown/post';
import { mentionsPostId } from '../../markdown/post-id';
import { plainSource } from '../../markdown/text';
import type { FileName, Host, Untitled } from '../model/host';
import { Problem } from '../model/problem';
import type { Question } from '../model/question';
import { accountLine, paragraphs } from '../model/wording';
import { agentFile } from './agent-paths';
import { confine, type Scope } from './confine';
import { postIdIn } from './post-index';

/** A Markdown file that the caller may use. */
export interface PostFile extends Untitled {
  /** Absent for a document that has no file yet. */
  path?: string;
}

/** The only way to a post's file. `sendsAs` is the account that its text is about to go to. */
export async function openPostFile(
  scope: Omit<Scope, 'unsaved'> & { host: Pick<Host, 'documents'>; allowedFiles: Set<string> },
  name: FileName,
  sendsAs?: string,
): Promise<PostFile> {
  if (typeof name !== 'string') return name;
  const { caller, workspace, host, allowedFiles } = scope;
  const file = caller.isAgent ? await agentFile(name, workspace) : name;
  const label = workspace.label(file);
  const stats = await stat(file).catch(() => undefined);
  if (!stats) {
    const what = l10n.t('{0} is not on disk.', label);
    throw new Problem('file.missing', { what, next: l10n.t('Save the file, then try again.') });
  }
  if (!stats.isFile() || !isMarkdownName(await realpath(file))) {
    const what = l10n.t('{0} is not a Markdown file.', label);
    throw new Problem('file.not-markdown', { what, next: l10n.t("A post's file name ends in .md.") });
  }
  const { real } = await confine(scope, file, 'file', (real, isHidden) =>
    allowedFiles.has(real) ? undefined : outsideFileQuestion(real, isHidden, sendsAs),
  );
  // Leave to open a file is no leave to send it.
  if (sendsAs !== undefined && !caller.isAgent) allowedFiles.add(real);
  return { ...(await host.documents.open(file, caller)), path: file, key: real.normalize('NFC'), label };
}

function outsideFileQuestion(real: string, isHidden: boolean, sendsAs: string | undefined): Question {
  if (sendsAs === undefined) {
    const message = l10n.t('Use a file from outside the workspace, or in a hidden folder?');
    return { id: 'outside-file', message, detail: real, choices: ['open'] };
  }
  const message = isHidden
    ? l10n.t('Send a file from a hidden folder to Velog?')
    : l10n.t('Send a file from outside the workspace to Velog?');
  return { id: 'outside-file', message, detail: paragraphs(real, accountLine(sendsAs)), choices: ['upload'] };
}

export async function requirePostId(file: PostFile): Promise<string> {
  const text = await file.text();
  const id = postIdIn(text);
  if (id) return id;
  const [flaw] = mentionsPostId(text) ? parsePost(text, '').flaws : [];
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

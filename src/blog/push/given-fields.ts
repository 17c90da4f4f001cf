import * as l10n from '@vscode/l10n';
import { readFrontMatter } from '../../markdown/front-matter/fields';
import { plainTextOf } from '../../markdown/hidden/hidden-text';
import { lineAround, lineFinder, plainSource, type Flaw } from '../../markdown/text';
import type { Post } from '../../velog/operations';
import { contentFlaws } from '../check/limits';
import { checkText } from '../check/check';
import type { Job } from '../document/job';
import type { Document } from '../document/read-document';
import type { Content } from '../model/content';
import { descriptionOf } from '../model/post';
import { Problem } from '../model/problem';
import { brief } from '../model/wording';

/** A short text that is given to a tool, less its comments. One that Velog holds just so stays as it is. */
export function sendableText(text: string, held: readonly string[] = []): string {
  if (held.includes(text)) return text;
  const { text: plain, doubts } = plainTextOf(text);
  if (doubts[0]) throw new Problem('post.flawed', { what: doubts[0].message, state: l10n.t('Nothing was sent.') });
  return plain;
}

export const mayHaveComments = ({ title, description, slug, tags = [] }: Content) =>
  /%%|[<{]/.test([title, description, slug, ...tags].join());

export function sendableFields(content: Content, base: Post | undefined): { fields: Content; hadComments: boolean } {
  const held = base ? [base.title, descriptionOf(base), ...base.tags] : [];
  const plain = (text: string) => sendableText(text, held);
  const { title, description, slug, tags } = content;
  const fields = {
    ...content,
    ...{ title: title && plain(title), description: description && plain(description), slug: slug && plain(slug) },
    tags: tags?.map(plain).filter(Boolean),
  };
  return { fields, hadComments: JSON.stringify({ ...fields, ...content }) !== JSON.stringify(fields) };
}

export function refuseFlaws(content: Content): void {
  const flaws = contentFlaws(content).map(({ message }) => message);
  if (flaws.length > 0) throw new Problem('post.flawed', { what: flaws.join(' '), state: l10n.t('Nothing was sent.') });
  const { thumbnail = '' } = content;
  refuseLocalImages(/^(https?:\/\/|$)/i.test(thumbnail) ? [] : [thumbnail]);
}

export function refuseFileText({ post: { typedBody, images }, around: { held } }: Document): void {
  const state = l10n.t('Nothing was sent.');
  const { fields, content } = readFrontMatter(plainSource(typedBody));
  if (Object.values(fields).some(Boolean) && !held?.body.includes(content)) {
    throw new Problem('post.file-text', { what: l10n.t('The body has front matter, which readers would see.'), state });
  }
  refuseLocalImages(
    images.flatMap(({ source, target, isHeld }) => (source.kind === 'fence' || isHeld ? [] : target.slice(0, 100))),
  );
}

function refuseLocalImages(targets: readonly string[]): void {
  if (targets.length === 0) return;
  const what = l10n.t('Readers could not see these local images: {0}.', brief(targets.join(', '), 300));
  throw new Problem('post.local-images', { what, state: l10n.t('Nothing was sent.') });
}

/** Of the lines that are new. */
export function newWarningsIn(job: Job, document: Document): Flaw[] {
  const { post, around } = document;
  const [lineAt, heldLines] = [lineFinder(post.typedBody, 1), new Set(around.held?.body.split('\n'))];
  return checkText(job, document, new Map())
    .filter(({ severity, from }) => severity === 'warning' && !heldLines.has(lineAround(post.typedBody, from)))
    .sort((a, b) => a.from - b.from)
    .map(({ from, message }) => ({ line: lineAt(from), message }));
}

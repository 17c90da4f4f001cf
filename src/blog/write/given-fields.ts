import * as l10n from '@vscode/l10n';
import { plainTextOf } from '../../markdown/hidden/hidden-text';
import type { Post } from '../../velog/operations';
import { descriptionOf } from '../post';
import { Problem } from '../problem';
import type { Content } from './content';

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

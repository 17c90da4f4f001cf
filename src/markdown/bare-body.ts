import { parsePost } from './post';

/** The local paths and `data:` addresses that a bare body shows as images. Mermaid is left out: it reads well as code. */
export const localImagesIn = (body: string) =>
  parsePost(`---\n---\n${body}`, '')
    .images.filter(({ source }) => source.kind !== 'fence' || source.language !== 'mermaid')
    .map(({ target }) => target.slice(0, 100));

/** Whether a bare body is really a file's text, with parts that are never meant to be sent. */
export function hasFileOnlyParts(body: string): boolean {
  const { fields, privateLines, flaws } = parsePost(body, '');
  return Object.values(fields).some(Boolean) || (privateLines.length > 0 && flaws.length === 0);
}

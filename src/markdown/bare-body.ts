import { parsePost } from './post';

/** The local paths and `data:` addresses that a bare body shows as images. Mermaid is left out: it reads well as code. */
export const localImagesIn = (body: string) =>
  parsePost(body, '', { isBare: true })
    .images.filter(({ source }) => source.kind !== 'fence' || source.language !== 'mermaid')
    .map(({ target }) => target.slice(0, 100));

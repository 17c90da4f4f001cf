import { findMarkdownImages } from './markdown-images';
import { findTagImages } from './tag-images';

/** Every place where a body shows a picture, in order. `prose` is `body` less its code and comments. */
export const findImages = (body: string, prose: string) =>
  [...findMarkdownImages(body, prose), ...findTagImages(body, prose)].sort((a, b) => a.from - b.from);

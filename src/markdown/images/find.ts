import { NO_SITE, uses } from '../site';
import { moduleLines } from '../tags/jsx';
import { blankOut, outside } from '../text';
import { findMarkdownImages } from './markdown-images';
import { findTagImages } from './tag-images';
import { findTemplateImages } from './template-images';

/** Every place where a body shows a picture, in order. `prose` is `body` less its code and comments. */
export function findImages(body: string, prose: string, site = NO_SITE) {
  const inTemplates = findTemplateImages(body, prose, site);
  const shown = uses(site, 'mdx') ? blankOut(prose, moduleLines(body, prose), ' ') : prose;
  const plain = [...findMarkdownImages(body, shown), ...findTagImages(body, shown)].sort((a, b) => a.from - b.from);
  return [...inTemplates, ...outside(inTemplates, plain)].sort((a, b) => a.from - b.from);
}

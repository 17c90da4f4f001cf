import path from 'node:path';
import { percentDecoded } from '../../src/markdown/images/target';
import { exists, filesUnder, readPage, readPages, type Page } from './read-page';

/** Where the relative links of a page lead. */
const targetsOf = ({ file: from, links }: Page) =>
  links
    .filter(({ text }) => !/^([a-z][\w+.-]*:|\/\/)/i.test(text))
    .map((link) => {
      const [address = '', anchor = ''] = link.text.split('#');
      const name = percentDecoded(address.replace(/\?.*/, ''));
      const file = name ? path.posix.join(name.startsWith('/') ? '.' : path.posix.dirname(from), name) : from;
      return { ...link, file: file.replace(/\/$/, ''), anchor: percentDecoded(anchor) };
    });

export function deadLinks(root: string): string[] {
  const pages = readPages(root);
  const anchorsOf = (file: string) => (pages.find((page) => page.file === file) ?? readPage(root, file)).anchors;
  return pages.flatMap((page) =>
    targetsOf(page).flatMap(({ text, line, file, anchor }) => {
      const fault = !exists(root, file)
        ? 'leads to no file'
        : anchor !== '' && file.endsWith('.md') && !anchorsOf(file).has(anchor) && 'leads to no heading';
      return fault ? `${page.file}:${line}: ${text} ${fault}` : [];
    }),
  );
}

/** The pages and pictures that nobody finds by following links from README.md. */
export function unreachable(root: string): string[] {
  const pages = readPages(root);
  const reached = new Set(['README.md']);
  for (const file of reached) {
    // GitHub shows a folder's README under its files.
    const page = pages.find((each) => each.file === file || each.file === `${file}/README.md`);
    if (page) for (const next of [page, ...targetsOf(page)]) reached.add(next.file);
  }
  return filesUnder(root, 'docs')
    .filter((file) => /\.md$|^docs\/pictures\/[^.]/.test(file) && !reached.has(file))
    .sort();
}

/** Where a Korean guide and its English twin have drifted apart. */
export function unevenGuides(root: string): string[] {
  const guides = readPages(root).filter(({ file }) => /^docs\/guides\/(ko|en)\//.test(file));
  return guides.flatMap((guide) => {
    const isKorean = guide.file.startsWith('docs/guides/ko/');
    const twinFile = isKorean ? guide.file.replace('/ko/', '/en/') : guide.file.replace('/en/', '/ko/');
    const twin = guides.find(({ file }) => file === twinFile);
    if (!twin) return `${twinFile} is missing`;
    const counts = [
      ['headings', guide.headings.length, twin.headings.length],
      ['code blocks', guide.codeBlocks.length, twin.codeBlocks.length],
    ] as const;
    return [
      ...(targetsOf(guide).some(({ file }) => file === twinFile) ? [] : [`${guide.file} has no link to ${twinFile}`]),
      ...counts
        .filter(([, own, other]) => isKorean && own !== other)
        .map(([what, own, other]) => `${guide.file} has ${own} ${what}, and ${twinFile} has ${other}`),
    ];
  });
}

import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { GFM, parser } from '@lezer/markdown';
import { decodeHTML } from 'entities';

const markdown = parser.configure(GFM);
type Node = ReturnType<typeof markdown.parse>['topNode'];

export interface Piece {
  text: string;
  line: number;
}

export interface Page {
  /** From the root, with `/` on every system. */
  file: string;
  /** The addresses of links and pictures. */
  links: Piece[];
  headings: Piece[];
  anchors: Set<string>;
  codeBlocks: Piece[];
  inlineCode: Piece[];
  /** What stands in bold and starts with `Velog:`. */
  commandTitles: Piece[];
}

/** Every file under a folder, which may be missing. */
export function filesUnder(root: string, folder: string): string[] {
  if (!exists(root, folder)) return [];
  return readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(root, `${folder}/${entry.name}`) : `${folder}/${entry.name}`,
  );
}

/** Letter for letter, as on GitHub, also where the file system ignores case. */
export function exists(root: string, file: string): boolean {
  const names = file.split('/').filter((name) => name !== '' && name !== '.');
  try {
    return names.every((name, depth) => readdirSync(path.join(root, ...names.slice(0, depth))).includes(name));
  } catch {
    // A file stands where the path has a folder.
    return false;
  }
}

/** The pages that people read. Those under test/ are test data. */
export const readPages = (root: string) =>
  [...readdirSync(root), ...['docs', '.github', 'media'].flatMap((folder) => filesUnder(root, folder))]
    .filter((file) => file.endsWith('.md'))
    .sort()
    .map((file) => readPage(root, file));

/** GitHub's rule. The installed github-slugger is the old one that Velog uses, which keeps more signs. */
const slugOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{Nd}\p{Nl}\p{Pc} -]/gu, '')
    .replaceAll(' ', '-');

export function readPage(root: string, file: string): Page {
  const source = readFileSync(path.join(root, file), 'utf8').replaceAll('\r\n', '\n');
  const page: Page = {
    file,
    links: [],
    headings: [],
    anchors: new Set(),
    codeBlocks: [],
    inlineCode: [],
    commandTitles: [],
  };
  const typed = ({ from, to }: Node) => source.slice(from, to);
  const piece = ({ from }: { from: number }, text: string) => ({
    text,
    line: source.slice(0, from).split('\n').length,
  });

  /** What a reader sees of a node. */
  function wordsOf(node: Node): string {
    if (/Mark$|^(HTMLTag|LinkTitle|LinkLabel|Image)$/.test(node.name)) return '';
    if (node.name === 'URL' && node.parent?.name === 'Link') return '';
    if (node.name === 'Escape') return typed(node).slice(1);
    if (node.name === 'Entity') return decodeHTML(typed(node));
    let [words, at] = ['', node.from];
    for (let child = node.firstChild; child; child = child.nextSibling) {
      words += source.slice(at, child.from) + wordsOf(child);
      at = child.to;
    }
    return words + source.slice(at, node.to);
  }

  markdown.parse(source).iterate({
    enter({ name, node }) {
      if (/^(ATX|Setext)Heading/.test(name)) {
        const words = wordsOf(node).trim();
        let anchor = slugOf(words);
        for (let count = 1; page.anchors.has(anchor); count++) anchor = `${slugOf(words)}-${count}`;
        page.headings.push(piece(node, words));
        page.anchors.add(anchor);
      } else if (name === 'URL' && /^(Link|Image|LinkReference)$/.test(node.parent?.name ?? '')) {
        // An address in a link's words is a URL too, and stands before the "](".
        const isWords = node.nextSibling && typed(node.nextSibling) === ']';
        if (!isWords) page.links.push(piece(node, typed(node).replace(/^<|>$/g, '')));
      } else if (name === 'HTMLTag' || name === 'HTMLBlock') {
        for (const [, key, , value] of typed(node).matchAll(/\s(href|src|id|name)=(["'])(.*?)\2/g)) {
          if (key === 'href' || key === 'src') page.links.push(piece(node, value!));
          else page.anchors.add(value!);
        }
      } else if (name === 'FencedCode' || name === 'CodeBlock') page.codeBlocks.push(piece(node, typed(node)));
      else if (name === 'InlineCode') page.inlineCode.push(piece(node, wordsOf(node).replace(/\s+/g, ' ')));
    },
  });
  // Not from the tree, which has no bold in `**Velog: 출간…**을`.
  page.commandTitles = Array.from(source.matchAll(/\*\*(Velog:\s[^*]+)\*\*/g), ({ index, 1: words }) =>
    piece({ from: index }, words!.replace(/\s+/g, ' ')),
  );
  return page;
}

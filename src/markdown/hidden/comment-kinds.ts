import { TAG } from '../html-tag';
import { endOfNeverTrue } from './never-true';

export interface CommentKind {
  opener: RegExp;
  closer: RegExp;
  /** Where it matches, the opener is syntax and hides nothing. */
  unless?: RegExp;
  /** Its opener means nothing else, so it may run over paragraphs wherever it starts. */
  isUnmistakable?: boolean;
  /** Liquid shows it as text between `raw` and `endraw`. */
  isLiquid?: boolean;
  /** For a kind that nests, and so does not end at its first closer. */
  endOf?: (body: string, from: number) => number | undefined;
}

/** As in `catch (e) { /* ignored *\/ }`, which is a sentence about code. */
const CODE_BEFORE = String.raw`(?:[a-z] ?\([\w\s,.:<>=!]{0,60}\)|=>|\b(?:try|else|catch|finally|do))`;

/** How other tools hide text. Velog would show it, or keep it in a post's raw Markdown, which anyone can read. */
export const COMMENT_KINDS: readonly CommentKind[] = [
  // Hexo's themes write the label of a tab as a comment.
  { opener: /<!--/, closer: /--!?>/, unless: /(?<=(?:tabs[^%\n]{0,100}%\}|endtab -->)\s{0,40})<!-- tab\b/y },
  // Liquid and Nunjucks
  {
    opener: /\{%-?\s{0,9}comment\b[^%\n]{0,200}%\}/,
    closer: /\{%-?\s{0,9}endcomment\s{0,9}-?%\}/,
    isUnmistakable: true,
    isLiquid: true,
  },
  { opener: /\{%-?\s{0,9}if\s{1,9}false\s{0,9}-?%\}/, closer: /endif/, isLiquid: true, endOf: endOfNeverTrue },
  { opener: /\{%-?\s{0,40}#/, closer: /%\}/, isLiquid: true },
  { opener: /\{#(?=-?\s|[^\n{}]{1,500}#\})/, closer: /#\}/, isLiquid: true },
  // Hugo, and MDX
  { opener: /\{\{-? ?\/\*/, closer: /\*\/ ?-?\}\}/, isLiquid: true },
  {
    opener: /\{\{[<%] ?comment ?[>%]\}\}/,
    closer: /\{\{[<%] ?\/ ?comment ?[>%]\}\}/,
    isUnmistakable: true,
  },
  {
    opener: new RegExp(String.raw`(?<!${CODE_BEFORE} ?)\{\s{1,40}\/\*|(?<!${CODE_BEFORE})\{\/\*`),
    closer: /\*\/\s{0,40}\}/,
  },
  // kramdown
  { opener: /\{::comment\b[^}\n]{0,200}(?<!\/)\}/, closer: /\{:\/(?:comment)?\}/, isUnmistakable: true },
  // Handlebars, EJS and JSP
  { opener: /\{\{!--/, closer: /--\}\}/, isLiquid: true },
  { opener: /\{\{!(?=\s)/, closer: /\}\}/, isLiquid: true },
  { opener: /<%#/, closer: /%>/ },
  { opener: /<%--/, closer: /--%>/ },
];

/** A tag that a browser does not show. Velog drops what hides it, and shows its text. */
export function hiddenElementAt(prose: string, from: number): string | undefined {
  const [, isClosing, name, attributes = ''] = new RegExp(`^${TAG}`, 'i').exec(prose.slice(from, from + 2_000)) ?? [];
  const isHidden =
    /\shidden(?![\w-])/i.test(attributes.replace(/"[^"]*"|'[^']*'/g, '""')) ||
    /\sstyle\s*=\s*["'][^"']*display\s*:\s*none/i.test(attributes);
  return isHidden && !isClosing ? name?.toLowerCase() : undefined;
}

export const MAY_BE_HIDDEN_ELEMENT = /<[a-z]{1,20}\s[^<>]{0,500}?(?:hidden|display\s{0,9}:\s{0,9}none)/;

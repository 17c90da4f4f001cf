import { TAG } from '../html-tag';

export interface CommentKind {
  opener: RegExp;
  closer: RegExp;
  /** Its opener means nothing else, so it may run over paragraphs wherever it starts. */
  isUnmistakable?: boolean;
  /** Liquid shows it as text between `raw` and `endraw`. */
  isLiquid?: boolean;
}

/** How other tools hide text. Velog would show it, or keep it in a post's raw Markdown, which anyone can read. */
export const COMMENT_KINDS: readonly CommentKind[] = [
  { opener: /<!--/, closer: /--!?>/ },
  // Liquid and Nunjucks
  {
    opener: /\{%-?\s{0,9}comment\b[^%\n]{0,200}%\}/,
    closer: /\{%-?\s{0,9}endcomment\s{0,9}-?%\}/,
    isUnmistakable: true,
    isLiquid: true,
  },
  { opener: /\{%-?\s{0,40}#/, closer: /%\}/, isLiquid: true },
  { opener: /\{#(?=-?\s|[가-힣]{1,40}\s)/, closer: /#\}/, isLiquid: true },
  // Hugo, and MDX
  { opener: /\{\{-? ?\/\*/, closer: /\*\/ ?-?\}\}/, isLiquid: true },
  {
    opener: /\{\{[<%] ?comment ?[>%]\}\}/,
    closer: /\{\{[<%] ?\/ ?comment ?[>%]\}\}/,
    isUnmistakable: true,
  },
  { opener: /\{\s{0,40}\/\*/, closer: /\*\/\s{0,40}\}/ },
  // kramdown
  { opener: /\{::comment\b[^}\n]{0,200}(?<!\/)\}/, closer: /\{:\/(?:comment)?\}/, isUnmistakable: true },
  // Handlebars, and EJS
  { opener: /\{\{!--/, closer: /--\}\}/, isLiquid: true },
  { opener: /<%#/, closer: /%>/ },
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

/** Every code that the check of a post gives. Each is described, with an example, in test/docs/post-findings.ts. */
export const FINDING_CODES = [
  'address-runs-on',
  'altered-slug',
  'asterisks',
  'blank-lines-in-list',
  'brackets-before-link',
  'credential',
  'deleted-attribute',
  'dollars',
  'double-break',
  'dropped-tag',
  'embed',
  'embedded-note',
  'emoji-code',
  'escaped-angle',
  'hard-wrap',
  'highlight',
  'ignored-layout',
  'line-backslash',
  'local-link',
  'long-description',
  'markdown-in-html',
  'media',
  'merged-tags',
  'missing-definition',
  'missing-file',
  'missing-heading',
  'missing-image',
  'parenthesis-list',
  'picture',
  'pipe-in-code',
  'refused-image',
  'space-in-address',
  'table-alignment',
  'thin-bold',
  'underscores',
  'unknown-math',
  'unknown-syntax',
  'unpublished-link',
  'unsendable',
  'untranslated',
  'vanishing-tag',
  'wiki-link',
  'www-address',
] as const;

export type FindingCode = (typeof FINDING_CODES)[number];

/** The codes that only the terminal's `check` and `render` give. */
export const TERMINAL_CODES = ['unreadable', 'diagram'] as const;

export type TerminalCode = (typeof TERMINAL_CODES)[number];

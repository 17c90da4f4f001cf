import type { FindingCode, TerminalCode } from '../../src/markdown/checks/codes';
import { GITHUB_TOKEN } from '../support/credentials';

export interface PostFinding {
  /** What goes wrong on Velog, beyond what the message says. */
  means: string;
  /** A post that gets the finding. The page shows the level, the message and the fixes that the check gives it. */
  example: string;
  /** Other files that the example needs. */
  files?: Record<string, string>;
  /** The example gets the finding only with `velog.translate` off. */
  isUntranslated?: boolean;
}

export const POST_FINDINGS: Record<FindingCode, PostFinding> = {
  'missing-image': {
    means: "No file is at the image's path. If one with a similar name is near, a quick fix points at it.",
    example: '![The result](result.png)',
  },
  'refused-image': {
    means: 'The file is there, but it is [not an image that can be uploaded](images.md).',
    example: '![The result](empty.png)',
    files: { 'empty.png': '' },
  },
  unsendable: {
    means:
      'The post has broken front matter, a [diagram with a problem](#in-a-diagram) or conflict markers, or it is over [a limit](posts.md#limits). The message says which.',
    example: '---\nslug: "???"\n---',
  },
  credential: {
    means:
      'The post seems to hold [a key or a password](markdown.md#credentials). You are asked before it is sent, and an agent is refused.',
    example: `export GITHUB_TOKEN=${GITHUB_TOKEN}`,
  },

  'vanishing-tag': {
    means: 'Text in angle brackets is taken for HTML, so readers do not see it.',
    example: 'Wrap the form in a <div> first.',
  },
  asterisks: { means: 'Velog pairs any two single asterisks in a paragraph.', example: 'The volume is 2 * 3 * 4.' },
  underscores: {
    means: 'On Velog even an underscore inside a word starts italics.',
    example: 'Compare my_var and id_ here.',
  },
  dollars: {
    means: 'Two dollar signs that belong to variables or prices are read as math.',
    example: 'Look in $HOME/$USER first.',
  },
  'address-runs-on': {
    means: 'A Korean particle directly after an address becomes part of the link, which is then dead.',
    example: 'https://example.com에서 받으세요.',
  },
  'missing-definition': {
    means: 'A link names a label that no line defines. This is reported only in a post that defines other labels.',
    example: 'Read [the guide][gide].\n\n[guide]: https://example.com/guide',
  },
  'deleted-attribute': {
    means: 'Velog deletes what looks like an event handler, in text and in code that it does not colour.',
    example: '```\nbutton onclick="save()"\n```',
  },
  'line-backslash': {
    means: 'Elsewhere a backslash at the end of a line asks for a line break. Velog needs none.',
    example: 'The first line\\\nand the second.',
  },
  'pipe-in-code': {
    means: 'A table needs the backslash before a pipe, but Velog leaves it in the code.',
    example: '| Operator |\n| --- |\n| `a \\| b` |',
  },
  'lost-cell': {
    means: 'A pipe ends a cell even in code or math, and Velog drops the cells that have no column.',
    example: '| Code | Meaning |\n| --- | --- |\n| `a || b` | Either |',
  },
  'unclosed-fence': {
    means: 'A block of code that lacks its closing line takes in the text after it.',
    example: '```js\nlet total = 0;\n\n## The next step',
  },
  'remote-image': {
    means:
      "Readers will not see this image. Its address expires, as Notion's do, or is on your own computer, or is that of a web page.",
    example: '![The result](https://github.com/mina/shop/blob/main/result.png)',
  },
  'blank-lines-in-list': {
    means: 'A block of code inside a list ends early at two empty lines.',
    example: '1. Add this:\n   ```python\n   import os\n\n\n   print(os.name)\n   ```',
  },
  'markdown-in-html': {
    means: 'Markdown directly under a line of HTML counts as part of that HTML.',
    example: '<img src="https://example.com/a.png">\n**The result**',
  },
  'unknown-syntax': {
    means:
      "Another tool's syntax, such as a shortcode or a component like `<Counter />`, has [no translation](dialects.md). It is shown as typed, or lost.",
    example: '{{< chart >}}',
  },
  'wiki-link': {
    means: 'This Obsidian link cannot be turned into a link or into words.',
    example: 'See [[#^summary]].',
  },
  highlight: {
    means: 'These signs could be a highlight or two comparisons, so they are not translated.',
    example: '값==1 또는 키==값',
  },
  'emoji-code': { means: 'Velog has no emoji codes.', example: 'It works :tada:', isUntranslated: true },
  'escaped-angle': { means: 'Readers see the backslash.', example: 'Check that a \\< b.', isUntranslated: true },
  'brackets-before-link': {
    means: 'Words in brackets directly before a link break that link.',
    example: '[Spring] [The guide](https://example.com)',
    isUntranslated: true,
  },
  'space-in-address': {
    means: 'The address of a link has a space in it.',
    example: '[The guide](https://example.com/user guide)',
  },
  embed: {
    means: "An embed stands after other text, or has a video's address in place of its id.",
    example: 'Watch this: !youtube[abcdefghijk]',
  },
  'unknown-math': {
    means: "The math uses something that Velog's KaTeX lacks, or a LaTeX command stands outside dollar signs.",
    example: '$$\n\\begin{align} a &= b \\end{align}\n$$',
    isUntranslated: true,
  },
  media: {
    means: 'Readers see nothing of a video, a sound, or a frame of a site that Velog does not allow.',
    example: '<video src="https://example.com/demo.mp4"></video>',
  },
  'missing-file': {
    means: 'A link leads to a file that is not there, or to a site whose `https://` was left out.',
    example: 'Read [the next part](part-2.md).',
  },
  'missing-heading': {
    means: 'A link leads to a heading that the post will not have on Velog.',
    example: 'See [the setup](#setup).\n\n## Setup steps',
  },
  'local-link': {
    means:
      'A link leads where readers cannot follow: to a file that is not a post, to a `file:` address, or to a path such as `/posts/a`.',
    example: 'Download [the code](code.zip).',
    files: { 'code.zip': '' },
  },
  'unpublished-link': {
    means:
      "A link leads to the file of a post that is not public, so it is dead for readers. For a link by name, such as Jekyll's `post_url`, this is only a note, since its words are sent without the link.",
    example: 'Read [the next part](draft.md).',
    files: { 'draft.md': '# Part 2\n\nWords.' },
  },
  'long-description': {
    means: 'The description is too long, and will be cut off.',
    example: `---\ndescription: ${'This sentence is said again and again. '.repeat(4).trim()}\n---`,
  },
  'altered-slug': { means: "Velog drops some signs from a post's address.", example: '---\nslug: my_post\n---' },
  'merged-tags': { means: 'Velog takes this tag for another one.', example: '---\ntags: [C++]\n---' },
  picture: {
    means:
      'A picture will not look as you meant it to, though the post can be saved. For example, [a diagram has a warning](#diagram-warnings) such as very small text, or a cover was not found.',
    example: '```velog-diagram\ntitle: Orders\nnodes: [{ title: API, icon: servre }]\n```',
  },
  untranslated: {
    means:
      'Velog shows this syntax as it is typed, and it will not be [translated](markdown.md#translation). With `velog.translate` on, this is a note about text that was typed on Velog, which a save leaves as it is.',
    example: 'It is fast.[^1]\n\n[^1]: On my laptop.',
    isUntranslated: true,
  },

  'hard-wrap': {
    means:
      'A paragraph that was wrapped in an editor gets extra line breaks. Many writers break lines on purpose, so only full lines that stop in the middle of a clause are reported.',
    example:
      'A connection pool keeps several connections open so that each request of the\napplication can borrow one.',
  },
  'double-break': {
    means: 'A `<br>` at the end of a line breaks it twice.',
    example: 'The first line<br>\nand the second.',
  },
  'ignored-layout': {
    means: 'Velog throws away `<center>`, `align`, `colspan`, `rowspan` and most of `style`.',
    example: '<p align="center">The end</p>',
  },
  'table-alignment': {
    means: 'Colons in the ruler of a table have no effect.',
    example: '| Price |\n| ---: |\n| 100 |',
  },
  'dropped-tag': { means: 'Tags such as `<kbd>` and `<u>` have no effect.', example: 'This is <u>important</u>.' },
  'thin-bold': { means: 'In a paragraph, `<b>` is not bold.', example: 'This is <b>important</b>.' },
  'embedded-note': {
    means: 'Obsidian shows another note here, but its text is never sent.',
    example: '![[Meeting notes]]',
    files: { 'Meeting notes.md': 'Words.' },
  },
  'www-address': {
    means: 'An address that starts with `www.` stays plain text.',
    example: '참고: www.python.org/downloads',
  },
  'parenthesis-list': {
    means: 'A `1)` list directly after a `1.` list cannot be translated.',
    example: '1. Install it.\n\n1) On Windows\n2) On macOS',
  },
};

export const TERMINAL_FINDINGS: Record<TerminalCode, string> = {
  unreadable:
    'is an error of `velog-writer check`, for a file that is not UTF-8, is too large, or is no ordinary file.',
  diagram: 'is the code that `velog-writer render` gives to [every problem and warning of a diagram](#in-a-diagram).',
};

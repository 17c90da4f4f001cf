export const REGENERATE = 'npm run docs:reference';

/** The first line of a page, so that nobody edits it by hand. */
export const generatedFrom = (source: string) =>
  `_This page is generated from ${source}. To change it, edit the source and run \`${REGENERATE}\`._`;

export const blocks = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join('\n\n');

export const code = (text: string) => `\`${text}\``;

/** Text from the program, which must not be read as Markdown, HTML or math. */
export const escaped = (text: string) => text.replace(/[\\`*<[\]$~&]|(?<!\w)_|_(?!\w)/g, '\\$&');

export const sentence = (text: string) => (/[.!?]$/.test(text) ? text : `${text}.`);

export const list = (items: readonly string[]) => items.map((item) => `- ${item}`).join('\n');

export function fenced(language: string, text: string) {
  const fence = text.includes('```') ? '````' : '```';
  return `${fence}${language}\n${text}\n${fence}`;
}

export const table = (head: readonly string[], rows: readonly (readonly string[])[]) =>
  [head, head.map(() => '-'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

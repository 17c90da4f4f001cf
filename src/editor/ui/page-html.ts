import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { PageName } from '../../diagram/protocol';

const MORE_POLICY: Record<PageName | 'stats' | 'post', string> = {
  canvas: '',
  stats: '',
  // Mermaid's SVG is shown as an image from a blob.
  mermaid: '; img-src blob:',
  // So is a writer's SVG file, from a data address.
  svg: '; img-src data:',
  // Math and a post's spans have style attributes. The last directive is the one that a click widens.
  post: "; style-src-attr 'unsafe-inline'; font-src data:; worker-src blob:; img-src blob: data: https://velog.velcdn.com",
};

interface PageOptions {
  figures?: object;
  nonce?: string;
  language?: string;
  /** The person has asked for an image from another host, which may redirect to any other. */
  anyImage?: boolean;
}

/** A whole page, with its script inline so that it needs no source of any kind. `dist` is the built extension. */
export async function pageHtml(
  dist: string,
  page: keyof typeof MORE_POLICY,
  options: PageOptions = {},
): Promise<string> {
  const { figures, nonce = randomUUID(), language = 'en', anyImage } = options;
  const more = MORE_POLICY[page] + (anyImage ? ' https:' : '');
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'${more}`;
  // After "<!--", the text "<script" in a string would hide the end of the element from the HTML parser.
  const script = (await readFile(path.join(dist, 'pages', `${page}.js`), 'utf8')).replace(/<(?=script)/gi, '\\x3C');
  const json = figures && JSON.stringify(figures).replaceAll('<', '\\u003c');
  const data = json ? `<script type="application/json" id="figures">${json}</script>` : '';
  return `<!DOCTYPE html><html lang="${language}"><head><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}"></head><body>${data}<script nonce="${nonce}">${script}</script></body></html>`;
}

export async function readFonts(dist: string) {
  // A Buffer would be sent to the page as JSON, and a plain Uint8Array goes as bytes.
  const read = async (name: string) => new Uint8Array(await readFile(path.join(dist, 'fonts', `${name}.woff2`)));
  return { regular: await read('regular'), bold: await read('bold') };
}

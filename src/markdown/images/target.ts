import { decodeHTMLStrict } from 'entities';

/** Where a picture's bytes are. */
export type ImageSource =
  | { kind: 'remote'; address: string }
  | { kind: 'embedded'; bytes: Uint8Array }
  /** `spellings` are the paths that the typed text could mean, likeliest first, with `/` between folders. */
  | { kind: 'file'; spellings: string[] };

export function classifyTarget(target: string): ImageSource {
  if (/^(https?:)?\/\//i.test(target)) return { kind: 'remote', address: target };
  if (/^data:/i.test(target)) {
    const comma = target.indexOf(',');
    const data = percentDecoded(target.slice(comma + 1));
    return { kind: 'embedded', bytes: Buffer.from(data, /;base64$/i.test(target.slice(0, comma)) ? 'base64' : 'utf8') };
  }
  const path = withoutLiquid(target.slice(0, 4096))
    .replace(/^file:\/\/(localhost)?(?=\/)/i, '')
    .replace(/^\/(?=[a-z](:|%3A))/i, '');
  const spellings = [path, path.replace(/[?#][^/]*$/, '')]
    .flatMap((text) => [text, decodeHTMLStrict(text.replace(/\\([ !-/:-@[-`{-~])/g, '$1'))])
    .flatMap((text) => [percentDecoded(text), text])
    .map((text) => text.replaceAll('\\', '/'));
  return { kind: 'file', spellings: [...new Set(spellings)].filter((text) => text !== '' && !text.includes('\0')) };
}

/** Decodes run by run, since a file may be called `100% done%20twice.png`. */
export function percentDecoded(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}

/** Jekyll's ways of saying "from the site's root". */
function withoutLiquid(target: string): string {
  return target
    .replace(/\{\{-?\s*site\.(url|baseurl|github\.url)\s*-?\}\}/g, '/')
    .replace(/\{\{-?\s*["']([^"']*)["'][^}]*\}\}|\{%-?\s*link\s+([^\s%]+)\s*-?%\}/g, '/$1$2')
    .replace(/\{%-?\s*asset_path\s+["']?([^%"']+?)["']?\s*-?%\}/, '$1')
    .replace(/^\/+/, '/');
}

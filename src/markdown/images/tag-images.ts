import { decodeHTMLAttribute } from 'entities';
import { forwardSearch, matchAt, type Span } from '../text';
import { sizeInAttributes, type ImageReference } from './reference';

interface Attribute extends Span {
  value: string;
}

// A quoted value may hold a Liquid expression with the same quotation marks inside.
const ATTRIBUTE =
  /[\s/]*([^\s"'<>/=]+)(?:\s*=\s*("\{\{[^}\n]{0,500}\}\}[^"]*"|'\{\{[^}\n]{0,500}\}\}[^']*'|"[^"]*"|'[^']*'|“[^”\n]{0,2000}”|\{require\([^)\n]{0,500}\)(?:\.default)?\}|[^\s"'<>]+))?/y;

/** Finds `<img>` tags in `prose`, which is `body` less its code and comments. */
export function findTagImages(body: string, prose: string): ImageReference[] {
  const nextTag = forwardSearch(prose, /(?<!\\)<img(?=\s)/i);
  const found: ImageReference[] = [];
  for (let from = nextTag(0), end: number; from < Infinity; from = nextTag(end)) {
    const attributes = new Map<string, Attribute>();
    end = from + '<img'.length;
    for (let match; (match = matchAt(ATTRIBUTE, prose, end));) {
      const [whole, name = '', typed = ''] = match;
      end += whole.length;
      const span = { from: end - typed.length, to: end };
      const text = body.slice(span.from, span.to).replace(/^\{require\((.*)\).*/, '$1');
      const value = decodeHTMLAttribute(/^["'“]/.test(text) ? text.slice(1, -1) : text.replace(/\/$/, '')).trim();
      if (!attributes.has(name.toLowerCase())) attributes.set(name.toLowerCase(), { ...span, value });
    }
    const source = attributes.get('src');
    if (!source?.value || !matchAt(/[\s/]*>/y, prose, end)) continue;

    const reference = { target: source.value, byName: false };
    // Velog drops `style`, and a width in it with that.
    const { width } = attributes.has('width') ? {} : sizeInAttributes(attributes.get('style')?.value ?? '');
    const added = width === undefined ? '' : ` width="${width}"`;
    found.push({ ...reference, from: source.from, to: source.to, write: (address) => `"${address}"${added}` });
    // `<a href="a.png"><img src="a.png">` links to the same picture at full size.
    const [, typed = '', rest = ''] =
      matchAt(/(?<=<a\s[^<>]{0,200}?href=("[^"<>]{1,500}"|'[^'<>]{1,500}')([^<>]{0,200}>\s{0,40}))/iy, prose, from) ??
      [];
    if (typed.slice(1, -1) === source.value) {
      const to = from - rest.length;
      found.push({ ...reference, from: to - typed.length, to, write: (address) => `"${address}"` });
    }
  }
  return found;
}

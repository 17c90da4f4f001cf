import { isPictureName } from './images/reference';
import type { Link } from './links';
import { findTemplateTags } from './tags/find';
import { attributeOf } from './tags/tag';
import { matchAt, type Span } from './text';

/** A link that names a note or a page of the writer's own site. Its `target` is `[[name]]` or `{{name}}`, and a fragment. */
export interface NamedLink extends Link {
  kind: 'note' | 'page';
  name: string;
  heading: string;
  /** What the writer gave to be shown. */
  words?: string;
  isEmbed?: boolean;
  /** It stands for a whole link, and not for an address. */
  isWhole?: boolean;
  /** Jekyll's variables before its path, such as `url`. Only a link that is written as a path has them. */
  prefix?: string[];
}

export const isNamed = (link: Link): link is NamedLink => 'kind' in link;

export function namedIn(target: string): Pick<NamedLink, 'kind' | 'name'> | undefined {
  const [, note, page] = /^(?:\[\[([^#]*)\]\]|\{\{([^#]*)\}\})(?:#|$)/.exec(target) ?? [];
  return note !== undefined
    ? { kind: 'note', name: note }
    : page === undefined
      ? undefined
      : { kind: 'page', name: page };
}

function linkTo(kind: NamedLink['kind'], typed: string, { from, to }: Span, more: Partial<NamedLink> = {}): NamedLink {
  const [first = '', ...headings] = typed.normalize('NFC').split('#');
  const [name, heading] = [first.trim(), headings.at(-1)?.trim() ?? ''];
  const fragment = heading && !heading.startsWith('^') ? `#${heading}` : '';
  const target = (kind === 'note' ? `[[${name}]]` : `{{${name}}}`) + fragment;
  return Object.assign({ from, to, kind, name, heading, target }, more);
}

/** A note's name can have brackets of its own, as in `[[[Java] 스트림]]`. */
const WIKI_LINK = /(?<!\\)(!?)\[\[((?:[^[\]\n]|\[[^[\]\n]{0,100}\]){1,500})\]\](?!\((?:https?:|#|\/|\.))/g;

export function wikiLinks(body: string, prose: string): NamedLink[] {
  return Array.from(prose.matchAll(WIKI_LINK)).flatMap(({ index: from, 0: whole, 1: mark }) => {
    const to = from + whole.length;
    const [name = '', ...words] = body.slice(from + (mark ? 3 : 2), to - 2).split(/\\?\|/);
    if (mark && isPictureName(name.replace(/#.*/, '').trim())) return [];
    return linkTo(
      'note',
      name,
      { from, to },
      { words: words.join(' ').trim() || undefined, isEmbed: mark === '!', isWhole: true },
    );
  });
}

const SITE_VARIABLE = String.raw`\{\{-?\s{0,9}site\.(?:url|baseurl)\s{0,9}-?\}\}`;
const BEFORE_TAG = new RegExp(String.raw`(?<=((?:${SITE_VARIABLE}\/?){0,2}))`, 'y');
const SITE_PATH = new RegExp(
  String.raw`(?<!\\)(?:((?:${SITE_VARIABLE}\/?){1,2})|\{\{-?\s{0,9}["']([^"'\n]{1,500})["']\s{0,9}((?:\|[^|{}\n]{1,60}){1,3})\}\})((?:[^\s()<>"'{}[\]\p{Cc}]|\([^\s()]{0,200}\)){0,500})`,
  'gu',
);

export function pageLinks(body: string, prose: string): NamedLink[] {
  const inTags = findTemplateTags(body, prose).flatMap((tag): NamedLink | [] => {
    const [first = '', ...rest] = tag.values;
    if (tag.syntax === 'liquid' && tag.name === 'postlink') {
      const words = rest.filter((word, index) => index < rest.length - 1 || !/^(true|false)$/.test(word)).join(' ');
      return linkTo('page', first, tag, { words: words || undefined, isWhole: true });
    }
    const isLink = (tag.syntax === 'liquid' ? /^(posturl|postpath|link)$/ : /^(rel)?ref$/).test(tag.name);
    const name = attributeOf(tag, 'path') ?? tag.values.join(' ');
    if (!isLink || tag.syntax === 'jsx' || !name || name.includes('://')) return [];
    const after = matchAt(/\/?(#[^\s()"'<>]{1,200})?/y, prose, tag.to);
    const span = {
      from: tag.from - (matchAt(BEFORE_TAG, prose, tag.from)?.[1]?.length ?? 0),
      to: tag.to + (after?.[0].length ?? 0),
    };
    return linkTo('page', name + (after?.[1] ?? ''), span);
  });
  const asPaths = Array.from(prose.matchAll(SITE_PATH)).flatMap(
    ({ index: from, 0: whole, 1: variables, 2: quoted = '', 3: filters, 4: rest = '' }) => {
      const to = from + whole.length;
      const prefix = (variables ?? filters ?? '')
        .replace('absolute_url', 'site.url site.baseurl')
        .replace('relative_url', 'site.baseurl')
        .match(/(?<=site\.)\w+/g);
      if (!prefix || prose[to] === '{') return [];
      return linkTo('page', `/${quoted}${rest}`.replace(/^\/+/, '/'), { from, to }, { prefix });
    },
  );
  return [...inTags, ...asPaths];
}

/** In order. `prose` is `body` less its code and comments. */
export const findNamedLinks = (body: string, prose: string) =>
  [...wikiLinks(body, prose), ...pageLinks(body, prose)].sort((a, b) => a.from - b.from);

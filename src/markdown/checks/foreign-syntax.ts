import * as l10n from '@vscode/l10n';
import { HTML_ELEMENTS } from '../dialect';
import { removal, unwrapped } from '../dialects/writing';
import { isWikiLink, wordsOf } from '../dialects/obsidian';
import type { Source } from '../dialects/rule';
import { isMeant, SPOKEN_OF } from '../dialects/tag-rule';
import { wikiLinks } from '../named-links';
import { uses } from '../site';
import { pairBraces } from '../tags/jsx';
import { matchAt, outside, type Span } from '../text';
import { unknownFences } from '../translate/alerts';
import type { Change } from '../translate/pass';
import { replacing, spanOf, warning, type Finding, type Fix } from './finding';
import { pluginSyntax } from './obsidian-plugins';
import { readingIn } from './reading';

const MOST_QUOTED = 60;

const quoted = (body: string, { from, to }: Span) => {
  const text = body.slice(from, Math.min(to, from + MOST_QUOTED + 1)).replace(/\s+/g, ' ');
  return text.length > MOST_QUOTED ? `${text.slice(0, MOST_QUOTED)}…` : text;
};

function shownAsTyped(body: string, span: Span, ...fixes: (Fix | undefined)[]): Finding {
  const typed = body.slice(span.from, span.to);
  const asCode = !/[\n`]/.test(typed) && replacing(l10n.t('Make it code'), span, `\`${typed}\``);
  const remove = { title: l10n.t('Remove it'), edits: [removal(body, { from: span.from, to: span.to })] };
  const message = l10n.t('Velog does not know {0}, and shows it as it is typed.', quoted(body, span));
  return warning('unknown-syntax', span, message, ...fixes, fixes.some(Boolean) ? undefined : remove, asCode);
}

/** A paired tag of which only the words are sent. The change's first edit holds the opening tag. */
export function guessed(body: string, edits: Change): Finding {
  const { from = 0, to = 0 } = edits[0] ?? {};
  const typed = body.slice(from, to);
  const span = { from: from + Math.max(0, typed.search(/[{<]/)), to: from + typed.trimEnd().length };
  const message = l10n.t('Velog does not know {0}, so only the words inside it are sent.', quoted(body, span));
  return warning('unknown-syntax', span, message, { title: l10n.t('Keep only the words'), edits });
}

function unknownTags(source: Source): Finding[] {
  const { body, prose } = source;
  return source.tags().flatMap((tag) => {
    const keepWords = tag.closer && { title: l10n.t('Keep only the words'), edits: unwrapped(body, tag, tag.closer) };
    if (tag.syntax !== 'jsx' || tag.expressions.size > 0)
      return !isMeant(tag, source) && matchAt(SPOKEN_OF, prose, tag.to) ? [] : shownAsTyped(body, tag, keepWords);
    const isHtml =
      HTML_ELEMENTS.has(tag.name) && !(uses(source.site, 'mdx') && /[a-z]/.test(body.charAt(tag.from + 2)));
    if (isHtml || !(tag.closer ?? (tag.isSelfClosing || tag.attributes.size > 0))) return [];
    const message = l10n.t(
      'Velog does not know the component {0}, and drops it with its attributes.',
      quoted(body, tag),
    );
    const remove = { title: l10n.t('Remove it'), edits: unwrapped(body, tag, undefined) };
    const asCode = !tag.closer && replacing(l10n.t('Make it code'), tag, `\`${body.slice(tag.from, tag.to)}\``);
    return warning('unknown-syntax', tag, message, keepWords ?? remove, asCode);
  });
}

/** `{{ count }}` is left alone, since a post about Vue means it. */
function otherSyntax({ prose, body, site, outline, tags }: Source): Span[] {
  const { words, inlineMath } = readingIn(outline);
  const assigned = tags().flatMap(({ name, values, attributes }) =>
    /^(assign|capture|for)$/.test(name) ? (values[0] ?? [...attributes.keys()]) : [],
  );
  const variables = new Set(['site', 'page', 'include', 'layout', ...assigned]);
  const spans = (text: string, pattern: RegExp) => Array.from(text.matchAll(pattern), (match) => spanOf(match));
  const isLiquid = uses(site, 'jekyll', 'hexo');
  const outputs = [...prose.matchAll(/(?<!\\)\{\{-?\s{0,9}(?:([\w-]+)(\.)?|["'])[^{}\n]{0,500}\}\}/g)].filter(
    ({ 0: whole, 1: name, 2: dot }) =>
      isLiquid
        ? name === undefined || variables.has(name) || whole.includes('|')
        : dot && /^(site|page)$/.test(name ?? ''),
  );
  const braces = uses(site, 'mdx')
    ? [...pairBraces(words)].filter(([from]) => !/[\\{$]/.test(words.charAt(from - 1)))
    : [];
  return outside(
    inlineMath,
    [
      ...outputs.map((match) => spanOf(match)),
      ...braces.flatMap(([from, to]) =>
        matchAt(/\{\s*(?:frontMatter|frontmatter|props|new |\w+\.\w+|\w+\()/y, body, from) ? { from, to: to + 1 } : [],
      ),
      ...unknownFences(outline),
      // Tags that are never closed, MkDocs's callouts, Zenn's embeds, and kramdown's attributes and abbreviations.
      ...spans(
        prose,
        /(?<=^[ \t>]{0,40})(?:\{%(?!.*%\})|\{\{[<%](?!.*\}\}))[ -]{0,9}\w.*|^(?:!!!|\?\?\?\+?) [a-z]+(?: ".*")?$|^@\[\w+\]\(.*\)$|^[ \t>]{0,40}\{:[^{}\n]*\}$|^\*\[[^\]\n]+\]: .*/gm,
      ),
      ...(uses(site, 'jekyll') ? spans(words, /(?<=[)*])\{:[^{}\n]{1,200}\}/g) : []),
    ].sort((a, b) => a.from - b.from),
  );
}

/** What is left of other tools' syntax once all that has one meaning is translated. */
export function foreignSyntax(source: Source): Finding[] {
  const { body, prose, outline, site } = source;
  const { inlineMath } = readingIn(outline);
  const inTags = outside(inlineMath, unknownTags(source));
  const links = outside(inlineMath, wikiLinks(body, prose)).filter((link) => isWikiLink(link, source));
  const ofPlugins = uses(site, 'obsidian') ? pluginSyntax(source) : [];
  return [
    ...inTags,
    ...outside(source.tags(), otherSyntax(source)).map((span) => shownAsTyped(body, span)),
    ...ofPlugins.map(({ from, to, fixes = [] }) => shownAsTyped(body, { from, to }, ...fixes)),
    ...links.map((link) =>
      warning(
        'wiki-link',
        link,
        l10n.t('Velog has no [[links]], and shows the brackets.'),
        replacing(l10n.t('Keep only the words'), link, wordsOf(link)),
      ),
    ),
  ];
}

import { labelKey } from '../destinations';
import { addTo } from '../groups';
import { memoized } from '../memoized';
import { pageLinks, type NamedLink } from '../named-links';
import { lineEnd, matchAt, type TextEdit } from '../text';
import type { Change } from '../translate/pass';
import { lineRemoval, linkTo } from './writing';
import type { Rule, Source } from './rule';

/** Where Jekyll itself would send a reader. */
function onOwnSite({ prefix, name, heading }: NamedLink, { site }: Source): string | undefined {
  if (!prefix) return undefined;
  const setting = (name: string) => site.addresses?.get(name)?.replace(/\/+$/, '') ?? '';
  const root = setting('url') + (prefix.includes('baseurl') ? setting('baseurl') : '');
  return root + name + (heading && `#${heading}`);
}

/** Each `[words][label]` and `[label]`, by label, with the edits that leave its words. */
const usesIn = memoized(({ prose }: Source) => {
  const uses = new Map<string, TextEdit[]>();
  for (const { index: from, 0: whole, 1: words = '', 2: label } of prose.matchAll(
    /(?<![\\!])\[([^[\]\n]{1,500})\](?:\[([^[\]\n]{0,200})\])?(?![(:])/g,
  )) {
    addTo(uses, labelKey(label || words), { from, to: from + 1, text: '' });
    addTo(uses, labelKey(label || words), { from: from + 1 + words.length, to: from + whole.length, text: '' });
  }
  return uses;
});

function changeOf(link: NamedLink, source: Source): Change | undefined {
  const [{ body, prose }, { from, to }] = [source, link];
  const isHere = link.name === '' && link.heading !== '';
  const address = source.links.get(link.target) || (isHere ? `#${link.heading}` : onOwnSite(link, source));
  if (link.isWhole) {
    const words = link.words ?? link.name.replace(/^.*\//, '');
    return [{ from, to, text: address ? linkTo(address, words) : words }];
  }
  const opener = matchAt(/(?<=(\[((?:[^[\]\n]|\\.|\[[^[\]\n]{0,200}\]){0,1000})(\]\(\s?<?)))/y, prose, from);
  const attribute = matchAt(/(?<=(\shref=["']))/y, prose, from)?.[1];
  const [, lead = '', label] = matchAt(/(?<=^( {0,3}\[([^\]\n]{1,200})\]:[ \t]{0,9}))/my, prose, from) ?? [];
  if (!opener && !attribute && label === undefined && source.site.tools.length === 0) return undefined;
  if (address) return [{ from, to, text: address }];
  if (attribute) return [{ from: from - attribute.length, to: to + 1, text: '' }];
  if (label !== undefined)
    return [
      lineRemoval(body, { from: from - lead.length, to: lineEnd(body, to) }),
      ...(usesIn(source).get(labelKey(label)) ?? []),
    ];
  const closer = matchAt(/>?\s?(?:"[^"\n]{0,500}")?\)/y, body, to)?.[0];
  if (!opener || !closer) return undefined;
  const start = from - (opener[1]?.length ?? 0);
  return [
    { from: start, to: start + 1, text: '' },
    { from: from - (opener[3]?.length ?? 0), to: to + closer.length, text: '' },
  ];
}

export const linksToPages: Rule = {
  docs: {
    typed: '`post_url`, `link`, `post_link`, `ref`, `relref`, `site.url`, `relative_url`',
    gets: "The post's address if it is public. Otherwise a path leads to the site's own `url`, and a tag leaves its words",
    example: '[Last time]({% post_url 2023-01-01-a %}), [about]({{ site.url }}/about/)',
    sent: 'Last time, [about](https://me.example/about/)',
  },
  stage: 'tags',
  hint: /\{[{%]/,
  changes: (source) =>
    pageLinks(source.body, source.prose).flatMap((link) =>
      [changeOf(link, source) ?? []].filter((change) => change.length > 0),
    ),
};

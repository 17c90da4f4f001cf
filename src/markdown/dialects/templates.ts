import { CODE } from '../code';
import { SITE_SETTING, uses } from '../site';
import { rawSpans, standsAlone } from '../tags/find';
import { matchAt, outside, type Span, type TextEdit } from '../text';
import { insertion } from '../translate/pass';
import { velogLanguage } from '../translate/fences';
import { fenced, lineRemoval } from './writing';
import { linksToPages } from './page-links';
import type { Dialect, Rule } from './rule';

/** A backslash, which Velog drops, tells the later rules and the checks that a tag is meant as text. */
const asText = (prose: string, { from, to }: Span): TextEdit[] =>
  Array.from(prose.slice(from, to).matchAll(/\{(?=[%:]|\{[<%]|\{-?\s*(?:site\.|page\.|["']))/g), ({ index }) =>
    insertion(from + index, '\\'),
  );

const raw: Rule = {
  docs: {
    typed: '`{% raw %}`, `{{ "{%" }}`, `{{</* name */>}}`',
    gets: 'The text that they protect. Inside code, only in a site of that tool',
    example: '{% raw %}\n```html\n{{ a }}\n```\n{% endraw %}',
    sent: '```html\n{{ a }}\n```',
  },
  stage: 'layout',
  hint: /raw|\{\{-?\s*["']|\{\{[<%]\/\*/,
  changes({ body, prose, site }) {
    const isLiquid = uses(site, 'jekyll', 'hexo') && !site.isLiquidOff;
    const spans = rawSpans(isLiquid ? body : prose);
    const unwrapped = spans.flatMap(({ from, to, inside }) => {
      const tags = [
        { from, to: inside.from },
        { from: inside.to, to },
      ];
      const protects = tags.some((tag) => standsAlone(body, tag)) || /\{[{%]/.test(body.slice(inside.from, inside.to));
      return isLiquid || protects ? [[...tags.map((tag) => lineRemoval(body, tag)), ...asText(prose, inside)]] : [];
    });
    const escapes = (pattern: RegExp, textOf: (match: RegExpExecArray) => string) =>
      outside(
        spans,
        Array.from(body.matchAll(pattern), (match) => ({
          from: match.index,
          to: match.index + match[0].length,
          text: textOf(match),
        })),
      ).map((edit) => [
        prose[edit.from] === CODE || !edit.text.startsWith('{') ? edit : { ...edit, text: `\\${edit.text}` },
      ]);
    return [
      ...unwrapped,
      ...(isLiquid
        ? escapes(
            /\{\{-?\s{0,9}(?:"([^"\n]{0,200})"|'([^'\n]{0,200})')\s{0,9}-?\}\}/g,
            (match) => match[1] ?? match[2] ?? '',
          )
        : []),
      ...(uses(site, 'hugo')
        ? escapes(
            /\{\{([<%])\/\*((?:[^{]|\{(?!\{)){0,2000}?)\*\/([>%])\}\}/g,
            ([, open = '', inside = '', close = '']) => `{{${open}${inside}${close}}}`,
          )
        : []),
    ];
  },
};

const CODE_OPENER = /\{(?:%-?|\{[<%]) ?(highlight|codeblock|code|tab)\b([^{}]{0,500}?)(?:-?%\}\}?|>\}\})/iy;

const highlight: Rule = {
  docs: {
    typed: '`highlight`, `codeblock`, `code`, a `tab` with a language',
    gets: 'A fence',
    example: '{% highlight ruby linenos %}\nputs 1\n{% endhighlight %}',
    sent: '```ruby\nputs 1\n```',
  },
  stage: 'tags',
  hint: /highlight|code|lang=/,
  changes: ({ body, outline }) =>
    outline.tagged.flatMap(({ from, to }) => {
      const [opener, name, rest = ''] = matchAt(CODE_OPENER, body, from) ?? [];
      const closer = matchAt(/\{\{?[^{}\n]{1,40}\}\}?/y, body, to)?.[0];
      if (!opener || !closer) return [];
      const named = /lang(?:uage)?[:=]"?([\w+#-]+)/.exec(rest)?.[1];
      const language =
        name === 'highlight'
          ? /[\w+#-]+/.exec(rest)?.[0]
          : (named ?? velogLanguage(/\.(\w+)(?:\s|$)/.exec(rest)?.[1] ?? ''));
      const label =
        name === 'highlight'
          ? ''
          : (/(?:header|title|file)="([^"]*)"/.exec(rest)?.[1] ?? rest.replace(/\S+[:=](?:"[^"]*"|\S*)|"/g, '').trim());
      const [first, last] = [
        { from, to: from + opener.length },
        { from: to, to: to + closer.length },
      ];
      const code = body.slice(first.to, to);
      if (!code.includes('\n') && !standsAlone(body, { from, to: last.to }))
        return code.trim().length > 3 && !code.includes('`')
          ? [[{ from, to: last.to, text: `\`${code.trim()}\`` }]]
          : [];
      return [fenced(body, first, last, language, label)];
    }),
};

const settings: Rule = {
  docs: {
    typed: '`{{ site.name }}`, if `_config.yml` gives it an address or a path',
    gets: 'That',
    example: '[Slides]({{ site.cdn }}/a.pdf)',
    sent: '[Slides](https://cdn.example/a.pdf)',
  },
  stage: 'layout',
  hint: /site\./,
  changes: ({ prose, site }) =>
    Array.from(prose.matchAll(SITE_SETTING)).flatMap(({ index: from, 0: whole, 1: name = '' }) => {
      const text = site.addresses?.get(name);
      return text === undefined ? [] : [[{ from, to: from + whole.length, text }]];
    }),
};

const title: Rule = {
  docs: { typed: '`{{ page.title }}`', gets: 'The title', example: 'On {{ page.title }}', sent: 'On Example' },
  stage: 'tags',
  hint: /\{\{/,
  changes: ({ prose, site, title: text }) =>
    text === undefined || !uses(site, 'jekyll', 'hexo', 'hugo')
      ? []
      : Array.from(
          prose.matchAll(/(?<!\\)\{\{(?:-?\s{0,9}page\.title\s{0,9}-?|< ?param "?title"? ?>)\}\}/g),
          ({ index: from, 0: whole }) => [{ from, to: from + whole.length, text }],
        ),
};

export const templates: Dialect = {
  name: 'Jekyll, Hugo and Hexo',
  site: {
    tools: ['jekyll'],
    addresses: new Map([
      ['url', 'https://me.example'],
      ['cdn', 'https://cdn.example'],
    ]),
  },
  rules: [raw, highlight, linksToPages, settings, title],
};

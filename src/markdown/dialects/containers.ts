import { attributeOf, isAddress, type TemplateTag } from '../tags/tag';
import { literalOf } from '../tags/jsx';
import { CODE } from '../code';
import { memoized } from '../memoized';
import { marginAt } from '../outline';
import type { Change } from '../translate/pass';
import { asLines, asParagraph, callout, calloutKindOf, linkTo, removal, unwrapped } from './writing';
import type { Dialect } from './rule';
import { tagRule } from './tag-rule';

const SWITCHES =
  /^(true|false|open|close|closed|no-icon|flat|simple|modern|disabled|blue|pink|red|purple|orange|green|fa[srb]? .*)$/;

const titleOf = (tag: TemplateTag, values = tag.values) =>
  attributeOf(tag, 'title', 'summary', 'label', 'header', 'heading', 'name', 'tabname') ??
  values.filter((value) => !SWITCHES.test(value)).join(' ');

const placesIn = memoized((tags: readonly TemplateTag[]) => {
  const counts = new Map<TemplateTag | undefined, number>();
  return new Map(
    tags.map((tag) => [tag, counts.set(tag.parent, (counts.get(tag.parent) ?? 0) + 1).get(tag.parent) ?? 0]),
  );
});

/** The labels can be listed on the tag around the tabs: by each one's value, or in their order. */
function listedLabel(tag: TemplateTag, tags: readonly TemplateTag[]): string | undefined {
  const { parent, attributes } = tag;
  const place = placesIn(tags).get(tag) ?? 0;
  const inOrder =
    parent?.attributes.get('items')?.split(',') ??
    parent?.expressions.get('items')?.match(/(?<=["'])[^"',][^"']*(?=["'])/g);
  const items = parent?.expressions.get('values')?.match(/\{[^{}]*\}/g) ?? [];
  const read = (item: string, key: string) => new RegExp(String.raw`${key}["']?\s*:\s*(["'])(.*?)\1`).exec(item)?.[2];
  const item = items.find((each) => read(each, 'value') === attributes.get('value'));
  return (item && read(item, 'label')) ?? inOrder?.[place - 1] ?? parent?.attributes.get(`tabname${place}`);
}

/** Pull puts a set of tabs back whole or not at all, since half of one would break the writer's site. */
const within = (group: TemplateTag | undefined, change: Change): Change => Object.assign(change, { group });

/** Themes invent these, under much the same names whatever the syntax. */
export const containers: Dialect = {
  name: 'Paired shortcodes, tags and components',
  rules: [
    tagRule(
      /^(hint|notice|admonition|callout|alert|aside|note|tip|info|warning|caution|danger|important|success|error|message|panel|infobox|pageinfo)$/,
      {
        typed: '`hint`, `notice`, `admonition`, `alert`, `note`, `<Callout>`, `<Aside>`',
        gets: 'A quote with a bold label',
        example: '{{% hint warning %}}\nMind this.\n{{% /hint %}}',
        sent: '> **Warning**\n> Mind this.',
      },
      (tag, { body }) => {
        const named = calloutKindOf(
          attributeOf(tag, 'type', 'style', 'variant', 'kind', 'color', 'context', 'severity'),
        );
        const first = calloutKindOf(tag.values[0]);
        const kind =
          named ?? first ?? (/^(hint|alert)$/.test(tag.name) ? undefined : calloutKindOf(tag.name)) ?? 'note';
        const title = titleOf(tag, tag.values.slice(first ? 1 : 0));
        if (tag.closer) return callout(body, tag, tag.closer, kind, title);
        // With no closing tag, the words are an argument.
        const words = attributeOf(tag, 'content', 'text', 'message');
        return words !== undefined && asParagraph(body, tag, `:::${kind}${title && `[${title}]`}\n${words}\n:::`);
      },
    ),
    tagRule(
      /^(blockquote|quote|pullquote|centerquote|cq|epigraph|lead)$/,
      {
        typed: '`blockquote`, `quote`, `pullquote`',
        gets: 'A quote, and its source under it',
        example: '{% blockquote Knuth %}\nBeware of bugs.\n{% endblockquote %}',
        sent: '> Beware of bugs.\n>\n> — Knuth',
      },
      (tag, { body }) => {
        if (!tag.closer) return undefined;
        const named = ['author', 'source', 'cite', 'title', 'link', 'url'].flatMap(
          (name) => tag.attributes.get(name) || [],
        );
        const source = [...(tag.name === 'pullquote' ? [] : tag.values), ...named].join(' ');
        const [opener, closer] = callout(body, tag, tag.closer, 'plain');
        if (!opener || !closer) return undefined;
        const margin = marginAt(body, tag.from);
        const credit = `\n${margin}— ${source}\n${margin}`;
        return [opener, source ? { ...closer, text: closer.text.replace(/:::|$/, (end) => credit + end) } : closer];
      },
    ),
    tagRule(
      /^(tab|tabs\.tab|tabitem|tabpanel|codetab|step|card|badge)$/,
      {
        typed: '`tab`, `<TabItem>`, `step`, `<Card>`',
        gets: 'Its label in bold, and its contents',
        example: '<Tabs>\n  <TabItem value="a" label="npm">\n    Run it.\n  </TabItem>\n</Tabs>',
        sent: '**npm**\n\nRun it.',
      },
      (tag, { body, tags }) => {
        const label = titleOf(tag) || (listedLabel(tag, tags()) ?? attributeOf(tag, 'value', 'text'));
        if (tag.name === 'badge')
          return tag.closer ? unwrapped(body, tag, tag.closer) : !!label && { ...tag, text: label };
        if (!tag.closer) return undefined;
        const [address, more] = [attributeOf(tag, 'href', 'link'), attributeOf(tag, 'description', 'subtitle')];
        const words = isAddress(address) ? linkTo(address, label) : label;
        return within(tag.parent, unwrapped(body, tag, tag.closer, [words, more].filter(Boolean).join(' — ')));
      },
    ),
    tagRule(
      /^(details|detail|expand|spoiler|collapse|collapsible|accordion|toggle|fold|folding|hidetoggle)$/,
      {
        typed: '`details`, `expand`, `spoiler`, `collapse`',
        gets: 'Its summary as a `####` heading, and its contents',
        example: '{{< details summary="Answer" >}}\n42\n{{< /details >}}',
        sent: '#### Answer\n42',
      },
      (tag, { body }) => {
        if (!tag.closer) return undefined;
        const title = titleOf(tag);
        return [
          asLines(body, tag, `<details>${title && `<summary>${title}</summary>`}`),
          asLines(body, tag.closer, '</details>'),
        ];
      },
    ),
    tagRule(
      /^(tabs|subtabs|tabpane|tabgroup|codetabs|codegroup|steps|stepper|columns|column|col|row|grid|cards|cardgrid|center|centered|section|container|gallery|rawhtml|unsafe|html|markdown|md|filetree|fragment|typeit|contentref|mark|highlight)$/,
      {
        typed: '`tabs`, `columns`, `steps`, `center`, `rawhtml`',
        gets: 'Their contents',
        example: '{{< columns >}}\nLeft\n<--->\nRight\n{{< /columns >}}',
        sent: 'Left\n\nRight',
      },
      (tag, { body, prose }) => {
        if (!tag.closer) return undefined;
        const inside =
          /^(columns|(sub)?tabs)$/.test(tag.name) && tag.parent?.name !== tag.name
            ? body.slice(tag.to, tag.closer.from)
            : '';
        const dividers = Array.from(inside.matchAll(/<--->|<!-- tab\b([^@\n]{0,200}?)(?:@.{0,100}?)? ?-->/g)).flatMap(
          ({ index, 0: whole, 1: label }) =>
            prose[tag.to + index] === CODE
              ? []
              : unwrapped(body, { from: tag.to + index, to: tag.to + index + whole.length }, undefined, label),
        );
        return within(tag, [...unwrapped(body, tag, tag.closer), ...dividers]);
      },
    ),
    tagRule(
      /^(code|codeblock)$/,
      {
        typed: '`code`, `<CodeBlock>`',
        gets: 'A fence',
        example: '<CodeBlock language="js">\n{`let a`}\n</CodeBlock>',
        sent: '```js\nlet a\n```',
      },
      (tag, { body }) => {
        const inside = body.slice(tag.to, tag.closer?.from ?? tag.to).trim();
        const language = attributeOf(tag, 'language', 'lang');
        if (/^(```|~~~)/.test(inside)) return unwrapped(body, tag, tag.closer, attributeOf(tag, 'title'));
        if (tag.syntax !== 'jsx') return undefined;
        const code = tag.closer
          ? /^\{[^]*\}$/.test(inside)
            ? literalOf(inside.slice(1, -1))
            : inside
          : tag.attributes.get('code');
        if (!code || code.includes('```')) return undefined;
        return asLines(
          body,
          { from: tag.from, to: (tag.closer ?? tag).to },
          `\`\`\`${language?.replace(/\W/g, '') ?? ''}\n${code.replace(/^\n|\s+$/g, '')}\n\`\`\``,
        );
      },
    ),
    tagRule(
      /^(katex|math|mathjax|latex|blockmath|inlinemath)$/,
      { typed: '`katex`, `math`', gets: 'Math', example: '{% katex %}\nx^2\n{% endkatex %}', sent: '$$\nx^2\n$$' },
      (tag, { body }) => {
        const inside = body.slice(tag.to, tag.closer?.from ?? tag.to);
        // Alone, it only loads the theme's script.
        if (!tag.closer) return tag.attributes.size === 0 && removal(body, tag);
        if (/^\s*(\$|\\[[(])/.test(inside)) return unwrapped(body, tag, tag.closer);
        if (inside.includes('\n') && !tag.values.includes('inline'))
          return [asLines(body, tag, '$$'), asLines(body, tag.closer, '$$')];
        return { from: tag.from, to: tag.closer.to, text: `$${inside.trim()}$` };
      },
    ),
    tagRule(
      /^(link|a|button|btn|cta|externallink|linkbutton)$/,
      {
        typed: '`button`, `cta`, `<Link>`',
        gets: 'A link',
        example: '<Link to="https://a.dev">Docs</Link>',
        sent: '[Docs](https://a.dev)',
      },
      (tag, { body }) => {
        const address = attributeOf(tag, 'href', 'to', 'url', 'link') ?? tag.values.find(isAddress);
        if (!tag.closer || !address) return undefined;
        const inside = body.slice(tag.to, tag.closer.from);
        if (!inside.trim() || /\n\s*\n/.test(inside.trim())) return undefined;
        const [from, to] = [tag.to + inside.search(/\S/), tag.to + inside.trimEnd().length];
        return [
          { from: tag.from, to: from, text: '[' },
          { from: to, to: tag.closer.to, text: linkTo(address, '_').slice(2) },
        ];
      },
    ),
    tagRule(
      /^(toc|tocinline|tableofcontents|more|br|linebreak)$/,
      {
        typed: '`toc`, `<TOCInline>`',
        gets: 'Nothing, since Velog makes its own',
        example: '{{< toc >}}\n\nText',
        sent: 'Text',
      },
      (tag, { body }) =>
        !tag.closer && (/^(br|linebreak)$/.test(tag.name) ? { ...tag, text: '<br>' } : removal(body, tag)),
    ),
  ],
};

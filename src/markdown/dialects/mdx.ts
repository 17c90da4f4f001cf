import { escapeAttribute } from 'entities';
import { readingIn } from '../checks/reading';
import { uses } from '../site';
import { indentsInsideTags } from '../tags/indentation';
import { literalOf, moduleLines } from '../tags/jsx';
import { outside, type Span } from '../text';
import { lineRemoval, removal } from './writing';
import type { Dialect, Rule } from './rule';

const indents: Rule = {
  docs: {
    typed: 'Text that is indented inside a component or a shortcode',
    gets: 'Text, and not code',
    example: '<Steps>\n\n    Go.\n\n</Steps>',
    sent: 'Go.',
  },
  stage: 'layout',
  hint: /<\/[A-Z]|\{\{[<%] ?\/|\{%-? ?end/,
  changes: ({ body }) => indentsInsideTags(body).map((edit) => [edit]),
};

const codeBlocks: Rule = {
  docs: {
    typed: 'An `mdx-code-block` fence',
    gets: 'Its contents',
    example: '```mdx-code-block\n<Tabs>\n```\n\nText\n\n```mdx-code-block\n</Tabs>\n```',
    sent: 'Text',
  },
  stage: 'layout',
  hint: /mdx-code-block/,
  changes: ({ body, outline }) =>
    outline.blocks('FencedCode').flatMap((fence) => {
      const [info, closer] = [fence.getChild('CodeInfo'), fence.getChildren('CodeMark')[1]];
      if (!info || !closer || body.slice(info.from, info.to) !== 'mdx-code-block') return [];
      return [
        [lineRemoval(body, { from: fence.from, to: info.to }), lineRemoval(body, { from: closer.from, to: closer.to })],
      ];
    }),
};

const modules: Rule = {
  docs: {
    typed: '`import` and `export`',
    gets: 'Nothing',
    example: "import Tabs from '@theme/Tabs';\nexport const a = {\n  b: 1,\n};\n\nText",
    sent: 'Text',
  },
  stage: 'tags',
  hint: /^(?:import|export)\s/m,
  changes({ body, prose, site }) {
    const all = moduleLines(body, prose);
    const isMdx = uses(site, 'mdx') || all.some(({ path = '' }) => /^@(theme|site|astrojs)\/|^astro:/.test(path));
    const runs: Span[] = [];
    for (const { from, to } of isMdx ? all : []) {
      const last = runs.at(-1);
      if (last && !body.slice(last.to, from).trim()) last.to = to;
      else runs.push({ from, to });
    }
    return runs.map((run) => [removal(body, run)]);
  },
};

const head: Rule = {
  docs: {
    typed: '`<head>`',
    gets: 'Nothing',
    example: '<head>\n  <title>For search engines</title>\n</head>\n\nText',
    sent: 'Text',
  },
  stage: 'layout',
  hint: /^<head>/m,
  changes: ({ body, prose, site }) =>
    Array.from(
      uses(site, 'mdx') ? prose.matchAll(/^<([Hh]ead)>[ \t]*\n(?:[ \t]+\S.*\n|[ \t]*\n){0,100}<\/\1>/gm) : [],
      ({ index: from, 0: whole }) => [removal(body, { from, to: from + whole.length })],
    ),
};

/** Of a style object, what is written out. */
const cssOf = (object: string) =>
  Array.from(
    object.matchAll(/(\w{1,40})["']?\s*:\s*(?:"([^"]*)"|'([^']*)'|(\d+)\b)/g),
    ([, name = '', double, single, number]) => {
      return `${name.replace(/[A-Z]/g, '-$&').toLowerCase()}:${double ?? single ?? `${number ?? ''}px`}`;
    },
  ).join(';');

const html: Rule = {
  docs: {
    typed: "`style={{…}}` on HTML, `{' '}` and other plain strings",
    gets: 'HTML and text',
    example: "<span style={{ color: 'red' }}>a</span>{' '}b",
    sent: '<span style="color:red">a</span> b',
  },
  stage: 'tags',
  hint: /<>|=\s?\{|\{\s*["'`]/,
  changes({ site, tags, outline, body }) {
    if (!uses(site, 'mdx')) return [];
    const elements = tags().filter(
      ({ isHtml, expressions, attributes }) =>
        isHtml && ['src', 'href'].every((name) => !expressions.has(name) || attributes.has(name)),
    );
    const strings = Array.from(
      readingIn(outline).words.matchAll(/(?<![\\{=$])\{\s?(["'])[^\n{}]{0,500}?\1\s?\}|\{(["'])[{}]{1,2}\2\}|<\/?>/g),
      ({ index: from, 0: whole }) => ({ from, to: from + whole.length }),
    );
    return [
      ...elements.map(({ from, to, name, attributes, expressions, isSelfClosing }) => {
        const style = expressions.has('style') ? [['style', cssOf(expressions.get('style') ?? '')] as const] : [];
        const kept = [...attributes, ...style]
          .filter(([key, value]) => key && value)
          .map(([key, value]) => ` ${key}="${escapeAttribute(value)}"`);
        const end = isSelfClosing && !/^(img|br|hr|input)$/.test(name) ? `</${name}>` : '';
        return [{ from, to, text: `<${name}${kept.join('')}>${end}` }];
      }),
      ...outside(tags(), strings).flatMap((span) => {
        const text = body[span.from] === '<' ? '' : literalOf(body.slice(span.from + 1, span.to - 1));
        return text === undefined
          ? []
          : [[{ ...span, text: text.replace(/[<{]/g, (sign) => (sign === '<' ? '&lt;' : '\\{')) }]];
      }),
    ];
  },
};

export const mdx: Dialect = {
  name: 'MDX',
  site: { tools: ['mdx'] },
  rules: [head, indents, codeBlocks, modules, html],
};

// @module-tag slow
import { parser, Table } from '@lezer/markdown';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DIALECTS } from '../../../src/markdown/dialects';
import { untranslator } from '../../../src/markdown/merge/untranslate';
import type { Tool } from '../../../src/markdown/site';
import { traced, tracedThrough } from '../../../src/markdown/source-lines';
import { translate, translationSteps } from '../../../src/markdown/translate/translate';
import { render } from '../../../webview/post/render/render';
import { Tally } from '../../support/tally';

const tools: Tool[] = ['obsidian', 'jekyll', 'hugo', 'mdx'];
const ON = { links: new Map(), site: { tools }, title: 'Example' };
const EXAMPLES = DIALECTS.flatMap(({ rules }) => rules.map(({ docs }) => docs.example));
const bodies = fc
  .array(fc.constantFrom(...EXAMPLES), { minLength: 1, maxLength: 6 })
  .map((pieces) => pieces.map((piece, index) => `${piece}\n\nParagraph ${index}.\n\n`).join(''));
const RUNS = { numRuns: 500 };
const tidy = (text: string) => text.replace(/\n{3,}/g, '\n\n').trimEnd();

test('a web edit between any of the examples comes back alone, and the preview keeps its line', () => {
  const tally = new Tally();
  const edits = fc.constantFrom('Reworded 0.', 'Paragraph 0.\n\nAdded.', 'Added.\n\nParagraph 0.');
  const holds = (body: string, edit: string) => {
    let sent = traced(body, 1);
    for (const { changes } of translationSteps(body, ON)) sent = tracedThrough(sent, changes.flat());
    const lineOf = (text: string) => text.split('\n').indexOf('Paragraph 0.');
    expect(sent.lines[lineOf(sent.text)]).toBe(lineOf(body) + 1);
    const edited = (text: string) => text.replace('Paragraph 0.', edit);
    const back = untranslator(body, ON)(edited(sent.text));
    expect(tidy(translate(back, ON))).toBe(tidy(edited(sent.text)));
    const lines = (text: string) =>
      text
        .split(/\s*\n\s*/)
        .filter(Boolean)
        .sort();
    const hasInlineNote = body.includes('^[');
    if (!hasInlineNote) expect(lines(back)).toEqual(lines(edited(body)));
    tally.add({ 'translated and taken back': !hasInlineNote && sent.text !== body });
  };
  fc.assert(fc.property(bodies, edits, holds), RUNS);
  tally.expectShares({ 'translated and taken back': 0.4 });
});

test('whatever is typed on Velog, the file then sends those words', () => {
  const tally = new Tally();
  const edit = fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom('', '새 말', '\n', '\n\n', '> ', '**', '`'));
  const words = (text: string) => text.match(/[\p{L}\p{N}]/gu)?.join('');
  const holds = (body: string, edits: [number, number, string][]) => {
    const version = edits.reduce(
      (text, [at, cut, added]) => {
        const from = at % text.length;
        return text.slice(0, from) + added + text.slice(from + cut) + '\n';
      },
      translate(body, ON),
    );
    const back = untranslator(body, ON)(version);
    expect(words(translate(back, ON))).toBe(words(translate(version, ON)));
    tally.add({ 'edited and taken back': edits.length > 0 && back !== version });
  };
  fc.assert(fc.property(bodies, fc.array(edit, { maxLength: 3 }), holds), RUNS);
  tally.expectShares({ 'edited and taken back': 0.25 });
});

test('a footnote keeps its number when a web edit breaks the line of the one before it', () => {
  const body = '<head>\n  <title>T</title>\n</head>\n\nText\n\nParagraph 0.\n\nFast^[One].\n\nSlow^[Two].\n';
  const version = `${translate(body, ON).replace('ph 0.\n\n', '')}\n`;
  expect(version).toContain('Slow<a href="#fn-2">');
  expect(tidy(translate(untranslator(body, ON)(version), ON))).toBe(tidy(version));
});

test('a typo that is mended among wiki links leaves them all in the file', () => {
  const body = '[[가/힙]]은 오타 [[큐]]와 ==다르다== 오타 ^a1b2c3\n';
  const mend = (text: string) => text.replaceAll('오타', '고친 말');
  expect(untranslator(body, ON)(mend(translate(body, ON)))).toBe(mend(body));
});

test('a list is nested on Velog as CommonMark nests it', () => {
  const block = fc.constantFrom('- W', '- W', '- W', '1. W', '> W', '```\nW\n```', 'W');
  const line = fc.tuple(fc.nat(2), block, fc.boolean());
  const commonMark = parser.configure(Table);
  const holds = (unit: string, parts: [number, string, boolean][]) => {
    let [body, open] = ['- w0\n', 1];
    parts.forEach(([wanted, text, hasGap], index) => {
      const depth = Math.min(wanted, open);
      body += `${hasGap || text === 'W' ? '\n' : ''}${text.replace('W', `w${index + 1}`).replace(/^/gm, unit.repeat(depth))}\n`;
      open = depth + Number(/^[-1]/.test(text));
    });
    const wanted: string[] = [];
    for (const { 0: word, index } of body.matchAll(/w\d+/g)) {
      let items = 0;
      for (let node = commonMark.parse(body).resolveInner(index, 1); node.parent; node = node.parent)
        items += Number(node.name === 'ListItem');
      wanted.push(`${word} in ${items}`);
    }
    const page = render(translate(body, { links: new Map() }));
    let depth = 0;
    const shown = [...page.matchAll(/<\/?li|w\d+/g)].flatMap(([token]) => {
      depth += token === '<li' ? 1 : token === '</li' ? -1 : 0;
      return token.startsWith('w') ? `${token} in ${depth}` : [];
    });
    expect(shown).toEqual(wanted);
    expect(page.replace(/<[^>]*>/g, '')).not.toMatch(/[-`]|&gt;|1\./);
  };
  fc.assert(fc.property(fc.constantFrom('    ', '\t', '   '), fc.array(line, { maxLength: 7 }), holds), {
    numRuns: 2_000,
  });
});

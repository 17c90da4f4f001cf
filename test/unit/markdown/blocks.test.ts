import { parser, Table } from '@lezer/markdown';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nodesOf, parseBlocks } from '../../../src/markdown/block-tree';
import { blocksOf } from '../../../src/markdown/blocks';

const PIECES = [
  ...['\n', '\n', '\n\n', '\n\n', '\n\n', ' ', '  ', '    ', '\t', '> ', '- ', '* ', '1. ', '2) ', '# ', '---', '==='],
  ...['```', '````', '~~~', '`', '``', '\\', 'a', '글', '| a | b |', '|-|-|', '<div>', '$$'],
];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: 'max' }).map((pieces) => pieces.join(''));
const RUNS = { numRuns: 5_000 };

test('parsing in pieces gives the tree of the whole', () => {
  const holds = (text: string) => {
    const whole: string[] = [];
    parseBlocks(text).iterate({
      enter: ({ name, from, to, node }) => void whole.push(`${name} ${from} ${to} in ${node.parent?.name}`),
    });
    const inPieces = nodesOf(text).map(({ name, from, to, parent }) => `${name} ${from} ${to} in ${parent?.name}`);
    expect(inPieces).toEqual(whole.slice(1));
  };
  fc.assert(fc.property(texts, holds), RUNS);
});

test("code is where the parser's own inline rules find it", () => {
  const remove = ['HTMLBlock', 'HTMLTag', 'LinkReference', 'Link', 'Image', 'LinkEnd', 'Emphasis', 'Entity'];
  const withInlines = parser.configure([Table, { remove }]);
  const holds = (text: string) => {
    const code: object[] = [];
    withInlines.parse(text).iterate({
      enter({ name, from, to }) {
        if (/^(FencedCode|CodeBlock|InlineCode)$/.test(name)) code.push({ from, to });
      },
    });
    expect(blocksOf(text).code).toEqual(code);
  };
  fc.assert(fc.property(texts, holds), RUNS);
});

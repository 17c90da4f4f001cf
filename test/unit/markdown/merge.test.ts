import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withBody } from '../../../src/markdown/merge/body';
import { editsToward, mergeLines } from '../../../src/markdown/merge/lines';
import { conflictBetween } from '../../../src/markdown/merge/markers';
import { PictureMap } from '../../../src/markdown/merge/picture-map';
import { bodyAsSent } from '../../../src/markdown/merge/projection';
import { withTitle } from '../../../src/markdown/merge/title';
import { withKeptKeys } from '../../../src/markdown/merge/typed-on-velog';
import { parsePost } from '../../../src/markdown/post';
import { applyEdits } from '../../../src/markdown/text';
import { Tally } from '../../support/tally';

const HEAD = '---\nvelog_id:\n---\n';
const FENCE = '```mermaid\ngraph TD\n  %% inner\n  A --> B\n```';
const [IMAGE, DIAGRAM] = ['https://cdn.test/a.png', 'https://cdn.test/d.png'];

function picturesOf(text: string) {
  const pictures = new PictureMap();
  for (const image of parsePost(text, '').images) {
    pictures.add(image, image.source.kind === 'fence' ? { address: DIAGRAM, alt: 'Chart' } : { address: IMAGE });
  }
  pictures.addFile('img/a (1).png', IMAGE);
  return pictures;
}

/** The body of the file after `edit` was made to what is sent. */
function edited(body: string, edit: (sent: string) => string) {
  const pictures = picturesOf(HEAD + body);
  return withBody(HEAD + body, edit(bodyAsSent(HEAD + body, pictures)), pictures).text.slice(HEAD.length);
}

const RETIRED = `%%\n${FENCE}\n%%\n`;
test.for([
  ['# T\n\nOne\n', 'One', 'Zero\n\nOne', '# T\n\nZero\n\nOne\n'],
  ['One %%why%% two\n', 'two', 'three', 'One %%why%% three\n'],
  ['One two %%why%%\n', 'One', 'Zero', 'Zero two %%why%%\n'],
  ['A\n\n%%why%%\nOne\n\nB', 'One', 'Two', 'A\n\n%%why%%\nTwo\n\nB'],
  ['A\n\nOne %%why%%\n\nB\n', 'One \n\n', '', 'A\n\n%%why%%\nB\n'],
  ['A\n\nx\n%%why%%\ny\n', 'x\ny', '```\nx\ny\n```', 'A\n\n%%why%%\n```\nx\ny\n```\n'],
  ['See ![[a.png|300]] here\n', 'See', 'Look at', 'Look at ![[a.png|300]] here\n'],
  ['![](./a.png "T")\n', '![]', '![Alt]', '![Alt](./a.png "T")\n'],
  ['![[a.png|300]]\n', '300', '500', '<img src="img/a%20%281%29.png" width="500">\n'],
  [`![](${IMAGE}) one\n`, 'one', 'two', `![](${IMAGE}) two\n`],
  [`A\n${FENCE}\nB\n`, 'B', 'C', `A\n${FENCE}\nC\n`],
  [`${FENCE}\n\nA\n\nB\n\nC\n`, /(.*)\n\n([^]*)/, '$2\n$1\nD\n', `A\n\nB\n\nC\n\n${FENCE}\nD\n`],
  [`A\n\n${FENCE}\n\nB\n`, /!.*\n\n/, '', `A\n\n${RETIRED}B\n`],
  [`A\n\n${FENCE}\n`, 'Chart', 'Mine', `A\n\n${RETIRED}![Mine](${DIAGRAM})\n`],
  ['A\n\nB %%why%%\n', 'B \n', conflictBetween('B \n', 'C\n'), `A\n\n%%why%%\n${conflictBetween('B \n', 'C\n')}`],
  ['A %%why%%\n\nB\n', 'B', 'LIKE %%a%%% `%%`', 'A %%why%%\n\nLIKE \\%%a\\%\\%% `%%`\n'],
  ['100\\%% 100%%\n\nB\n', 'B', 'C', '100\\%% 100%%\n\nC\n'],
  ['A\n', 'A', '<!-- a %% b %% c -->', '<!-- a \\%% b \\%% c -->\n'],
  [
    `<!-- c -->\n# T\n\n![](./a.png)\n\n${FENCE}\n`,
    '!',
    'A\n\n!',
    `<!-- c -->\n# T\n\nA\n\n![](./a.png)\n\n${FENCE}\n`,
  ],
  ['A\n\n[//]: # (c)\n\nB {/* d */}\n\n[^e]: f\n', 'B', 'C', 'A\n\n[//]: # (c)\n\nC {/* d */}\n\n[^e]: f\n'],
  ['See [it](/Users/mina/a.pdf) here\n', 'See', 'Read', 'Read [it](/Users/mina/a.pdf) here\n'],
] as const)('%j follows %s becoming %j', ([body, from, to, expected]) => {
  expect(edited(body, (sent) => sent.replace(from, to))).toBe(expected);
});

test(
  'whatever is done on Velog, the file then sends those words, and keeps and hides what is private',
  { tags: ['slow'] },
  () => {
    const blocks = fc.constantFrom(
      ...[
        'Words',
        '- a\n- b',
        '> quote',
        '```js\nlet a;\n\nlet b;\n```',
        '    code',
        '## Part',
        '`a` 100',
        '',
        '<!-- c -->',
      ],
      ...[
        '%%SECRET%%',
        'Some %%SECRET%% words',
        '%%\nSECRET\n\nlong\n%%',
        ...[
          '<!-- SECRET -->',
          'Some {/* SECRET */} words',
          '[//]: # (SECRET)',
          '{% comment %}\nSECRET\n{% endcomment %}',
        ],
        '![](a.png)',
        '![%%SECRET%% b|30](a.png)',
        FENCE,
      ],
    );
    const typed = fc.constantFrom(
      '\n',
      '\n\n',
      '```\n',
      '`',
      '%%',
      '<!--',
      '-->',
      '    ',
      '> ',
      '# H\n',
      '<pre>\n',
      '\\',
      '9',
      'new ',
    );
    const edit = fc.tuple(fc.nat(), fc.nat(12), typed);
    const words = (text: string) => text.replace(/[\s>\\]/g, '');
    const tally = new Tally();
    fc.assert(
      fc.property(
        fc.array(fc.tuple(blocks, fc.constantFrom('\n', '\n\n'))),
        fc.array(edit, { maxLength: 4 }),
        (parts, edits) => {
          const text = `${HEAD}# Title\n\n${parts.flat().join('')}`;
          const pictures = picturesOf(text);
          const before = parsePost(text, '');
          const sent = bodyAsSent(text, pictures);
          // Blocks that adjoin can turn a comment into code, which is sent.
          fc.pre(before.flaws.length === 0 && !sent.includes('SECRET'));
          tally.add({
            'edited beside a comment': edits.length > 0 && text.includes('%%SECRET'),
            "edited beside HTML's comment": edits.length > 0 && text.includes('<!-- SECRET'),
            'edited beside a diagram': edits.length > 0 && sent.includes(DIAGRAM),
          });
          const wanted = edits.reduce((body, [at, cut, added]) => {
            const from = at % (body.length + 1);
            return body.slice(0, from) + added + body.slice(from + cut);
          }, sent);
          const rewritten = withBody(text, wanted, pictures);
          const result = withKeptKeys(rewritten.text, rewritten.kept);
          const after = parsePost(result, '');
          expect(words(bodyAsSent(result, pictures))).toBe(words(wanted));
          expect(after.title.value).toBe('Title');
          expect(result.match(/SECRET/g)?.length ?? 0).toBeGreaterThanOrEqual(text.match(/SECRET/g)?.length ?? 0);
          expect(result.includes('A --> B')).toBe(text.includes('A --> B'));
        },
      ),
      { seed: 5, numRuns: 5_000 },
    );
    tally.expectShares({
      'edited beside a comment': 0.1,
      "edited beside HTML's comment": 0.05,
      'edited beside a diagram': 0.05,
    });
  },
);

test.for([
  ['A1\nB\nC\n', 'A\nB\nC2\n', 'A1\nB\nC2\n'],
  ['A1\nB\nC\n', 'A\nB2\nC\n', 'A1\nB2\nC\n'],
  ['A1\nB\nC\n', 'A1\nB\nC\n', 'A1\nB\nC\n'],
  ['A\nB1\nB2\nC\n', 'A\nB\nNew\nC\n', 'A\nB1\nB2\nNew\nC\n'],
  ['A\nB\nX\nC\n', 'A\nB\nY\nC\n', 'A\nB\n<<<<<<< This file\nX\n=======\nY\n>>>>>>> On Velog\nC\n'],
  ['A\nB1\nC\n', 'A\nB2\nC\n', 'A\n<<<<<<< This file\nB1\n=======\nB2\n>>>>>>> On Velog\nC\n'],
  ['A\nB1\nC\n', 'A\nC\n', 'A\n<<<<<<< This file\nB1\n=======\n>>>>>>> On Velog\nC\n'],
])('%j and %j merge', ([ours, theirs, merged]) => {
  expect(mergeLines(ours, 'A\nB\nC\n', theirs)).toBe(merged);
});

test.for([
  ['A\n<<<<<<< HEAD\nB\n=======\nC\n>>>>>>> main\n', [2]],
  ['B\n=======\nC\n>>>>>>> main\n', [4]],
  ['---\n<<<<<<< HEAD\ntitle: A\n=======\ntitle: B\n>>>>>>> 1a2b3c\n---\n', [2]],
  ['```\r\n<<<<<<< This file\r\nB\r\n=======\r\nC\r\n>>>>>>> On Velog\r\n```', [2]],
  ['```\nC\n>>>>>>> On Velog\n```', [3]],
  ['```\n<<<<<<< HEAD\nB\n=======\nC\n>>>>>>> main\n```', []],
  ['Heading\n=======\n\n>>>>>>> \n`<<<<<<< HEAD`', []],
] as const)('conflict markers in %j are at %j', ([text, lines]) => {
  expect(parsePost(text, 'a').flaws).toEqual(
    lines.map((line) => ({ line, message: expect.stringContaining('conflict') })),
  );
});

test.for(['New', '*args & `kwargs` #', 'a %%b%% <i> [c](d) \\', '__init__'])('the heading can become %j', (title) => {
  const text = withTitle(`${HEAD}Old %%why%%\n===\n\nBody\n`, title);
  expect(parsePost(text, '')).toMatchObject({ title: { value: title }, privateComments: ['%%why%%'], flaws: [] });
  expect(bodyAsSent(text, new PictureMap())).toBe('Body\n');
});

test('an edit keeps the mark and the line ends of its file', () => {
  const file = '\uFEFFA\r\nB\nC\r\n';
  expect(applyEdits(file, editsToward(file, 'A1\nB\nC\nD'))).toBe('\uFEFFA1\r\nB\nC\r\nD');
});

import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { render } from '../../../webview/post/render/render';
import { Tally } from '../../support/tally';

vi.resetModules();
vi.doMock('../../../webview/post/render/remembered-inlines', () => ({ rememberedInlines: () => undefined }));
const { render: renderAfresh } = await import('../../../webview/post/render/render');

/** Velog's parser fails on some texts, and then the preview has to fail too. */
function outcomeOf(renderer: typeof render, body: string): string {
  try {
    return renderer(body);
  } catch {
    return 'fails';
  }
}

test('a tag that is named in a sentence is rendered', () => {
  expect(render('목록은 <li> 태그로 만든다.\n\n다음')).toBe(
    '<p data-line="1">목록은 </p><li> 태그로 만든다.<p></p>\n<p data-line="3">다음</p></li>',
  );
});

test('code after a tag that is left open keeps its words', () => {
  expect(render('<select>\n\n```\nwords\n```').trim()).toBe('words');
});

const TAGS =
  `a b br button caption code col details div dd form h1 hr iframe img li option p plaintext pre script select span
  style summary svg table td template textarea title tr ul`.split(/\s+/);
const PIECES = [
  ...TAGS.flatMap((name) => [`<${name}>`, `</${name}>`]),
  ...['<a href="/a">', '<!-- c -->', '<b\n>', '&amp;', '&nbsp;', '\\*', '\\\n', '$x$', '$$', '`', '**', '_', '~~'],
  ...['[a](/b)', '[a]', '![a](/b)', '[a]: /c', 'https://a.invalid', '!youtube[abc]', '[', ']', '|', '\n|-|-|\n'],
];
const FILLERS = ['말', 'word', ' ', '  ', '\t', '\n', '\n\n', '\n> ', '\n- ', '\n  ', '\n1. ', '\n## '];
const texts = fc
  .array(fc.oneof(fc.constantFrom(...PIECES), fc.constantFrom(...FILLERS)), { maxLength: 16, size: 'max' })
  .map((pieces) => pieces.join(''));

test('remembering changes nothing, wherever a paragraph was first seen', { tags: ['slow'] }, () => {
  const tally = new Tally();
  fc.assert(
    fc.property(texts, texts, (text, other) => {
      const indented = (mark: string) => mark + text.replaceAll('\n', '\n  ');
      for (const body of [text, `${other}\n\n${text}`, indented('- '), indented('> '), `${text}\n\n${other}`, text]) {
        const outcome = outcomeOf(render, body);
        expect(outcome, body).toBe(outcomeOf(renderAfresh, body));
        tally.add({ 'rendered with inline markup': /<(a|b|em|code|img)\b/.test(outcome) });
      }
    }),
    { numRuns: 1_000 },
  );
  tally.expectShares({ 'rendered with inline markup': 0.1 });
});

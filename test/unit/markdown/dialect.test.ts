import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { render } from '../../../webview/post/render/render';
import { test } from '../../support/with-writer';

const cases: { name: string; surprise: boolean; markdown: string; html: string }[] = JSON.parse(
  readFileSync('test/fixtures/markdown/dialect-cases.json', 'utf8'),
);

/** Without the lines that are there for scrolling, the markup inside coloured code and math, and the order of attributes. */
const comparable = (html: string) =>
  html
    .replace(/ data-line="\d+"/g, '')
    .replaceAll('&gt;', '>')
    .replace(/(?<=<pre><code[^>]*>)[^]*?(?=<\/code>)/g, (code) => code.replace(/<\/?span[^>]*>/g, ''))
    .replace(/(?<=class="math math-inline">)[^]*<\/span>/, '')
    .replace(/(?<=class="math math-display">)[^]*<\/span>/, '')
    .replace(/(?<=<iframe )[^>]*/g, (attributes) =>
      attributes
        .match(/[\w-]+(="[^"]*")?/g)!
        .sort()
        .join(' '),
    );

test.for(cases)('the preview gives what Velog gave for $name', ({ markdown, html }) => {
  const rendered = render(markdown);
  expect(comparable(rendered)).toBe(comparable(html));
  for (const sign of ['class="token', 'katex-error']) expect(rendered.includes(sign), sign).toBe(html.includes(sign));
});

/** docs/reference/markdown.md gives the reason for each. */
const LEFT = ['hard-wrapped-paragraph', 'code-without-language', 'bold-with-punctuation-before-particle'];

test.for(cases)('$name is translated or flagged only if Velog would break it', async (each, { writer }) => {
  const { name, surprise, markdown } = each;
  writer.write('post.md', name.startsWith('front-matter') ? markdown : `---\ntitle: T\n---\n${markdown}`);
  const { page } = await writer.blog.preview(writer.asTyped());
  const isHandled = page.body !== markdown || (await writer.check()).length > 0;
  // That span keeps its colour, and loses its font size. A comment is private, and so is never sent.
  expect(isHandled).toBe((surprise && !LEFT.includes(name)) || ['span-colour', 'html-comment'].includes(name));
});

test.for([
  ['<script>harm()</script>', /script|harm/],
  ['<img src="a.png" onerror="harm()">', /harm/],
  ['[a](javascript:harm()) <a href="command:harm">b</a>', /harm/],
  ['<span style="background:url(https://harm.invalid/)">a</span>', /harm/],
  ['<svg><path fill="url(https://harm.invalid/)"/></svg>', /harm/],
] as const)('the preview takes the harm out of %s', ([typed, harm]) => {
  const page = render(`${typed}\n\n<b>kept</b>`);
  expect(page).toContain('<b>kept</b>');
  expect(page).not.toMatch(harm);
});

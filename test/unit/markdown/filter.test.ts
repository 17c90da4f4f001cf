import { expect, test } from 'vitest';
import { filtered } from '../../../webview/post/render/filter';

/**
 * sanitize-html is held at 2.17.5, the last release for Node 20. The flaws that were mended up to 2.18.2 concern a filter
 * that allows one of these tags, or that drops `noscript` with its content or `iframe` as a whole. Ours must do neither.
 */
const UNSAFE_TO_ALLOW = 'textarea xmp style noscript meta animate animatecolor animatemotion animatetransform set';

test.for(UNSAFE_TO_ALLOW.split(' '))('the tag %s never comes through', (tag) => {
  expect(filtered(`<svg><${tag} id="a"></${tag}></svg><b>글</b>`)).toBe('<svg></svg><b>글</b>');
});

test.for([
  ['<textarea></textarea/><img src=x onerror=a()></textarea>', ''],
  ['<svg><textarea><img src=x onerror=a()></textarea></svg>', '<svg></svg>'],
  ['<math><xmp><img src=x onerror=a()></xmp></math>', '<math>&lt;img src=x onerror=a()&gt;</math>'],
  ['<svg><a><animate attributeName="href" values="#a;javascript:a()"/>글</a></svg>', '<svg><a>글</a></svg>'],
  ['<div><noscript></div><img src=x onerror=a()></noscript>', '<div></div><img src="x" />'],
  ['<![CDATA[><noscript>]]><img src=x onerror=a()>', '<img src="x" />'],
  // This release reads a frame's content as markup, and a browser reads it as text up to the first end tag.
  [
    '<iframe><img alt="</iframe><img src=x onerror=a()>"></iframe>',
    '<iframe><img alt="&lt;/iframe&gt;&lt;img src=x onerror=a()&gt;" /></iframe>',
  ],
  ['<iframe><svg </iframe onload=a()></svg></iframe>', '<iframe><svg iframe></svg></iframe>'],
])('%s is made harmless', ([html, safe]) => expect(filtered(html)).toBe(safe));

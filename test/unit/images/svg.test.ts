import { describe, expect, test } from 'vitest';
import { secretsIn } from '../../../src/blog/check/secrets';
import { svgDrawingOf } from '../../../src/blog/render/svg-drawing';
import { readSvg } from '../../../src/images/svg/read';
import { markupOf } from '../../../src/images/svg/tree';
import { dataAddress, html, original, svg } from '../../support/converted';
import { GITHUB_TOKEN } from '../../support/credentials';
import { chunk, png } from '../../support/pictures';
import { deflateSync } from 'node:zlib';

const read = (text: string | Buffer) => readSvg(Buffer.from(text), 'Fallback');
const cleaned = async (text: string | Buffer) => markupOf((await read(text)).root);
const picture = (address: string) => `<image width="9" height="9" href="${address}"/>`;

describe('what a renderer is given', () => {
  test.for([
    '<script>OUTSIDE</script>',
    '<rect onload="OUTSIDE"/>',
    '<a href="javascript:OUTSIDE"><rect/></a>',
    '<image xlink:href="file:///OUTSIDE"/>',
    '<image xmlns:l="http://www.w3.org/1999/xlink" l:href="../OUTSIDE"/>',
    '<filter><feImage href="http://OUTSIDE.invalid/"/></filter>',
    '<use href="OUTSIDE.svg#a"/>',
    '<image><set attributeName="href" to="OUTSIDE"/></image>',
    '<rect fill="url(OUTSIDE#a)" style="mask: URL( \'OUTSIDE\' )"/>',
    '<style>@import "OUTSIDE";</style>',
    '<style><![CDATA[@font-face{src:url(//OUTSIDE.invalid)}]]></style>',
    '<style>a{background:url(data:image/svg+xml,OUTSIDE)}</style>',
    '<metadata>OUTSIDE</metadata><!-- OUTSIDE --><?xml-stylesheet href="OUTSIDE"?>',
    html('<img src="OUTSIDE" srcset="OUTSIDE"/><iframe src="OUTSIDE"/><script>OUTSIDE</script>'),
  ])('holds nothing of %s', async (inside) => {
    const markup = await cleaned(svg(`${inside}<text>INSIDE</text>`));
    expect(markup).toContain('INSIDE');
    expect(markup).not.toContain('OUTSIDE');
  });

  test('is as clean inside an embedded SVG', async () => {
    const outer = await read(svg(picture(dataAddress('svg+xml', svg(`<rect/>${picture('/OUTSIDE')}`)))));
    const inner = Buffer.from(/base64,([^"]+)/.exec(markupOf(outer.root))![1], 'base64').toString();
    expect([inner.includes('<rect'), inner.includes('OUTSIDE'), outer.hasOutsideParts]).toEqual([true, false, true]);
  });

  test("has draw.io's labels in light colours, and not its source", async () => {
    const markup = await cleaned(original('flow.drawio.svg'));
    expect(markup).toContain('fill: rgb(218, 232, 252); stroke: rgb(0, 0, 0);');
    expect(markup).toContain('--ge-adaptive-bg: #ffffff;');
    expect(markup).toContain('<b>주문 서버</b>');
    expect(markup).not.toMatch(/light-dark|DUMMY-PRIVATE/);
    const dark = original('flow.drawio.svg').toString().replace('light dark', 'dark');
    expect(await cleaned(dark)).toContain('fill: rgb(29, 41, 59);');
  });

  test('keeps embedded fonts, pictures and references within the file', async () => {
    const face = '@font-face{font-family:Hand;src:url(data:font/woff2;base64,AAAA)}';
    const inside = `<style>${face}</style><use xlink:href="#a" fill="url(#b)"/>${picture(dataAddress('png', png()))}`;
    const { root, hasOutsideParts } = await read(svg(inside));
    expect([markupOf(root), hasOutsideParts]).toEqual([
      expect.stringContaining(inside.replace('xlink:', '').replaceAll(/<(\w+)([^>]*)\/>/g, '<$1$2></$1>')),
      false,
    ]);
  });
});

describe('is read', () => {
  const KOREAN = svg('<text>한</text>');
  const [before, after] = KOREAN.split('한');
  test.for([
    ['UTF-16', Buffer.from(`\uFEFF${KOREAN}`, 'utf16le')],
    ['EUC-KR', Buffer.from(`<?xml version="1.0" encoding="EUC-KR"?>${before}\xc7\xd1${after}`, 'latin1')],
    ['prefixes', '<s:svg xmlns:s="http://www.w3.org/2000/svg"><s:text>한</s:text></s:svg>'],
    ['no namespace', '<svg><text>&#xD55C;</text></svg>'],
    [
      'plain entities',
      `<!DOCTYPE svg [\n<!ENTITY a "x">\n<!ENTITY ns 'http://www.w3.org/2000/svg'><!ENTITY w "한">]><svg xmlns="&ns;"><text>&w;</text></svg>`,
    ],
  ] as const)('with %s', async ([, text]) => expect((await read(text)).words).toBe('한'));
});

describe('is refused', () => {
  const copies = Array.from({ length: 9 }, (_, n) => `<g id="g${n + 1}">${`<use href="#g${n}"/>`.repeat(10)}</g>`);
  const nested = (levels: number): string => svg(levels ? picture(dataAddress('svg+xml', nested(levels - 1))) : '');
  const blank = (side: number) =>
    Buffer.concat([
      png().subarray(0, 8),
      chunk('IHDR', Buffer.from(`${side.toString(16).padStart(8, '0').repeat(2)}0100000000`, 'hex')),
      chunk('IDAT', deflateSync(Buffer.alloc((side / 8 + 1) * side))),
      chunk('IEND', Buffer.alloc(0)),
    ]);

  test.for([
    ['an entity that names a file', `<!DOCTYPE svg [<!ENTITY a SYSTEM "file:///a">]>${svg('&a;')}`, /entities/],
    ['entities of entities', `<!DOCTYPE svg [<!ENTITY a "a"><!ENTITY b "&a;&a;">]>${svg('&b;')}`, /entities/],
    ['one long entity, often', `<!DOCTYPE svg [<!ENTITY a "${'a'.repeat(1e4)}">]>${svg('&a;'.repeat(101))}`, /1000000/],
    ['a billion copies', svg(`<rect id="g0"/>${copies.join('')}`), /500000 with its copies/],
    ['a copy of itself', svg('<g id="a"><use href="#a"/></g>'), /intricate/],
    ['too many elements', svg('<g/>'.repeat(100_000)), /100000 elements/],
    ['too many levels', svg('<g>'.repeat(20_000) + '</g>'.repeat(20_000)), /200 levels/],
    ['SVGs in SVGs', nested(4), /inside the SVG.*intricate/],
    ['a huge embedded picture', svg(picture(dataAddress('png', blank(8008)))), /64 megapixels/],
    ['text as an embedded picture', svg(picture(dataAddress('png', 'password=1'))), /inside the SVG.*holds text/],
    ['half a file', svg('<g><rect/></g>').slice(0, -8), /cut short/],
    ['other XML', '<settings><password>1</password></settings>', /XML format/],
    ['a wrong encoding', Buffer.from(svg('<text>\xc7\xd1</text>'), 'latin1'), /damaged/],
  ] as const)('with %s', ([, text, reason]) => expect(read(text)).rejects.toThrow(reason));

  test.for(['url(', '/*', '@import url(', '@font-face', 'light-dark(', ' font ', '(prefers-color-scheme', 'content '])(
    'or read, but never stuck, on a million of "%s"',
    async (opening) => {
      const markup = await cleaned(svg(`<style>${opening.repeat(1e6)}</style><rect/>`));
      expect(markup).toContain('<rect>');
    },
  );
});

describe('a credential is found', () => {
  const [start, end] = [GITHUB_TOKEN.slice(0, 20), GITHUB_TOKEN.slice(20)];
  test.for([
    ['in a text', `<text>token: ${GITHUB_TOKEN}</text>`],
    ['over two spans', `<text><tspan>${start}</tspan><tspan fill="red">${end}</tspan></text>`],
    ['over two lines', `<text>\n <tspan x="0">${start}</tspan>\n <tspan x="0">${end}</tspan>\n</text>`],
    [
      'on a line between others',
      `<text><tspan x="0">a</tspan><tspan x="0">${GITHUB_TOKEN}</tspan><tspan x="0">b</tspan></text>`,
    ],
    ["over Excalidraw's lines", `<g><text>${start}</text><text>${end}</text></g>`],
    ['in entities and CDATA', `<text>&#103;&#x68;${start.slice(2)}&#x200b;<![CDATA[${end}]]></text>`],
    ['in an HTML label', html(`<p>key</p><b>${start}</b>${end}<br/>more`)],
    ['in generated content', `<style>div::after{content:"${GITHUB_TOKEN}"}</style>`],
    ['in an embedded SVG', picture(dataAddress('svg+xml', svg(`<text>${GITHUB_TOKEN}</text>`)))],
  ])('%s', async ([, inside]) => {
    expect(secretsIn((await read(svg(inside))).words).map(({ text }) => text)).toContain(GITHUB_TOKEN);
  });

  test('but not in what is never drawn', async () => {
    const hidden = svg(
      `<!-- ${GITHUB_TOKEN} --><metadata>${GITHUB_TOKEN}</metadata><text>A</text>`,
      `content="${GITHUB_TOKEN}"`,
    );
    expect((await read(hidden)).words).toBe('A');
  });
});

describe('the size in pixels', () => {
  const drawingOf = async (attributes: string, inside = '') => svgDrawingOf(await read(svg(inside, attributes)));

  test.for([
    ['width="1000" height="500"', [2000, 1000, 2000]],
    ['width="500px" height="100px"', [1000, 200, 1536]],
    ['width="24" height="24"', [24, 24, 24]],
    ['width="300pt" height="1in"', [800, 192, 1536]],
    ['width="254mm" height="2.54cm"', [1920, 192, 1920]],
    ['viewBox="0 0 40 10"', [1536, 384, 1536]],
    ['viewBox="0,0,40,10" width="100%" height="100%"', [1536, 384, 1536]],
    ['viewBox="0 0 40 10" height="100"', [800, 200, 1536]],
    ['viewBox="0 0 40 10" width="100%" style="max-width: 400px;"', [800, 200, 1536]],
    ['width="1e6" height="1e6"', [2924, 2924, 2924]],
  ] as const)('of %s', async ([attributes, expected]) => {
    const { width, height, frameWidth } = await drawingOf(attributes);
    expect([width, height, frameWidth]).toEqual(expected);
  });

  test('of a narrow diagram is doubled, and that of a badge is not', async () => {
    expect((await drawingOf('width="200" height="300"', '<text>A</text>')).width).toBe(400);
    expect((await drawingOf('width="200" height="20"', '<text>A</text>')).width).toBe(200);
  });

  test('must be known, and fit a canvas', async () => {
    await expect(drawingOf('width="100%"')).rejects.toThrow(/no size/);
    await expect(drawingOf('viewBox="0 0 1 1000"')).rejects.toThrow(/too tall.*5900 px/);
  });
});

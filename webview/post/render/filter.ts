import sanitize from 'sanitize-html';
import { ALLOWED_TAGS, EVENT_ATTRIBUTE, FRAME_HOSTS, MATH_TAGS, SPAN_STYLES } from '../../../src/markdown/dialect';
import { LINE } from './line';

const each = <Value>(names: readonly string[], value: Value) => Object.fromEntries(names.map((name) => [name, value]));

/** Velog lets these tags keep any attribute. Here they lose those that could run or load something. */
const withInertAttributes: sanitize.Transformer = (tagName, attributes) => ({
  tagName,
  attribs: Object.fromEntries(
    Object.entries(attributes).filter(([name, value]) => !/^on|href$|^src/i.test(name) && !/url\(|\\/i.test(value)),
  ),
});

const OPTIONS: sanitize.IOptions = {
  allowedTags: [...ALLOWED_TAGS, ...MATH_TAGS],
  allowedAttributes: {
    '*': ['class', 'id', 'aria-hidden', LINE],
    a: ['href', 'name', 'target'],
    img: ['src', 'alt', 'width', 'height'],
    iframe: ['src', 'allow', 'allowfullscreen', 'scrolling'],
    span: ['style'],
    input: ['type'],
    ol: ['start'],
    ...each(MATH_TAGS, ['*']),
  },
  allowedStyles: {
    '*': { color: [/^#[\da-f]+$/i, /^rgb\([\d\s,]+\)$/], 'text-align': [/^(left|right|center)$/] },
    span: each(SPAN_STYLES, [/^/]),
  },
  allowedIframeHostnames: FRAME_HOSTS,
  allowedSchemes: ['http', 'https', 'ftp', 'mailto'],
  nonTextTags: ['script', 'style', 'textarea'],
  transformTags: each(MATH_TAGS, withInertAttributes),
};

/** What the post page does to the HTML, and the web editor's preview does not. */
export const filtered = (html: string) => sanitize(html.replace(EVENT_ATTRIBUTE, ''), OPTIONS);

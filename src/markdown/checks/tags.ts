import * as l10n from '@vscode/l10n';
import { ALLOWED_TAGS, FRAME_HOSTS, MATH_TAGS, SPAN_STYLES } from '../dialect';
import { sizeInAttributes } from '../images/reference';
import { matchAt, outside, type Span } from '../text';
import { isFolding } from '../translate/details';
import { note, replacing, spanOf, warning, type Finding, type Fix } from './finding';
import type { Reading, Tag } from './reading';

const setOf = (names: string) => new Set(names.split(' '));

const KEPT = new Set([...ALLOWED_TAGS, ...MATH_TAGS]);
/** These need no closing tag. */
const LONE = setOf('br hr img input source track col wbr embed p li tr td th dd dt path line');
/** Each with what Velog shows instead. */
const STYLING = new Map<string, readonly [string, string] | undefined>([
  ...['kbd', 'tt', 'samp'].map((name) => [name, ['`', '`']] as const),
  ...['u', 'ins', 'mark'].map((name) => [name, ['**', '**']] as const),
  ['s', ['~~', '~~']],
  ['sub', ['$_{\\text{', '}}$']],
  ['sup', ['$^{\\text{', '}}$']],
  ...['font', 'small', 'big'].map((name) => [name, undefined] as const),
]);
const MEDIA = setOf('video audio embed object');

export interface Element extends Tag {
  closer?: Tag;
}

export function elementsOf(tags: readonly Tag[]): Element[] {
  const open = new Map<string, Element[]>();
  return tags.flatMap((tag) => {
    const stack = open.get(tag.name) ?? [];
    open.set(tag.name, stack);
    if (!tag.isClosing) return stack[stack.push({ ...tag }) - 1] ?? [];
    Object.assign(stack.pop() ?? {}, { closer: tag });
    return [];
  });
}

const attributeOf = (tag: Tag, name: string) => {
  const match = new RegExp(String.raw`\s+${name}\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))`, 'i').exec(tag.attributes);
  return match && { ...spanOf(match, tag.from + 1 + tag.name.length), value: match[1] ?? match[2] ?? match[3] ?? '' };
};

const marking = ({ closer, ...opener }: Element, [open, close]: readonly [string, string]): Fix | undefined =>
  closer && {
    title: l10n.t('Write {0}', `${open}…${close}`),
    edits: [
      { from: opener.from, to: opener.to, text: open },
      { from: closer.from, to: closer.to, text: close },
    ],
  };

const removing = ({ closer, ...opener }: Element): Fix => ({
  title: l10n.t('Remove the tag'),
  edits: [opener, ...(closer ? [closer] : [])].map(({ from, to }) => ({ from, to, text: '' })),
});

export function html(reading: Reading): Finding[] {
  const { body, tags, htmlBlocks } = reading;
  const elements = elementsOf(tags).filter(({ from }) => body[from - 1] !== '\\');
  const inMarkdown = new Set(outside(htmlBlocks, elements));
  const drawings = elements.flatMap(({ name, from, closer }) =>
    name === 'svg' && closer ? { from, to: closer.to } : [],
  );
  const closers = new Map(
    Array.from(body.matchAll(/<\/(\w{1,20})>/g), ({ 1: name = '', index }) => [name.toLowerCase(), index]),
  );
  const spoken = spokenText(reading);
  return outside(drawings, elements).flatMap((element) => {
    const isInMarkdown = inMarkdown.has(element);
    const found =
      vanishing(element, body, isInMarkdown, (name) => closers.get(name) ?? -1) ??
      media(element, body) ??
      styling(element, body, isInMarkdown);
    return (
      found ?? (isInMarkdown && element.name === 'b' && spoken(element) ? thinBold(element) : ignored(element, body))
    );
  });
}

/** `List<String>`, or a tag that a sentence is about. */
function vanishing(
  element: Element,
  body: string,
  isInMarkdown: boolean,
  lastCloserOf: (name: string) => number,
): Finding | undefined {
  const { name, closer, from, to } = element;
  const isAlone = !isInMarkdown && KEPT.has(name);
  const isSpokenOf =
    name === 'details' ? !isFolding(body, to) : /^(img|input)$/.test(name) && isInMarkdown && !element.attributes;
  const isElement = closer !== undefined || LONE.has(name) || STYLING.has(name) || MEDIA.has(name) || isAlone;
  if (!isSpokenOf && (isElement || /^(center|details)$/.test(name) || body.startsWith('/>', to - 2))) return;
  // Its closing tag may lie inside code.
  if (
    KEPT.has(name) &&
    (lastCloserOf(name) > from || (matchAt(/(?<=^[ \t]{0,40}|>)/my, body, from) && element.attributes !== ''))
  )
    return;
  const lead = matchAt(/(?<=((?:\w{1,40}<(?:[\w.?]{1,40}, ?){0,4}){0,4}[\w.]{0,60}))/y, body, from)?.[1] ?? '';
  const span = {
    from: from - lead.length,
    to: to + (lead.includes('<') ? (matchAt(/>*/y, body, to)?.[0].length ?? 0) : 0),
  };
  const typed = body.slice(span.from, span.to);
  return warning(
    'vanishing-tag',
    { from, to },
    l10n.t('Velog takes {0} for an HTML tag, and does not show it.', body.slice(from, to).slice(0, 60)),
    isInMarkdown && !typed.includes('\n') && replacing(l10n.t('Make it code'), span, `\`${typed}\``),
    replacing(l10n.t('Write {0}', '&lt;'), { from, to: from + 1 }, '&lt;'),
  );
}

function media(element: Element, body: string): Finding | undefined {
  const address = attributeOf(element, 'src')?.value ?? '';
  const host = /^(?:https?:)?\/\/([^/?#:]*)/i.exec(address)?.[1]?.toLowerCase();
  const isFrame = element.name === 'iframe' && address !== '' && !FRAME_HOSTS.includes(host ?? '');
  if (!isFrame && !MEDIA.has(element.name)) return undefined;
  const whole = { from: element.from, to: (element.closer ?? element).to };
  const message = isFrame
    ? l10n.t('Velog leaves a frame empty unless it shows YouTube, CodeSandbox or CodePen.')
    : l10n.t('Velog does not show <{0}>.', element.name);
  const isBare = element.closer === undefined || !body.slice(element.to, element.closer.from).trim();
  const link =
    host && isBare && replacing(l10n.t('Make it a link'), whole, `<${address.replace(/^\/\//, 'https://')}>`);
  return warning('media', element, message, link || undefined);
}

function styling(element: Element, body: string, isInMarkdown: boolean): Finding | undefined {
  if (!STYLING.has(element.name)) return undefined;
  const [marks, colour] = [STYLING.get(element.name), attributeOf(element, 'color')?.value];
  // Marks that touch their like, or math that touches a digit, would show as typed.
  const touching = [element.from - 1, element.to, element.closer?.to ?? 0].map((at) => body.charAt(at));
  const isMarked =
    marks && (touching.includes(marks[0].charAt(0)) || (marks[0].startsWith('$') && /\d/.test(touching[2] ?? '')));
  const breaksMath = marks?.[0].startsWith('$') && /[_%$&#^{}\\]/.test(body.slice(element.to, element.closer?.from));
  const instead = colour
    ? ([`<span style="color:${colour}">`, '</span>'] as const)
    : isInMarkdown && !isMarked && !breaksMath && marks;
  const message = l10n.t('Velog drops <{0}>, and shows plain text.', element.name);
  return note('dropped-tag', element, message, instead && marking(element, instead), removing(element));
}

/** Only there does Velog's stylesheet thin `<b>`. */
function spokenText({ runs }: Reading): (span: Span) => boolean {
  const pending = runs.toReversed();
  return ({ from }) => {
    while ((pending.at(-1)?.to ?? Infinity) <= from) pending.pop();
    return pending.at(-1)?.node.name === 'Paragraph';
  };
}

const thinBold = (element: Element) =>
  note('thin-bold', element, l10n.t('Velog shows <b> in normal weight.'), marking(element, ['<strong>', '</strong>']));

/** Layout that Velog throws away. What would change nothing there is let be. */
function ignored(element: Element, body: string): Finding[] {
  const { name, to } = element;
  const dropped = (what: string, span: Span, ...fixes: (Fix | false)[]) =>
    note('ignored-layout', span, l10n.t('Velog ignores {0}.', what), ...fixes);
  // A picture inside a paragraph is centred anyway.
  const isPictureInParagraph =
    name === 'p' && matchAt(/\s*(?:<a [^<>]*>\s*)?<img[^<>]*>\s*(?:<\/a>\s*)?<\/p>/iy, body, to);
  if (name === 'center') return [dropped('<center>', element, removing(element))];
  if (!KEPT.has(name) || MATH_TAGS.includes(name) || name === 'iframe') return [];
  return ['align', 'style', 'colspan', 'rowspan'].flatMap((key) => {
    const attribute = attributeOf(element, key);
    if (!attribute || /^(left|1|)$/i.test(attribute.value)) return [];
    if (isPictureInParagraph && /^(text-align: *)?center;?$/i.test(attribute.value)) return [];
    const span = { from: attribute.from + 1, to: attribute.to };
    const removal = replacing(l10n.t('Remove {0}', key), attribute, '');
    if (key !== 'style') return dropped(key, span, removal);
    const properties = Array.from(attribute.value.matchAll(/([\w-]{1,50})\s*:/g), ([, property = '']) => property);
    if (name === 'span') {
      const lost = properties.filter((property) => property !== 'text-align' && !SPAN_STYLES.includes(property));
      return lost.length === 0 ? [] : dropped(lost.join(', '), span);
    }
    const { width = /zoom:\s*(\d+%)/.exec(attribute.value)?.[1] } =
      name === 'img' ? sizeInAttributes(attribute.value) : {};
    // A save moves the width of a local picture into an attribute.
    const isMoved = name === 'img' && !/^(https?:)?\/\//.test(attributeOf(element, 'src')?.value ?? '');
    if (isMoved && properties.join() === 'width') return [];
    const sizing = `width="${width ?? ''}"`;
    const canSize = width !== undefined && !attributeOf(element, 'width');
    return dropped(key, span, canSize && replacing(l10n.t('Write {0}', sizing), span, sizing), removal);
  });
}

import * as l10n from '@vscode/l10n';
import { decodeHTMLStrict } from 'entities';
import { Parser } from 'htmlparser2';
import { hasText } from '../bytes';
import { damaged, ImageRefused, truncated, unsupported } from '../refusal';
import { SVG_LIMITS, tooIntricate } from './limits';
import { NAMESPACES, type Tag } from './tree';

/** What a file and the SVGs inside it have used of the limits. */
export interface Spent {
  elements: number;
  entityCharacters: number;
}

interface Open {
  tag: Tag;
  /** The namespaces that it declares, by prefix. */
  declared: Map<string, string>;
  closesItself: boolean;
}

/** The root element. The parser knows no DTD, so it can neither expand nor fetch anything by itself. */
export function parseSvg(file: Buffer, spent: Spent): Tag {
  const text = textOf(file);
  const entities = new Map<string, string>();
  const decoded = (typed: string) => withEntities(typed, entities, spent);
  const open: Open[] = [];
  const roots: Tag[] = [];
  let isCdata = false;
  const parser: Parser = new Parser(
    {
      onprocessinginstruction(_, declaration) {
        if (declaration.includes('!ENTITY')) entities.set(...entityIn(declaration));
      },
      onopentag(qualified, typed) {
        if (++spent.elements > SVG_LIMITS.elements) throw tooIntricate('too many elements');
        if (open.length >= SVG_LIMITS.depth) throw tooIntricate('too deep');
        const attributes = new Map(Object.entries(typed).map(([key, value]) => [key, decoded(value)]));
        const opened = { ...tagOf(qualified, attributes, open), closesItself: text[parser.endIndex - 1] === '/' };
        (open.at(-1)?.tag.children ?? roots).push(opened.tag);
        open.push(opened);
      },
      onclosetag(_, isImplied) {
        if (isImplied !== open.pop()?.closesItself) throw truncated();
      },
      ontext: (typed) => void open.at(-1)?.tag.children.push(isCdata ? typed : decoded(typed)),
      oncdatastart: () => (isCdata = true),
      oncdataend: () => (isCdata = false),
    },
    { xmlMode: true, decodeEntities: false },
  );
  parser.end(text);
  const [root] = roots;
  if (!root) throw truncated();
  if (root.name !== 'svg' || root.namespace !== NAMESPACES.svg) throw unsupported('XML');
  if (roots.length > 1) throw damaged('second root element');
  return root;
}

function textOf(file: Buffer): string {
  const declared = /^<\?xml[^>]*encoding=["'](?!utf-?16)([\w-]+)/i.exec(file.toString('latin1', 0, 200))?.[1];
  const encoding = hasText(file, '\xff\xfe') ? 'utf-16le' : hasText(file, '\xfe\xff') ? 'utf-16be' : declared;
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(file);
  } catch {
    throw damaged('wrong encoding');
  }
}

function tagOf(qualified: string, attributes: Tag['attributes'], open: readonly Open[]) {
  const declared = new Map<string, string>();
  for (const [key, value] of attributes) if (/^xmlns(:|$)/.test(key)) declared.set(key.slice('xmlns:'.length), value);
  const colon = qualified.indexOf(':');
  const [prefix, name] = [qualified.slice(0, Math.max(0, colon)), qualified.slice(colon + 1)];
  const parent = open.at(-1)?.tag;
  // What is copied out of a web page has no namespaces, and HTML's rules apply.
  const isHtml = name !== 'svg' && (parent?.name === 'foreignObject' || parent?.namespace === NAMESPACES.html);
  const inherited = open.findLast((each) => each.declared.has(prefix))?.declared.get(prefix);
  const unprefixed = isHtml ? NAMESPACES.html : name === 'svg' ? NAMESPACES.svg : (inherited ?? NAMESPACES.svg);
  const namespace = declared.get(prefix) ?? (prefix === '' ? unprefixed : (inherited ?? ''));
  const tag: Tag = { name, namespace, attributes, children: [] };
  return { tag, declared };
}

const entityRefused = (detail: string) =>
  new ImageRefused(
    'image.too-complex',
    l10n.t(
      'The SVG has entities that name a file, hold other entities or markup, or add over {0} characters. Export it as plain SVG or as PNG.',
      SVG_LIMITS.entityCharacters,
    ),
    detail,
  );

/** Illustrator names its namespaces and styles this way. Only plain words are taken. */
function entityIn(declaration: string): [name: string, value: string] {
  const own = declaration.slice(declaration.indexOf('!ENTITY'));
  const [, name, , value] = /^!ENTITY\s+([\w.-]+)\s+(["'])([^&<]*)\2\s*$/.exec(own) ?? [];
  if (name === undefined || value === undefined) throw entityRefused('entity that is not plain');
  return [name, value];
}

function withEntities(typed: string, entities: ReadonlyMap<string, string>, spent: Spent): string {
  return typed.replace(/&([#\w.-]{1,100});/g, (reference, name: string) => {
    const own = entities.get(name);
    spent.entityCharacters += own?.length ?? 0;
    if (spent.entityCharacters > SVG_LIMITS.entityCharacters) throw entityRefused('entities add too much');
    return own ?? decodeHTMLStrict(reference);
  });
}

import { selectAll } from 'css-select';
import { isTag, isText, type AnyNode, type Element } from 'domhandler';
import { parseDocument } from 'htmlparser2';
import postcss, { type Container, type Declaration } from 'postcss';
import { paintOf, withPlainColours } from '../mermaid/colours';
import type { SvgElement } from '../../../diagram/mermaid/svg/tree';

type Values = SvgElement['attributes'];

interface Ranked {
  rank: number;
  name: string;
  value: string;
}

const [INLINE, IMPORTANT] = [1e7, 1e8];
const PAINT = /^(fill|stroke|color|(stop|flood|lighting|background)-color)$/;
const FONT = /^((?:[\w-]+\s+){0,4}?)([\d.]+[a-z%]+)(?:\s*\/\s*\S+)?\s+(.+)$/s;
const MOST_VALUE_CHARACTERS = 2_000;

/**
 * An SVG with all its CSS written as attributes, and the sources of its fonts by family. resvg knows neither variables
 * nor most selectors, and HTML labels need their styles too.
 */
export function withStylesApplied(markup: string): { root: SvgElement; faces: [family: string, source: string][] } {
  const document = parseDocument(markup, { xmlMode: true });
  const select = (selector: string) => selectAll<AnyNode, Element>(selector, document, { xmlMode: true });
  const declared = new Map<Element, Ranked[]>();
  const faces: [string, string][] = [];

  function apply({ nodes = [] }: Container): void {
    for (const node of nodes) {
      if (node.type === 'rule') {
        for (const selector of node.selectors) {
          const ranked = rankedIn(node, specificityOf(selector));
          // A browser too skips a rule whose selector it does not know.
          for (const element of attempt(() => select(selector)) ?? [])
            declared.set(element, [...(declared.get(element) ?? []), ...ranked]);
        }
      } else if (node.type === 'atrule' && node.name === 'font-face') {
        const valueOf = (name: string) => declarationsIn(node).find(({ prop }) => prop === name)?.value ?? '';
        faces.push([valueOf('font-family'), valueOf('src')]);
      } else if (node.type === 'atrule' && /^(media|supports|layer)$/.test(node.name)) {
        if (!/\b(not|print|max-width|prefers-)/.test(node.params)) apply(node);
      }
    }
  }

  function convert(element: Element, inherited: Values): SvgElement {
    const { style = '', ...attributes }: Values = element.attribs;
    const inline = attempt(() => rankedIn(parseCss(style), INLINE)) ?? [];
    const ranked = [...(declared.get(element) ?? []), ...inline].sort((a, b) => a.rank - b.rank);
    const own = ranked.filter(({ name }) => name.startsWith('--'));
    const variables = own.length > 0 ? { ...inherited } : inherited;
    for (const { name, value } of own) variables[name] = resolved(value, variables);
    for (const [name, value = ''] of Object.entries(attributes)) {
      if (!PAINT.test(name)) continue;
      attributes[name] = undefined;
      set(attributes, name, resolved(value, variables));
    }
    for (const { name, value } of ranked)
      if (/^[a-z][a-z-]*$/.test(name)) set(attributes, name, resolved(value, variables));
    const children = element.children.flatMap((child): SvgElement['children'] =>
      isText(child) ? [child.data] : isTag(child) && child.name !== 'style' ? [convert(child, variables)] : [],
    );
    return { name: element.name, attributes, children };
  }

  for (const { children } of select('style')) {
    const sheet = attempt(() =>
      parseCss(
        children
          .filter(isText)
          .map(({ data }) => data)
          .join(''),
      ),
    );
    if (sheet) apply(sheet);
  }
  const root = document.children.find(isTag);
  if (!root) throw new Error('There is no SVG.');
  return { root: convert(root, {}), faces };
}

/** Without `map: false`, a comment could name a source map for postcss to read. */
const parseCss = (css: string) => postcss.parse(css, { map: false }) as Container;

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const declarationsIn = ({ nodes = [] }: Container) => nodes.filter((node): node is Declaration => node.type === 'decl');

const rankedIn = (block: Container, rank: number): Ranked[] =>
  declarationsIn(block).map(({ prop, value, important }) => ({
    name: prop.startsWith('--') ? prop : prop.toLowerCase(),
    value,
    rank: rank + (important ? IMPORTANT : 0),
  }));

function specificityOf(selector: string): number {
  const count = (pattern: RegExp) => selector.match(pattern)?.length ?? 0;
  return 1e4 * count(/#/g) + 100 * count(/[.[:]/g) + count(/(^|[\s>+~])[a-z]/gi);
}

/** From the inside out. Variables that repeat each other could grow without end, so the result is cut. */
function resolved(value: string, variables: Values): string {
  for (let round = 0; round < 5 && value.includes('var('); round++) {
    value = value
      .slice(0, MOST_VALUE_CHARACTERS)
      .replace(
        /var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)/g,
        (_, name: string, otherwise?: string) => variables[name] ?? otherwise?.trim() ?? '',
      )
      .slice(0, MOST_VALUE_CHARACTERS);
  }
  return value;
}

function set(attributes: Values, name: string, value: string): void {
  if (value === 'inherit' || value === '') return;
  if (name === 'font') {
    const [, manner = '', size, family] = FONT.exec(value) ?? [];
    if (size === undefined) return;
    const weight = /bold(er)?|\b\d00\b/.exec(manner)?.[0] ?? 'normal';
    const style = /italic|oblique/.test(manner) ? 'italic' : 'normal';
    Object.assign(attributes, { 'font-size': size, 'font-family': family, 'font-weight': weight, 'font-style': style });
  } else if (name === 'background') set(attributes, 'background-color', value);
  else if (PAINT.test(name)) {
    const reference = /^url\(\s*["']?(#[^"')]+)["']?\s*\)/.exec(value)?.[1];
    attributes[name] = reference ? `url(${reference})` : (paintOf(value) ?? attributes[name]);
  } else if (name === 'transform') attributes[name] = value.replace(/(?<=\d)(px|deg)\b/g, '');
  else attributes[name] = withPlainColours(value).replace(/url\(["'](#[^"']*)["']\)/g, 'url($1)');
}

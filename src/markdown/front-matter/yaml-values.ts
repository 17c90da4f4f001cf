import * as l10n from '@vscode/l10n';
import { parseDocument, visit } from 'yaml';
import { MAX_FRONT_MATTER_DEPTH } from '../limits';
import { withLiteralBackslashes } from './escapes';
import { Unreadable, type Value } from './keys';
import { written } from './set-field';
import { indentOf, isFiller, keyOf, splitEntries } from './yaml-entries';

/** What the key should hold. It decides whether `[React] Hooks` is a list, and `#react` a comment. */
export type Shape = 'text' | 'tags' | 'settings' | 'any';

export interface ValueContext {
  shape: Shape;
  /** It is words, in which a `#` can mean itself. */
  isProse: boolean;
  /** The whole front matter, for aliases. */
  document: string;
}

/** Reads a value as YAML where that is what the writer meant, and as typed where YAML would fail or drop words. */
export function readValue(head: string, below: readonly string[], reading: ValueContext, depth = 0): Value {
  if (depth > MAX_FRONT_MATTER_DEPTH) throw tooDeep();
  // A site generator reads these, so they are valid YAML.
  if (reading.shape === 'settings') return strictly([`key:${head}`, ...below].join('\n'), 'key') ?? unreadable();
  const first = withoutProperties(head.trim(), reading.document);
  if (/^[|>][+\-\d]{0,2}(\s+#.*)?$/.test(first)) {
    return strictly([`key: ${first}`, ...below].join('\n'), 'key') ?? unreadable();
  }
  const rest = below.filter((line) => !isFiller(line));
  const isComment = first === '' || /^#+(\s|$)/.test(first) || (first.startsWith('#') && rest.length > 0);
  if (isComment) return rest.length > 0 ? readNested(below, rest, reading, depth) : '';
  if (/^["']/.test(first)) return readQuoted([first, ...below].join('\n').trim());
  if (/^[[{]/.test(first)) {
    const collection = readFlow([first, ...rest].join('\n'), reading.shape);
    if (collection !== undefined) return collection;
  }
  if (/^\*[\w-]+$/.test(first) && reading.document.includes(`&${first.slice(1)}`)) {
    return strictly(`${reading.document}\n__alias: ${first}`, '__alias') ?? unreadable();
  }
  if (rest.some((line) => /^\s*-\s/.test(line) || keyOf(line.trim()))) unreadable();
  const hashtag = reading.shape === 'text' && /^[ \t]+#([^\s#]+)/m.exec(below.join('\n'))?.[1];
  if (hashtag) throw unclearHash(`#${hashtag}`);
  return [first, ...rest].map((line) => withoutComment(line.trim(), reading, depth)).join(' ');
}

/** Drops `!!str` and anchors that are used. Anything else, such as `!important` or `&nbsp`, is the writer's text. */
function withoutProperties(text: string, document: string): string {
  const match = /^(?:!!\w+|&([\w-]+))(?:\s+|$)/.exec(text);
  return match && (match[1] === undefined || document.includes(`*${match[1]}`)) ? text.slice(match[0].length) : text;
}

function readNested(lines: readonly string[], filled: readonly string[], reading: ValueContext, depth: number): Value {
  const [first = '', ...others] = filled;
  if (first.trimStart().startsWith('-')) {
    const items: { head: string; below: string[] }[] = [];
    for (const line of filled) {
      const item = items.at(-1);
      const dash = /^\s*-/.exec(line);
      if (dash && !(item && isFiller(item.head) && indentOf(line) > indentOf(first))) {
        items.push({ head: line.slice(dash[0].length), below: [] });
      } else {
        item?.below.push(line);
      }
    }
    return items.map(({ head, below }) => {
      const opensBlock =
        /^\s+-\s/.test(head) || (reading.shape !== 'text' && /^\s*(name|id|path|image):\s/i.test(head));
      return opensBlock
        ? readValue('', [head.trim(), ...below.map((line) => line.trim())], reading, depth + 1)
        : readValue(head, below, reading, depth + 1);
    });
  }
  if (reading.shape === 'text' || !keyOf(first.trim())) return readValue(first, others, reading, depth + 1);
  const { entries, strays } = splitEntries(lines);
  if (strays.length > 0) unreadable();
  const wanted = entries.filter(({ key }) => ['name', 'path', 'image', 'src', 'url'].includes(key));
  return new Map(wanted.map(({ key, head, below }) => [key, readValue(head, below, reading, depth + 1)]));
}

const withLiteralStrings = (text: string) =>
  text.replace(/'(?:[^']|'')*'|"(?:[^"\\]|\\[^])*"/g, (one) =>
    one.startsWith('"') ? withLiteralBackslashes(one) : one,
  );

function readQuoted(text: string): Value {
  const valid = strictly(withLiteralStrings(text));
  if (typeof valid === 'string') return valid;
  const quote = text.charAt(0);
  const line = text
    .split('\n')
    .filter((part) => !isFiller(part))
    .map((part) => part.trim())
    .join(' ')
    .replace(/(?<=["'])\s+#\s.*$/, '');
  const second = line.indexOf(quote, 1);
  if (second < 0) throw new Unreadable(l10n.t('Its quotation mark is never closed.'));
  // `"Clean Code" review` and `"A" or "B"` begin with a quotation. `'It's "new"'` is wrapped in marks.
  const quotesPair = line.split(quote).length % 2 === 1;
  const beginsWithQuotation = second < line.length - 1 && quotesPair && /[^\s\\([]/.test(line.charAt(second - 1));
  if (!line.endsWith(quote) || beginsWithQuotation) return line;
  return line.slice(1, -1).replace(/\\(["[\]])/g, '$1');
}

/** Returns nothing when the brackets are part of a text, as in `[React] Hooks`. */
function readFlow(text: string, shape: Shape): Value | undefined {
  if (shape === 'text') return undefined;
  const valid = strictly(withLiteralStrings(text));
  if (valid !== undefined && !(shape === 'tags' && holdsMap(valid))) return valid;
  const line = text.replace(/\s#\s.*/g, '').trim();
  if (!/[\]}]/.test(line)) throw new Unreadable(l10n.t('Its bracket is never closed.'));
  if (!line.startsWith('[') || !line.endsWith(']')) return shape === 'tags' ? unreadable() : undefined;
  return line.replace(/[[\]]/g, '').split(',');
}

const holdsMap = (value: Value): boolean => value instanceof Map || (Array.isArray(value) && value.some(holdsMap));

function withoutComment(line: string, { shape, isProse }: ValueContext, depth: number): string {
  // Two spaces or a tab set a comment apart. `#12` is a number.
  const words = isProse
    ? line.replace(/(?<!\s)(?:\s{2,}|\t)#(?!\d).*/, '')
    : line.replace(/\s#+(\s.*)?$/, '').trimEnd();
  const hash = words.search(/\s#(?!\d)/);
  if (hash < 0 || words.startsWith('#')) return words;
  if (shape === 'tags') return depth > 0 ? words.slice(0, hash) : words;
  throw unclearHash(words.slice(hash + 1), {
    typed: words,
    instead: [
      { title: l10n.t('Keep it as text, in quotes'), text: written(words) },
      { title: l10n.t('Make it a comment'), text: `${words.slice(0, hash)}  # ${words.slice(hash + 2).trim()}` },
    ],
  });
}

const unclearHash = (rest: string, choices?: Unreadable['choices']) =>
  new Unreadable(
    l10n.t(
      '"{0}" could be text or a comment. For text, put the value in quotes. For a comment, put two spaces before the # and one after it.',
      rest.slice(0, 40),
    ),
    choices,
  );

/** A tool's own file of settings, in YAML or JSON. Nothing, if it is invalid. */
export function readSettings(text: string): Value | undefined {
  try {
    return strictly(text);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return undefined;
  }
}

/** Real YAML with every scalar kept as text; nothing when it is invalid. */
function strictly(text: string, key?: string): Value | undefined {
  let depth = 0;
  for (const [bracket] of text.matchAll(/[[\]{}]/g)) {
    depth = Math.max(0, depth + ('[{'.includes(bracket) ? 1 : -1));
    if (depth > MAX_FRONT_MATTER_DEPTH) throw tooDeep();
  }
  const document = parseDocument(text, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false });
  if (document.errors.length + document.warnings.length > 0) return undefined;
  visit(document, {
    Scalar(role, node) {
      if (role === 'key') node.value = String(node.value).toLowerCase();
    },
  });
  try {
    // Aliases can form a cycle or a bomb; copying refuses the first, and `maxAliasCount` the second.
    const value = copied(document.toJS({ mapAsMap: true, maxAliasCount: 100 }), 0);
    return key !== undefined && value instanceof Map ? value.get(key) : value;
  } catch {
    return undefined;
  }
}

function copied(value: unknown, depth: number): Value {
  if (depth > MAX_FRONT_MATTER_DEPTH) throw tooDeep();
  if (Array.isArray(value)) return value.map((item) => copied(item, depth + 1));
  if (value instanceof Map) return new Map(Array.from(value, ([key, item]) => [String(key), copied(item, depth + 1)]));
  return typeof value === 'string' ? value : '';
}

const tooDeep = () => new Unreadable(l10n.t('It is nested more than {0} levels deep.', MAX_FRONT_MATTER_DEPTH));

function unreadable(): never {
  throw new Unreadable(l10n.t('It has no single plain reading. Check its indentation, or put the value in quotes.'));
}

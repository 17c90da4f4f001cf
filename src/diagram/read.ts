import * as l10n from '@vscode/l10n';
import { isAlias, isMap, isNode, isScalar, LineCounter, parseDocument, visit, type Document, type Scalar } from 'yaml';
import { COLOUR_FIELDS, DiagramFile, type Diagram } from './description';
import type { Part } from './findings';
import { MAX_SOURCE_CHARACTERS } from './limits';
import { habitIn, issueMessage, syntaxMessage } from './read-errors';

/** Lines count from 1, within the diagram's own text. */
export interface Remark {
  line: number;
  message: string;
}

export type Reading = { diagram: Diagram; lineOf: (part: Part) => number } | { faults: Remark[] };

const NUMBERS = new Set(['x', 'y', 'w', 'h', 'points', 'label_at']);
const REQUIRED_WORDS = new Set(['title', 'name']);
const WORDS = new Set([...REQUIRED_WORDS, 'subtitle', 'sub', 'label', 'tag', 'alt']);
const MOST_FAULTS = 10;
/** A description nests five deep. */
const DEEPEST = 40;

/** Reads a description in YAML or JSON. Text stays as typed: `8.0`, `404` and `no` are words, not numbers. */
export function readDiagram(typed: string): Reading {
  const refusal = (message: string) => ({ faults: [{ line: 1, message }] });
  if (typed.length > MAX_SOURCE_CHARACTERS)
    return refusal(l10n.t('A diagram can have {0} characters at most.', MAX_SOURCE_CHARACTERS));
  if (typed.includes('\0')) return refusal(l10n.t('There is a NUL character. Is the file UTF-16?'));
  const text = typed
    .replace(/^\uFEFF/, '')
    .replaceAll('\u00a0', ' ')
    .replace(/\r\n?/g, '\n');
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0) => lineCounter.linePos(offset).line;
  const document = parseDocument(text, { schema: 'failsafe', lineCounter, prettyErrors: false, logLevel: 'silent' });
  const [error] = document.errors;
  const habit = habitIn(text);
  const blame = (faults: Remark[]) => ({
    faults: habit ? [{ line: lineAt(habit.offset), message: habit.message }] : faults,
  });
  if (error?.code === 'RESOURCE_EXHAUSTION') return refusal(l10n.t('It is nested too deeply.'));
  if (error) return blame([{ line: lineAt(error.pos[0]), message: syntaxMessage(error, text) }]);
  if (!document.contents) return refusal(l10n.t('The diagram is empty. It needs a title and nodes.'));

  const faults: Remark[] = [];
  let data: unknown;
  try {
    typeValues(document, text, (scalar, message) => faults.push({ line: lineAt(scalar.range?.[0]), message }));
    data = document.toJS({ maxAliasCount: 200 });
  } catch (failure) {
    return refusal(l10n.t('This is not valid YAML or JSON: {0}', failure instanceof Error ? failure.message : ''));
  }
  const lineOfPath = (path: readonly PropertyKey[]): number => {
    const node = document.getIn(path, true);
    return isNode(node) || path.length === 0
      ? lineAt(isNode(node) ? node.range?.[0] : 0)
      : lineOfPath(path.slice(0, -1));
  };
  const parsed = DiagramFile.safeParse(data, { reportInput: true });
  for (const issue of parsed.error?.issues.slice(0, MOST_FAULTS) ?? []) {
    const path = issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
    faults.push({ line: lineOfPath(path), message: issueMessage(issue) });
  }
  if (!parsed.success || faults.length > 0) return blame(faults.slice(0, MOST_FAULTS));
  const lists = { node: 'nodes', edge: 'edges', label: 'edges', group: 'groups' };
  return { diagram: parsed.data, lineOf: ({ type, index }) => lineOfPath([lists[type], index]) };
}

/** Gives each value the type that its key asks for, and catches the words that YAML would drop as its own syntax. */
function typeValues(document: Document, text: string, complain: (scalar: Scalar, message: string) => void): void {
  const aliased = new Set<string>();
  visit(document, {
    Node: (_, node, path) => {
      if (path.length > DEEPEST) throw new RangeError(l10n.t('It is nested too deeply.'));
      if (isAlias(node)) aliased.add(node.source);
    },
  });
  visit(document, {
    Pair(_, { key, value }, path) {
      if (!isScalar(key)) return undefined;
      const name = String(key.value);
      const parent = path.at(-1);
      if (!isNode(value)) {
        if (!isMap(parent) || !parent.flow) return undefined;
        const message = l10n.t(
          'The comma before "{0}" ends a field. Put text that has a comma in quotation marks.',
          name.slice(0, 40),
        );
        complain(key, message);
        return visit.REMOVE;
      }
      if (NUMBERS.has(name)) visit(value, { Scalar: (_key, scalar) => void (scalar.value = asNumber(scalar.value)) });
      if (!isScalar(value) || value.type !== 'PLAIN') return undefined;
      const end = value.range?.[1] ?? 0;
      const [, gap = '', comment = ''] = /^([ \t]*)(#.*)/.exec(text.slice(end, end + 200)) ?? [];
      const dropped = WORDS.has(name) && droppedWords(value, gap, comment, aliased);
      if (dropped) complain(value, dropped);
      else if (COLOUR_FIELDS.has(name) && value.value === '' && /^#\w/.test(comment))
        value.value = comment.split(/\s/)[0];
      else if (value.value === 'null' && !REQUIRED_WORDS.has(name)) value.value = null;
      else if (name === 'legend' && /^(true|false|yes|no|on|off)$/i.test(String(value.value))) {
        value.value = /^(true|yes|on)$/i.test(String(value.value));
      }
      return undefined;
    },
  });
}

/** As in `Issue #12`, `URL의 # 기호`, `# of requests`, `!important` and `&mut self`. */
function droppedWords({ value, tag, anchor }: Scalar, gap: string, comment: string, aliased: ReadonlySet<string>) {
  if (comment && (gap === ' ' || value === '' || /^#\d/.test(comment))) {
    return l10n.t(
      'YAML takes "{0}" for a comment. Put the whole text in quotation marks, or two spaces before a real comment.',
      comment.slice(0, 40),
    );
  }
  const sign = tag === undefined ? anchor !== undefined && !aliased.has(anchor) && '&' : '!';
  return sign && l10n.t('YAML drops a first word that starts with "{0}". Put the whole text in quotation marks.', sign);
}

const asNumber = (value: unknown) =>
  typeof value === 'string' && value.trim() !== '' && Number.isFinite(Number(value)) ? Number(value) : value;

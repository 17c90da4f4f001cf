import type { Operation } from './operations';
import { isRequired, nameOf, written, type Input, type Schema } from './schema';
import { parseDocument, printDocument, type Selection } from './selections';

/** Nothing that keeps a post safe depends on these, so any request goes on without them. */
const NEVER_NEEDED = [
  ...['is_trusted', 'views', 'likes', 'comments_count', 'short_description', 'updated_at', 'posts_count'],
  ...['followers_count', 'followings_count'],
];

/** A post can be shown without these. It cannot be saved, pulled or backed up, since an edit erases what it leaves out. */
const NEEDED_TO_SAVE = ['tags', 'thumbnail', 'meta', 'series', 'is_markdown'];

const SCALARS = new Map([
  ...['is_private', 'is_temp', 'is_markdown'].map((name) => [name, 'Boolean'] as const),
  ...['title', 'body', 'url_slug', 'tags', 'username'].map((name) => [name, 'String'] as const),
]);

/** What is known of Velog: its schema, or where it hides that, the names of the fields that have been found to be gone. */
export type Known = Schema | readonly string[];

/** How an operation stands against what Velog has now. */
export interface Fit<Data> {
  /** It cannot be sent while there are any. */
  faults: string[];
  /** The fields that are gone, and that `operation` does without. */
  dropped: string[];
  operation: Operation<Data>;
}

const canLack = ({ onlyShows }: Operation<unknown>, field: string) =>
  NEVER_NEEDED.includes(field) || (onlyShows === true && NEEDED_TO_SAVE.includes(field));

function inputFaults(owner: string, known: readonly Input[], given: readonly string[]): string[] {
  const gone = given.filter((name) => !known.some((input) => input.name === name));
  const added = known.filter((input) => isRequired(input) && !given.includes(input.name));
  return [...gone.map((name) => `-${owner}.${name}`), ...added.map(({ name }) => `+${owner}.${name}`)];
}

const keysIn = (text: string): string[] => text.match(/(?<![$\w])\w+(?=:)/g) ?? [];

function argumentFaults(schema: Schema, owner: string, known: readonly Input[], args: string, head: string): string[] {
  const inline = Array.from(args.matchAll(/(\w+): (?:\{([^}]*)\}|\$(\w+))/g)).flatMap(([, name, fields, variable]) => {
    const input = known.find((each) => each.name === name);
    const type = input ? nameOf(input.type) : '';
    if (fields !== undefined)
      return input ? inputFaults(type, schema.get(type)?.inputFields ?? [], keysIn(fields)) : [];
    const declared = new RegExp(String.raw`\$${variable ?? ''}: \[?(\w+)`).exec(head)?.[1];
    return input && declared !== type ? `~${owner}.${input.name}` : [];
  });
  return [...inputFaults(owner, known, keysIn(args.replace(/\{[^}]*\}/g, ''))), ...inline];
}

/**
 * Compares an operation with Velog's schema. A fault is a name after `-` if it is gone, `+` if it is new and must be
 * given, or `~` if it has another type.
 */
export function fitOf<Data>(asked: Operation<Data>, known: Known): Fit<Data> {
  const [schema, gone] = 'get' in known ? [known, []] : [undefined, known];
  const { head, selections } = parseDocument(asked.document);
  const [faults, dropped, gaps] = [new Set<string>(), new Set<string>(), [] as string[][]];
  const kept = (parent: string, wanted: readonly Selection[], path: string[]): Selection[] =>
    wanted.flatMap((selection): Selection | [] => {
      const { key, name, args, children } = selection;
      const field = schema?.get(parent)?.fields?.find((each) => each.name === name);
      const type = field && nameOf(field.type);
      const isRetyped =
        type !== undefined &&
        (Boolean(schema?.get(type)?.fields) !== children.length > 0 ||
          (children.length === 0 && (SCALARS.get(name) ?? type) !== type));
      const isUnusable = schema ? !field || isRetyped : gone.includes(name);
      if (isUnusable && path.length > 0 && canLack(asked, name)) {
        dropped.add(parent ? `${parent}.${name}` : name);
        gaps.push([...path, key]);
        return [];
      }
      if (schema && isUnusable) {
        if (name !== '__typename') faults.add(`${field ? '~' : '-'}${parent}.${name}`);
        return selection;
      }
      for (const fault of schema && field ? argumentFaults(schema, `${parent}.${name}`, field.args, args, head) : [])
        faults.add(fault);
      const inside = kept(field ? nameOf(field.type) : '', children, [...path, key]);
      const nothing = { key: '__typename', name: '__typename', args: '', directive: '', children: [] };
      return { ...selection, children: children.length > 0 && inside.length === 0 ? [nothing] : inside };
    });
  const left = kept(schema ? (head.startsWith('query') ? 'Query' : 'Mutation') : '', selections, []);
  for (const fault of schema ? sentFaults(asked, schema).blocking : []) faults.add(fault);
  const operation = gaps.length > 0 ? { ...asked, document: printDocument(head, left), gaps } : asked;
  return { faults: [...faults], dropped: [...dropped], operation };
}

/** The names of the fields that an operation asks for and could do without. */
export const optionalFieldsOf = (operation: Operation<unknown>) =>
  fitOf(operation, [...NEVER_NEEDED, ...NEEDED_TO_SAVE]).dropped;

/** Compares what a mutation sends with its input. A new field that is not required is `unsent`: an edit may erase it. */
export function sentFaults({ document, sends }: Operation<unknown>, schema: Schema) {
  const type = /\$input: (\w+)/.exec(document)?.[1] ?? '';
  const known = sends && schema.get(type)?.inputFields;
  if (!sends || !known) return { blocking: [], unsent: [] };
  const bare = (text = '') => text.replaceAll('!', '');
  const isSent = (name: string) => sends[name] !== undefined && sends[name] !== null;
  const retyped = known.filter(({ name, type }) => {
    const mayBeNull = !sends[name]?.endsWith('!');
    return isSent(name) && (bare(sends[name] ?? '') !== bare(written(type)) || (mayBeNull && type.kind === 'NON_NULL'));
  });
  return {
    blocking: [
      ...inputFaults(type, known, Object.keys(sends).filter(isSent)),
      ...retyped.map(({ name }) => `~${type}.${name}`),
    ],
    unsent: known.filter((input) => !(input.name in sends) && !isRequired(input)).map(({ name }) => `+${type}.${name}`),
  };
}

/** Gives each field that was not asked for the value of one that is empty. */
export function fillGaps(data: unknown, gaps: readonly (readonly string[])[] = []): void {
  const fill = (value: unknown, [key = '', ...rest]: readonly string[]): void => {
    if (Array.isArray(value)) for (const item of value) fill(item, [key, ...rest]);
    else if (typeof value === 'object' && value !== null) {
      const fields = value as Record<string, unknown>;
      if (rest.length > 0) fill(fields[key], rest);
      else fields[key] = key === 'tags' ? [] : null;
    }
  };
  for (const gap of gaps) fill(data, gap);
}

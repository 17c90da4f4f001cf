import { maskKnownSecrets } from '../velog/token';

/** Chat moves a longer result to a file, and shows the model only its start. */
const MAX_CHARACTERS = 7_900;
const MAX_BYTES = 15_800;

/** `share` is the part of a result that the value may take. */
export function fits(value: unknown, share = 1): boolean {
  const text = JSON.stringify(value);
  return text.length <= MAX_CHARACTERS * share && Buffer.byteLength(text) <= MAX_BYTES * share;
}

/** The largest count up to `most` whose result fits. It is never less than one, so that paging always moves on. */
function countThatFits(most: number, resultOf: (count: number) => unknown): number {
  let [low, high] = [Math.min(1, most), Math.min(most, MAX_CHARACTERS)];
  // The last page has no pointer to a next one, and so can fit where one item fewer would not.
  if (fits(resultOf(high))) return high;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(resultOf(middle))) low = middle;
    else high = middle - 1;
  }
  return low;
}

export const mostThatFits = <Result>(most: number, resultOf: (count: number) => Result) =>
  resultOf(countThatFits(most, resultOf));

/** The same stretch of each list, as long as fits. */
export function listsPage(head: object, lists: Record<string, readonly unknown[]>, offset: number) {
  const left = Math.max(0, ...Object.values(lists).map(({ length }) => length - offset));
  return mostThatFits(left, (count) => ({
    ...head,
    ...Object.fromEntries(Object.entries(lists).map(([name, items]) => [name, items.slice(offset, offset + count)])),
    next_offset: count < left ? offset + count : undefined,
  }));
}

const isInsideCharacter = (text: string, index: number) => (text.codePointAt(index - 1) ?? 0) > 0xffff;

/** As much of a text as fits, to the end of a line. Only a line that is longer than a page is cut. */
export function textPage(facts: Record<string, unknown>, key: string, whole: string, offset: number) {
  // Half a token would no longer be known for one.
  const text = maskKnownSecrets(whole);
  const head = shortened(facts, 0.6);
  const upTo = (end: number): { next_offset?: number } => ({
    ...head,
    ...(offset === 0 && end >= text.length
      ? {}
      : { offset, total_characters: text.length, next_offset: end < text.length ? end : undefined }),
    [key]: text.slice(offset, end),
  });
  const end = offset + countThatFits(Math.max(0, text.length - offset), (count) => upTo(offset + count));
  if (end >= text.length) return upTo(end);
  const lineEnd = text.lastIndexOf('\n', end - 1) + 1;
  return upTo(lineEnd > offset ? lineEnd : end - Number(isInsideCharacter(text, end)));
}

export const clipped = (text: string, length: number) =>
  text.length <= length ? text : `${text.slice(0, length - Number(isInsideCharacter(text, length)))}…`;

/** Each text and list in a value, cut to a length. */
function cut(value: unknown, length: number): unknown {
  if (typeof value === 'string') return clipped(value, length);
  if (Array.isArray(value)) return value.slice(0, Math.ceil(length / 20)).map((item) => cut(item, length));
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).slice(0, Math.max(12, length / 20));
  return Object.fromEntries(entries.map(([key, item]) => [clipped(key, length), cut(item, length)]));
}

/**
 * For what no paging covers, such as a description as long as a post. The largest fields are cut until the result
 * fits, and `shortened` names them.
 */
export function shortened(whole: Record<string, unknown>, share = 1): Record<string, unknown> {
  const result = { ...whole };
  const lengths = new Map<string, number>();
  const sizeOf = (key: string) => (lengths.get(key) === 1 ? 0 : JSON.stringify([result[key]]).length);
  while (!fits(result, share)) {
    const key = Object.keys(whole).reduce((one, other) => (sizeOf(other) > sizeOf(one) ? other : one));
    const length = Math.ceil(0.7 * Math.min(lengths.get(key) ?? MAX_CHARACTERS, MAX_CHARACTERS));
    lengths.set(key, length > 4 ? length : 1);
    result[key] = cut(whole[key], length);
    result.shortened = [...lengths.keys()];
  }
  return result;
}

import { plainTextOf } from '../hidden/hidden-text';
import type { KeptTexts } from '../hidden/kept';
import type { Flaw } from '../text';
import type { Fields, Located } from './fields';

/** The fields without their comments, and the lines that had one. */
export function withoutFieldComments(typed: Fields, kept: KeptTexts) {
  const [lines, flaws]: [number[], Flaw[]] = [[], []];
  const plain = (value: string, line: number) => {
    const { text, doubts } = plainTextOf(value, kept);
    flaws.push(...doubts.map(({ message }) => ({ line, message })));
    if (text !== value.replaceAll('\\%%', '%%')) lines.push(line);
    return text;
  };
  const text = (field: Located<string> | undefined) => field && { ...field, value: plain(field.value, field.line) };
  const { title, description, slug, series, thumbnail, tags } = typed;
  const fields: Fields = {
    ...typed,
    ...{ title: text(title), description: text(description), slug: text(slug), series: text(series) },
    thumbnail: thumbnail && /\s(%%|<!--)/.test(thumbnail.value) ? text(thumbnail) : thumbnail,
    // A comment can hold a comma, and so lie across what were read as several tags.
    tags: tags && {
      ...tags,
      value: [...new Set(plain(tags.value.join(','), tags.line).split(/\s*,\s*#*/))].filter(Boolean),
    },
  };
  return { fields, lines, flaws };
}

import stringWidth from 'fast-string-width';
import type { Text } from './terminal';

const textOf = (cell: Text) => (typeof cell === 'string' ? cell : cell.text);

/** Lines whose columns line up, Korean's wide letters included. A column of numbers is set to the right. */
export function table(rows: readonly (readonly Text[])[], numberColumns: readonly number[] = []): Text[][] {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, stringWidth(textOf(cell)))));
  return rows.map((row) =>
    row.flatMap((cell, column) => {
      const padding = ' '.repeat((widths[column] ?? 0) - stringWidth(textOf(cell)));
      const isLast = row.slice(column + 1).every((later) => textOf(later) === '');
      const [before, after] = numberColumns.includes(column) ? [padding, ''] : ['', padding];
      return isLast ? [before, cell] : [before, cell, after, '  '];
    }),
  );
}

export function cutToWidth(text: string, width: number): string {
  const characters = Array.from(text).slice(0, width + 1);
  if (stringWidth(characters.join('')) <= width) return characters.join('');
  while (characters.length > 0 && stringWidth(characters.join('')) >= width) characters.pop();
  return `${characters.join('')}…`;
}

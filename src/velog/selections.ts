/** A field that a document asks for. */
export interface Selection {
  /** Its key in the reply. */
  key: string;
  name: string;
  /** As typed, with their brackets. */
  args: string;
  directive: string;
  children: Selection[];
}

/** Reads this product's own documents, which have no fragments, and no brackets inside arguments. */
export function parseDocument(document: string): { head: string; selections: Selection[] } {
  const head = /^\w+ \w+(?:\([^)]*\))?/.exec(document)?.[0] ?? '';
  const levels: Selection[][] = [[]];
  const tokens = document.slice(head.length).matchAll(/(?:(\w+): )?(\w+)(\([^)]*\))?( @\w+\([^)]*\))?|[{}]/g);
  for (const [token, alias, name = '', args = '', directive = ''] of tokens) {
    const level = levels.at(-1) ?? [];
    if (token === '}') levels.pop();
    else if (token === '{') levels.push(level.at(-1)?.children ?? level);
    else level.push({ key: alias ?? name, name, args, directive, children: [] });
  }
  return { head, selections: levels[0] ?? [] };
}

export const printSelections = (selections: readonly Selection[]): string =>
  `{ ${selections
    .map(({ key, name, args, directive, children }) => {
      const field = `${key === name ? '' : `${key}: `}${name}${args}${directive}`;
      return children.length > 0 ? `${field} ${printSelections(children)}` : field;
    })
    .join(' ')} }`;

/** GraphQL refuses a document that declares a variable and does not use it. */
export function printDocument(head: string, selections: readonly Selection[]): string {
  const body = printSelections(selections);
  const [, name = '', declared = ''] = /^([^(]*)(?:\((.*)\))?/.exec(head) ?? [];
  const used = declared
    .split(/,\s*/)
    .filter((variable) => body.match(/\$\w+/g)?.some((use) => variable.startsWith(`${use}:`)));
  return `${name}${used.length > 0 ? `(${used.join(', ')})` : ''} ${body}`;
}

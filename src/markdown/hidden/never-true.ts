const CONDITION = /\{%-?\s{0,9}(if|endif|else|elsif|unless|endunless|case|endcase|for|endfor)\b[^%\n]{0,200}%\}/gi;

/** Where the text that a Liquid `{% if false %}` at `from` hides ends: after its `endif`, or before its `else`. */
export function endOfNeverTrue(body: string, from: number): number | undefined {
  CONDITION.lastIndex = from;
  for (let depth = 0, tag; (tag = CONDITION.exec(body));) {
    const name = tag[1]?.toLowerCase() ?? '';
    if (name.startsWith('els')) {
      if (depth === 1) return tag.index;
    } else if ((depth += name.startsWith('end') ? -1 : 1) === 0) return CONDITION.lastIndex;
  }
  return undefined;
}

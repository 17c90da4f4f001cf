const MOST_CHARACTERS = 20_000_000;

/** A keystroke changes one paragraph or block at most, so the others are not worked out again. */
export function remembering(work: (kind: string, text: string) => string): typeof work {
  const known = new Map<string, string>();
  let size = 0;
  return (kind, text) => {
    const key = `${kind}\n${text}`;
    const earlier = known.get(key);
    if (earlier !== undefined) return earlier;
    const result = work(kind, text);
    size += key.length + result.length;
    if (size > MOST_CHARACTERS) {
      known.clear();
      size = 0;
    }
    known.set(key, result);
    return result;
  };
}

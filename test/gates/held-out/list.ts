import { readFileSync } from 'node:fs';

/** The entries of list.md: the words of each defect, by its id. */
export function readList(): Map<string, string> {
  const rows = readFileSync('test/gates/held-out/list.md', 'utf8').matchAll(/^\| ([A-Z]\d+) +\| (.+?) +\| /gm);
  return new Map(Array.from(rows, ([, id, name]) => [id, name]));
}

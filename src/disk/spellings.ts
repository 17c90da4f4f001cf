import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { groupBy } from '../group-by';
import { exists } from './files';

const composed = (name: string) => name.normalize('NFC');
export const folded = (name: string) => composed(name).toLowerCase();

/** Finds files as Windows and macOS do, on any system. It keeps each folder's listing for the length of one job. */
export class Spellings {
  readonly #listings = new Map<string, Promise<Map<string, string[]>>>();

  at(absolute: string): Promise<string[]> {
    const { root } = path.parse(absolute);
    return this.find(root, absolute.slice(root.length).replaceAll(path.sep, '/'));
  }

  /** Takes each name as typed, else in its other Unicode form, else in another letter case. */
  async find(base: string, relative: string): Promise<string[]> {
    const direct = path.join(base, relative);
    if (await exists(direct)) return [direct];
    let matches = [base];
    for (const name of path.posix.normalize(`./${relative}`).split('/')) {
      const found = matches.map(async (folder) => {
        const names = /^\.{0,2}$/.test(name) ? [name] : closest(name, (await this.#list(folder)).get(folded(name)));
        return names.map((match) => path.join(folder, match));
      });
      matches = (await Promise.all(found)).flat();
    }
    return matches;
  }

  #list(folder: string): Promise<Map<string, string[]>> {
    const listing =
      this.#listings.get(folder) ??
      readdir(folder).then(
        (names) => groupBy(names, folded),
        () => new Map<string, string[]>(),
      );
    this.#listings.set(folder, listing);
    return listing;
  }
}

function closest(name: string, candidates: readonly string[] = []): string[] {
  if (candidates.includes(name)) return [name];
  const sameCase = candidates.filter((candidate) => composed(candidate) === composed(name));
  return sameCase.length > 0 ? sameCase : [...candidates];
}

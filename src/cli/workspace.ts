import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { foldersUp, isInside } from '../disk/paths';

/** What stands at the top of a repository, a vault or a site. */
const TOPS = ['.git', '.obsidian', '_config.yml', 'hugo.toml', 'hugo.yaml'];

const real = (folder: string) => (existsSync(folder) ? realpathSync.native(folder) : folder);

/** A home folder, one above it, a root or Windows' own: where a program is started by accident. */
export function isTooWide(folder: string): boolean {
  const [place, { SystemRoot }] = [real(folder), process.env];
  return (
    path.dirname(place) === place || isInside(place, real(homedir())) || (!!SystemRoot && isInside(SystemRoot, place))
  );
}

/** The folder that a person would open in an editor to work on this one. Images and other posts are looked for in it. */
export function workspaceAround(folder: string): string {
  const above = foldersUp(folder).filter((each) => !isTooWide(each));
  const having = (names: string[]) => above.find((each) => names.some((name) => existsSync(path.join(each, name))));
  const others = [having(['.velog']), process.cwd()];
  return having(TOPS) ?? above.findLast((each) => others.includes(each)) ?? folder;
}

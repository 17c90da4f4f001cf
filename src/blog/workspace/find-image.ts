import path from 'node:path';
import { foldersUp, isInside } from '../../disk/paths';
import { folded, Spellings } from '../../disk/spellings';
import type { Fields } from '../../markdown/front-matter/fields';
import { isDrawingName } from '../../markdown/images/reference';
import type { LocalImage } from '../../markdown/post';
import { NO_SITE, uses } from '../../markdown/site';
import type { Scope } from './confine';
import { groupByName, type Workspace } from './workspace';

/** Where a post's file is. */
export interface Place {
  /** The title of last resort; empty for a document that has no file yet. */
  fileName: string;
  /** Where relative paths start. */
  folder: string | undefined;
  workspace: Workspace;
  unsaved: Scope['unsaved'];
}

/** Finds the files that one post's images name, with the same result on Windows, macOS and Linux. */
export class ImageFinder {
  readonly #spellings = new Spellings();
  /** The post's folder and those above it in the workspace, outermost first. A site's root is one of them. */
  readonly #roots: string[];
  #byName: Promise<Map<string, string[]>> | undefined;
  #former: Promise<string[]> | undefined;

  constructor(
    private readonly place: Place,
    private readonly fields: Pick<Fields, 'mediaFolder' | 'imageRoot'>,
    /** The files that the post showed at its last sync. */
    private readonly formerFiles: () => Promise<string[]>,
    private readonly site = NO_SITE,
  ) {
    const { folder, workspace } = place;
    this.#roots = folder === undefined ? [] : foldersUp(folder, workspace.folderOf(folder)).reverse();
  }

  /** Resolves with no file when it is missing, and with several when the name could mean any of them. */
  async find(spellings: readonly string[], role: LocalImage['role']): Promise<string[]> {
    // Windows signs in to whichever server a path such as \\host\share names.
    const local = spellings.filter((spelling) => !spelling.startsWith('//')).flatMap(withExports);
    const isVault = uses(this.site, 'obsidian');
    const isLoose = role !== 'body' || isVault;
    for (const spelling of local) {
      for (const [base, relative] of this.#places(spelling, isLoose)) {
        const found = await this.#spellings.find(base, relative);
        if (found.length > 0) return found;
      }
    }
    for (const spelling of role === 'embed' || isVault ? local : []) {
      const found = await this.#named(spelling);
      if (found.length > 0) return found;
    }
    return this.#leftBehind(local);
  }

  /** A post that was moved without its pictures still has them. */
  async #leftBehind(spellings: readonly string[]): Promise<string[]> {
    const former = await (this.#former ??= this.formerFiles());
    const endings = spellings.map((spelling) => endingOf(path.posix.normalize(spelling).replace(/^(\.\.\/)+/, '')));
    const found: string[] = [];
    for (const file of former.filter((candidate) => endings.some((ending) => folded(candidate).endsWith(ending)))) {
      found.push(...(await this.#spellings.at(file)));
    }
    return [...new Set(found)];
  }

  *#places(spelling: string, isLoose: boolean): Generator<[base: string, relative: string]> {
    const fromSiteRoot = (relative: string) =>
      this.#roots.flatMap((root) => ['', 'static/', 'public/'].map((at): [string, string] => [root, at + relative]));
    const [{ folder, fileName }, mediaFolder] = [this.place, this.fields.mediaFolder?.value];
    if (mediaFolder) yield* fromSiteRoot(`${mediaFolder}/${spelling}`);
    // Typora's root is a path from the post. One from another machine's disk leads nowhere.
    const typora = this.fields.imageRoot?.value.replaceAll('\\', '/').replace('${filename}', path.parse(fileName).name);
    if (typora && folder !== undefined && !typora.startsWith('//')) yield [path.resolve(folder, typora), spelling];
    if (spelling.startsWith('/')) yield* fromSiteRoot(spelling);
    if (path.isAbsolute(spelling)) {
      const { root } = path.parse(path.resolve(spelling));
      yield [root, path.resolve(spelling).slice(root.length).replaceAll(path.sep, '/')];
      return;
    }
    if (folder !== undefined) yield [folder, spelling];
    // Hexo keeps a post's images in a folder of the post's name.
    if (folder !== undefined) yield [path.join(folder, path.parse(fileName).name), spelling];
    if (spelling.startsWith('@site/')) yield* fromSiteRoot(spelling.slice('@site/'.length));
    // Astro's and Vite's names for the source folder.
    if (/^[@~]\//.test(spelling)) yield* fromSiteRoot(`src${spelling.slice(1)}`);
    if (isLoose) yield* fromSiteRoot(spelling);
  }

  /** Obsidian's rule: the name, or the end of the path, anywhere in the vault. */
  async #named(spelling: string): Promise<string[]> {
    this.#byName ??= this.place.workspace.files().then(groupByName);
    const ending = endingOf(spelling);
    const sameName = (await this.#byName).get(folded(path.posix.basename(spelling))) ?? [];
    const matches = sameName.filter((file) => folded(file).endsWith(ending));
    const nearest = this.#roots.findLast((root) => matches.some((file) => isInside(root, file)));
    return nearest === undefined ? matches : matches.filter((file) => isInside(nearest, file));
  }
}

const endingOf = (spelling: string) => folded(path.sep + path.normalize(spelling));

/** An Excalidraw drawing is a note. What can be shown is the picture that its plugin exports beside it. */
function withExports(spelling: string): string[] {
  if (!isDrawingName(spelling)) return [spelling];
  const name = spelling.replace(/\.md$/i, '');
  const stems = [name, `${name}.light`, `${name}.dark`, name.replace(/\.excalidraw$/i, '')];
  return stems.flatMap((stem) => [`${stem}.png`, `${stem}.svg`]);
}

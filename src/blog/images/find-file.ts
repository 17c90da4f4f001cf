import path from 'node:path';
import type { LocalImage } from '../../markdown/post';
import { exists } from '../disk/files';
import { folded, groupByName, Spellings } from '../disk/spellings';
import { foldersUp, isInside, type Workspace } from '../disk/workspace';

/** Finds the files that one post's images name, with the same result on Windows, macOS and Linux. */
export class ImageFinder {
  readonly #spellings = new Spellings();
  /** The post's folder and those above it in the workspace, outermost first. A site's root is one of them. */
  readonly #roots: string[];
  #byName: Promise<Map<string, string[]>> | undefined;
  #isVault: Promise<boolean> | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly folder: string | undefined,
    private readonly mediaFolder: string | undefined,
    private readonly fileName: string,
  ) {
    this.#roots = folder === undefined ? [] : foldersUp(folder, workspace.folderOf(folder)).reverse();
  }

  /** Resolves with no file when it is missing, and with several when the name could mean any of them. */
  async find(spellings: readonly string[], role: LocalImage['role']): Promise<string[]> {
    // Windows signs in to whichever server a path such as \\host\share names.
    const local = spellings.filter((spelling) => !spelling.startsWith('//'));
    const isLoose = role !== 'body' || (await this.#inVault());
    for (const spelling of local) {
      for (const [base, relative] of this.#places(spelling, isLoose)) {
        const found = await this.#spellings.find(base, relative);
        if (found.length > 0) return found;
      }
    }
    if (role !== 'embed' && !(await this.#inVault())) return [];
    for (const spelling of local) {
      const found = await this.#named(spelling);
      if (found.length > 0) return found;
    }
    return [];
  }

  *#places(spelling: string, isLoose: boolean): Generator<[base: string, relative: string]> {
    const fromSiteRoot = (relative: string) =>
      this.#roots.flatMap((root) => ['', 'static/', 'public/'].map((at): [string, string] => [root, at + relative]));
    if (this.mediaFolder) yield* fromSiteRoot(`${this.mediaFolder}/${spelling}`);
    if (spelling.startsWith('/')) yield* fromSiteRoot(spelling);
    if (path.isAbsolute(spelling)) {
      const { root } = path.parse(path.resolve(spelling));
      yield [root, path.resolve(spelling).slice(root.length).replaceAll(path.sep, '/')];
      return;
    }
    if (this.folder !== undefined) yield [this.folder, spelling];
    // Hexo keeps a post's images in a folder of the post's name.
    if (this.folder !== undefined) yield [path.join(this.folder, path.parse(this.fileName).name), spelling];
    if (spelling.startsWith('@site/')) yield* fromSiteRoot(spelling.slice('@site/'.length));
    // Astro's and Vite's names for the source folder.
    if (/^[@~]\//.test(spelling)) yield* fromSiteRoot(`src${spelling.slice(1)}`);
    if (isLoose) yield* fromSiteRoot(spelling);
  }

  /** Obsidian's rule: the name, or the end of the path, anywhere in the vault. */
  async #named(spelling: string): Promise<string[]> {
    this.#byName ??= this.workspace.files().then(groupByName);
    const ending = folded(path.sep + path.normalize(spelling));
    const sameName = (await this.#byName).get(folded(path.posix.basename(spelling))) ?? [];
    const matches = sameName.filter((file) => folded(file).endsWith(ending));
    const nearest = this.#roots.findLast((root) => matches.some((file) => isInside(root, file)));
    return nearest === undefined ? matches : matches.filter((file) => isInside(nearest, file));
  }

  #inVault(): Promise<boolean> {
    const check = async () =>
      (await Promise.all(this.#roots.map((root) => exists(path.join(root, '.obsidian'))))).includes(true);
    return (this.#isVault ??= check());
  }
}

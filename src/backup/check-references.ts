import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { brief } from '../blog';
import { exists } from '../disk/files';
import { isInside } from '../disk/paths';
import { folded } from '../disk/spellings';
import { classifyTarget } from '../markdown/images/target';
import { anchorsIn, fragmentOf, isRelative } from '../markdown/links';
import { namedIn } from '../markdown/named-links';
import type { ParsedPost } from '../markdown/post';
import { lineFinder } from '../markdown/text';
import { postNamed } from '../velog/addresses';
import { error, warning, type Finding } from './findings';
import type { BackupFolder } from './folder';
import type { PostEntry } from './manifest';

interface Reference {
  entry: PostEntry;
  target: string;
  line: number;
  isImage: boolean;
}

/** Checks that what the posts point to is there. It keeps their references, and not their texts. */
export class ReferenceCheck {
  readonly #references: Reference[] = [];
  readonly #files: Map<string, string>;
  readonly #byAddress: Map<string, string>;

  constructor(
    private readonly folder: BackupFolder,
    entries: readonly PostEntry[],
    private readonly bodyOf: (file: string) => Promise<string>,
  ) {
    this.#files = new Map(folder.files.map((file) => [folded(file), file]));
    this.#byAddress = new Map(
      entries
        .filter(({ file }) => folder.has(file))
        .map(({ url, file }) => [JSON.stringify(postNamed(url) ?? file), file]),
    );
  }

  add(entry: PostEntry, post: ParsedPost): void {
    const { images, typedBody, bodyLine } = post;
    const lineAt = lineFinder(typedBody, bodyLine);
    for (const { source, target, line } of images) {
      if (source.kind === 'file') this.#references.push({ entry, target, line, isImage: true });
    }
    for (const { target, from } of post.links()) {
      // On Velog `x[[1]]` is plain text, and no link to a note.
      const matters = !namedIn(target) && (isRelative(target) || target.includes('#'));
      if (matters) this.#references.push({ entry, target, line: lineAt(from), isImage: false });
    }
  }

  async findings(signal: AbortSignal): Promise<Finding[]> {
    const anchors = new Map<string, Set<string>>();
    const findings: Finding[] = [];
    for (const { entry, target, line, isImage } of this.#references) {
      signal.throwIfAborted();
      const isLocal = isImage || isRelative(target);
      const file = isLocal ? await this.#fileFor(entry.file, target, isImage) : this.#postAt(entry.file, target);
      if (file === undefined && isLocal) {
        findings.push(
          entry.unresolved?.includes(target)
            ? warning('missing', entry.file, l10n.t('"{0}" leads nowhere, on Velog as here.', brief(target)), line)
            : error(
                'missing',
                entry.file,
                l10n.t('It refers to "{0}", which is not in the backup.', brief(target)),
                line,
              ),
        );
      }
      const fragment = fragmentOf(target);
      if (isImage || !file?.endsWith('.md') || !this.folder.has(file) || /^(top)?$/i.test(fragment)) continue;
      const known = anchors.get(file) ?? anchorsIn(await this.bodyOf(file));
      anchors.set(file, known);
      if (known.has(fragment)) continue;
      const message = l10n.t(
        'It links to the heading "#{0}", which {1} does not have. It may be so on Velog too.',
        brief(fragment),
        file,
      );
      findings.push(warning('anchor', entry.file, message, line));
    }
    return findings;
  }

  #postAt(from: string, target: string): string | undefined {
    if (/^[#?]/.test(target)) return from;
    return this.#byAddress.get(JSON.stringify(postNamed(target.replace(/^\/(?=@)/, 'velog.io/')) ?? ''));
  }

  async #fileFor(from: string, target: string, isImage: boolean): Promise<string | undefined> {
    const source = classifyTarget(target);
    for (const spelling of source.kind === 'file' ? source.spellings : []) {
      const places = [path.posix.dirname(from), ...(isImage ? ['.'] : [])];
      for (const name of places.map((place) => path.posix.join(spelling.startsWith('/') ? '.' : place, spelling))) {
        const listed = this.#files.get(folded(name));
        if (listed !== undefined) return listed;
        if (isInside(this.folder.root, this.folder.at(name)) && (await exists(this.folder.at(name)))) return name;
      }
    }
    return undefined;
  }
}

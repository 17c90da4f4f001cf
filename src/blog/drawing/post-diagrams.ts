import { isUtf8 } from 'node:buffer';
import * as l10n from '@vscode/l10n';
import { MAX_SOURCE_CHARACTERS } from '../../diagram/limits';
import type { Remark } from '../../diagram/read';
import type { DiagramFence } from '../../markdown/post';
import type { Flaw } from '../../markdown/text';
import { NotReadable, readOrdinaryFile } from '../disk/files';
import { whyNot, type Picture } from '../images/picture';
import type { Source } from '../sync/prepare';
import type { Rendering } from './rendering';
import { altOf, hashOf, subjectIn, type DiagramText } from './subject';

/** Lines are the post's. There is a picture only if there is no problem. */
export type SmallText = Flaw & { wasWarnedOf?: boolean };

export interface Loaded {
  picture?: Picture;
  /** Its file was not found, which stops a save only sometimes. */
  missing?: Flaw;
  problems: Flaw[];
  warnings: Flaw[];
  smallText?: SmallText;
}

/** Turns the diagrams of one post into pictures. One that has an address already is not drawn. */
export class PostDiagrams {
  readonly #drawn = new Map<string, Rendering>();

  constructor(private readonly source: Pick<Source, 'studio' | 'record' | 'signal' | 'unsaved' | 'report'>) {}

  inFence(fence: DiagramFence): Promise<Loaded> {
    return this.#load(fence, ({ line, message }) => ({ line: Math.min(fence.line + line, fence.lastLine), message }));
  }

  /** `line` is where the post links to the file. */
  async inFile(file: string, label: string, line: number): Promise<Loaded | string> {
    let text = this.source.unsaved.get(file);
    try {
      const bytes = await readOrdinaryFile(file, 4 * MAX_SOURCE_CHARACTERS);
      if (text === undefined && !isUtf8(bytes)) return l10n.t('"{0}" is not UTF-8. Save it with that encoding.', label);
      text ??= new TextDecoder().decode(bytes);
    } catch (error) {
      const isTooLong = error instanceof NotReadable && error.reason === 'too-large';
      return isTooLong
        ? l10n.t('A diagram can have {0} characters at most.', MAX_SOURCE_CHARACTERS)
        : whyNot(label, error);
    }
    const place = (remark: Remark) => ({
      line,
      message: l10n.t('"{0}", line {1}: {2}', label, remark.line, remark.message),
    });
    return this.#load({ language: 'velog-diagram', text }, place, file);
  }

  async #load(diagram: DiagramText, place: (remark: Remark) => Flaw, file?: string): Promise<Loaded> {
    const { studio, record, signal, report } = this.source;
    const subject = subjectIn(diagram);
    if ('faults' in subject) return { problems: subject.faults.map(place), warnings: [] };
    const [hash, alt] = [hashOf(diagram), altOf(subject.drawing)];
    const pictureOf = (png?: Uint8Array) => ({
      label: alt,
      alt,
      hash,
      file,
      words: diagram.text,
      read: () => Promise.resolve(png),
    });
    if (!studio || record.addressOf(hash) !== undefined) return { picture: pictureOf(), problems: [], warnings: [] };

    report(l10n.t('Drawing "{0}"…', alt));
    const rendering = this.#drawn.get(hash) ?? (await studio.render(subject, { signal }));
    this.#drawn.set(hash, rendering);
    const { finished, problems, warnings, smallText } = rendering;
    return {
      picture: finished && pictureOf(finished.png),
      problems: problems.map(place),
      warnings: warnings.map(place),
      smallText: smallText && { ...place(smallText), wasWarnedOf: rendering.wasWarnedOf },
    };
  }
}

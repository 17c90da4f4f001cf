import type { LocalImage, Surroundings } from '../post';

export interface SentPicture {
  address: string;
  /** A diagram's own. */
  alt?: string;
  /** The addresses of the later parts of a long diagram. */
  more?: readonly string[];
}

const keyOf = ({ source, role, target }: LocalImage) =>
  source.kind === 'fence' ? `${source.language}\n${source.text}` : `${role === 'embed' ? 'embed' : 'path'} ${target}`;

/** A path that means the same in Markdown, HTML and front matter. */
export const asTypedPath = (relative: string) =>
  relative.replace(/[\s()<>"'#?%&|\\`]/g, (sign) =>
    Array.from(Buffer.from(sign), (byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`).join(''),
  );

/** Between a file's pictures and their addresses on Velog. It holds for any text of that file, merged or not. */
export class PictureMap {
  readonly #sent = new Map<string, SentPicture>();
  readonly #paths = new Map<string, string>();

  /** `around` is what any text of the file is read with. */
  constructor(readonly around: Surroundings = {}) {}

  add(image: LocalImage, sent: SentPicture): void {
    this.#sent.set(keyOf(image), sent);
  }

  /** `relative` leads from the post's folder to the file that was uploaded. */
  addFile(relative: string, address: string): void {
    const path = asTypedPath(relative);
    this.#paths.set(address, path);
    if (!this.#sent.has(`path ${path}`)) this.#sent.set(`path ${path}`, { address });
  }

  sentAs(image: LocalImage): SentPicture | undefined {
    return this.#sent.get(keyOf(image));
  }

  pathOf(address: string): string | undefined {
    return this.#paths.get(address);
  }
}

import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { SvgDrawing } from '../../diagram/protocol';
import { removeOldFiles } from '../../disk/files';
import type { ConvertedFormat } from '../../images/convert/formats';
import { validateImage } from '../../images/validate';
import type { Subject } from '../document/diagram';
import { withoutLabelComments } from '../document/without-comments';
import { digestOf, sha256 } from '../model/digest';
import type { DrawingBackend, DrawOptions } from '../model/host';
import type { Picture } from '../model/picture';
import type { Converter } from './converter';
import { readOriginal } from './original';
import { renderingOf, type Rendering } from './rendering';
import { pngIn } from './svg-drawing';

const KEPT_MS = 24 * 3_600_000;
const SWEEP_DELAY_MS = 1_000;
const MOST_KEPT_FILES = 2_000;

/** Commands, tools and saves all get their pictures here. */
export class Renderer {
  /** Where the render tools leave their files for a day. */
  readonly folder: string;
  /** Hears of every picture, since the panel shows whichever was drawn last. */
  onRendered: (subject: Subject, rendering: Rendering, options: DrawOptions) => void = () => undefined;
  onSvgDrawn: (label: string, isDrawn: boolean) => void = () => undefined;
  readonly #warnedOf = new Set<string>();
  #sweeping: NodeJS.Timeout | undefined;

  constructor(
    private readonly backend: DrawingBackend,
    private readonly converter: Converter,
    storage: string,
  ) {
    this.folder = path.join(storage, 'pictures');
  }

  async render(subject: Subject, options: DrawOptions = {}): Promise<Rendering> {
    const drawing = withoutLabelComments(subject.drawing);
    const rendering = renderingOf({ ...subject, drawing }, await this.backend.draw(drawing, options));
    if (rendering.smallText) {
      rendering.wasWarnedOf = this.#warnedOf.has(digestOf(drawing));
      this.#warnedOf.add(digestOf(drawing));
    }
    this.onRendered(subject, rendering, options);
    return rendering;
  }

  /** A valid PNG or JPEG of a file in another format, or nothing if the file has changed. Rejects with `ImageRefused`. */
  convert(picture: Picture, format: ConvertedFormat, signal: AbortSignal): Promise<Uint8Array | undefined> {
    return this.converter.kept(picture.hash, async () => {
      const bytes = await picture.read();
      if (!bytes) return undefined;
      const { original } = await readOriginal(format, Buffer.from(bytes));
      const converted = await ('kind' in original
        ? this.#drawSvg(original, picture.label, signal)
        : this.converter.decode(original, signal));
      return (await validateImage(converted)).bytes;
    });
  }

  async #drawSvg(drawing: SvgDrawing, label: string, signal: AbortSignal): Promise<Uint8Array> {
    const reply = await this.backend.draw(drawing, { signal });
    this.onSvgDrawn(label, reply.kind === 'drawn');
    return pngIn(reply);
  }

  /** Writes the picture, if it is finished, and its layout as temporary files. */
  async keep({ finished, layout }: Rendering): Promise<{ png?: string; layout?: string }> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const write = async (content: string | Uint8Array | undefined, extension: string) => {
      if (content === undefined) return undefined;
      const file = path.join(this.folder, `${sha256(content).slice(0, 16)}.${extension}`);
      await writeFile(file, content);
      return file;
    };
    const [png, json] = await Promise.all([
      write(finished?.png, 'png'),
      write(layout && JSON.stringify(layout), 'json'),
    ]);
    this.tidySoon();
    return { png, layout: json };
  }

  /** Not at once, so that it holds up no picture and a burst of them is swept once. */
  tidySoon(): void {
    // What another process or a locked file keeps from going now goes next time.
    const sweep = () =>
      void removeOldFiles(this.folder, KEPT_MS, MOST_KEPT_FILES)
        .catch(() => undefined)
        .finally(() => (this.#sweeping = undefined));
    if (this.#sweeping) return;
    this.#sweeping = setTimeout(sweep, SWEEP_DELAY_MS).unref();
  }
}

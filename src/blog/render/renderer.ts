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
import { pngsOf, renderingOf, type Rendering } from './rendering';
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
    const rendering = await this.#drawAll({ ...subject, drawing }, options);
    if (rendering.smallText) {
      rendering.wasWarnedOf = this.#warnedOf.has(digestOf(drawing));
      this.#warnedOf.add(digestOf(drawing));
    }
    this.onRendered(subject, rendering, options);
    return rendering;
  }

  /** A long sequence diagram is looked at whole, and saved in parts. */
  async #drawAll(subject: Subject, options: DrawOptions): Promise<Rendering> {
    const { drawing } = subject;
    const reply = await this.backend.draw(drawing, options);
    const whole = renderingOf(subject, reply);
    if (reply.kind !== 'drawn' || !reply.parts || drawing.kind !== 'mermaid' || !whole.finished) return whole;
    const pngs: Uint8Array[] = [];
    for (let part = 0; part < reply.parts; part++) {
      const rendering = renderingOf(subject, await this.backend.draw({ ...drawing, part }, options));
      if (!rendering.finished) return rendering;
      pngs.push(rendering.finished.png);
    }
    // The panel shows whichever was drawn last.
    if (options.isPreview) await this.backend.draw(drawing, options);
    const [png = whole.finished.png, ...more] = pngs;
    return { ...whole, finished: { ...whole.finished, png, more } };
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
  async keep({ finished, layout }: Rendering): Promise<{ pngs: string[]; layout?: string }> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const write = async (content: string | Uint8Array, extension: string) => {
      const file = path.join(this.folder, `${sha256(content).slice(0, 16)}.${extension}`);
      await writeFile(file, content);
      return file;
    };
    const [json, pngs] = await Promise.all([
      layout && write(JSON.stringify(layout), 'json'),
      Promise.all((finished ? pngsOf(finished) : []).map((png) => write(png, 'png'))),
    ]);
    this.tidySoon();
    return { pngs, layout: json };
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

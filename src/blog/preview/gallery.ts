import * as l10n from '@vscode/l10n';
import type { LocalPicture } from '../../../webview/post/protocol';
import { FileMemo } from '../disk/file-memo';
import { isInside } from '../disk/workspace';
import type { Rendering } from '../drawing/rendering';
import type { Studio } from '../drawing/studio';
import type { Picture } from '../images/picture';
import { Problem } from '../problem';
import { isDiagram, pictureLoader, tooManyDiagrams } from '../sync/load-pictures';
import type { Previewed } from './previewer';

/** Keeps one preview supplied with its local pictures. Each is read, drawn and sent again only when it has changed. */
export class Gallery {
  readonly #files = new FileMemo<Picture | string>();
  readonly #sent = new Map<string, string>();
  readonly #allowed = new Set<string>();
  #drawn = new Map<string, Rendering>();

  constructor(
    private readonly studio: Pick<Studio, 'render'>,
    private readonly send: (picture: LocalPicture) => void,
  ) {}

  /** The page holds no other pictures now. */
  keepOnly(standIns: readonly string[]): void {
    const kept = new Set(standIns);
    for (const address of this.#sent.keys()) if (!kept.has(address)) this.#sent.delete(address);
  }

  /** The person has asked for a picture that lies outside the workspace. */
  allow(standIn: string): void {
    this.#allowed.add(standIn);
  }

  async update({ post, place, images }: Previewed, signal: AbortSignal): Promise<void> {
    const used = new Map<string, Rendering>();
    const render: Studio['render'] = async (subject) => {
      const key = JSON.stringify(subject.drawing);
      const rendering = this.#drawn.get(key) ?? (await this.studio.render(subject, { signal }).catch(asRendering));
      for (const kept of [used, this.#drawn]) kept.set(key, rendering);
      return rendering;
    };
    const load = pictureLoader(post, {
      ...{ ...place, signal, studio: { render }, remembered: this.#files },
      ...{ record: { addressOf: () => undefined }, report: () => undefined },
    });
    const isOutside = async (file: string) => {
      const { real, inside } = await place.workspace.locate(file);
      return inside === undefined && !(place.folder !== undefined && isInside(place.folder, real));
    };
    const excess = tooManyDiagrams(post);
    // Files come first, since drawing is slow.
    for (const [address, image] of [...images].sort(([, a], [, b]) => Number(isDiagram(a)) - Number(isDiagram(b)))) {
      const loaded = excess && isDiagram(image) ? { problems: [excess], warnings: [] } : await load(image);
      const { picture, missing, problems } = loaded;
      const isHeld = picture?.file !== undefined && !this.#allowed.has(address) && (await isOutside(picture.file));
      const problem = isHeld
        ? l10n.t('"{0}" is outside the workspace.', picture.file ?? '')
        : (missing ?? problems[0])?.message;
      const state = problem ?? picture?.hash ?? '';
      if (this.#sent.get(address) === state) continue;
      const bytes = problem === undefined ? await picture?.read() : undefined;
      signal.throwIfAborted();
      this.#sent.set(address, state);
      // A Buffer would be sent to the page as JSON, and a plain Uint8Array goes as bytes.
      this.send({ address, isHeld, problem, hash: picture?.hash, bytes: bytes && new Uint8Array(bytes) });
    }
    this.#drawn = used;
  }
}

/** A diagram that takes too long keeps no other from being drawn. */
function asRendering(error: unknown): Rendering {
  if (!(error instanceof Problem)) throw error;
  return { problems: [{ line: 1, message: error.message }], warnings: [] };
}

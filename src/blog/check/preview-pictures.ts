import * as l10n from '@vscode/l10n';
import type { LocalPicture } from '../../../webview/post/protocol';
import { isInside } from '../../disk/paths';
import type { Job } from '../document/job';
import { withAssets } from '../document/read-document';
import { Problem } from '../model/problem';
import { unattended, type Caller } from '../model/question';
import { isDiagram, pictureLoader, tooManyDiagrams } from '../render/pictures';
import type { Renderer } from '../render/renderer';
import type { Rendering } from '../render/rendering';
import type { Workspace } from '../workspace/workspace';
import type { Previewed } from './preview';

/** Keeps one preview supplied with its local pictures. Each is read, drawn and sent again only when it has changed. */
export class PreviewPictures {
  readonly #sent = new Map<string, string>();
  readonly #allowed = new Set<string>();
  #drawn = new Map<string, Rendering>();

  constructor(
    private readonly jobFor: (caller: Caller, workspace: Workspace) => Job,
    private readonly renderer: Renderer,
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

  async update({ document, images }: Previewed, signal: AbortSignal): Promise<void> {
    const { post, place } = document;
    const job = this.jobFor(unattended(signal), place.workspace);
    const used = new Map<string, Rendering>();
    const render: Renderer['render'] = async (subject) => {
      const key = JSON.stringify(subject.drawing);
      const rendering = this.#drawn.get(key) ?? (await this.renderer.render(subject, { signal }).catch(asRendering));
      for (const kept of [used, this.#drawn]) kept.set(key, rendering);
      return rendering;
    };
    const convert: Renderer['convert'] = (...request) => this.renderer.convert(...request);
    const load = pictureLoader({ ...job, renderer: { render, convert } }, () => false);
    const { assets } = await withAssets(job, document);
    const isOutside = async (file: string) => {
      const { real, inside } = await place.workspace.locate(file);
      return inside === undefined && !(place.folder !== undefined && isInside(place.folder, real));
    };
    const excess = tooManyDiagrams(post);
    // Files come first, since drawing is slow.
    for (const [address, image] of [...images].sort(([, a], [, b]) => Number(isDiagram(a)) - Number(isDiagram(b)))) {
      const asset = assets.get(image);
      if (!asset) continue;
      // Converting is slow, whether it ends well or not.
      const version =
        'hash' in asset && !asset.diagram
          ? [asset.hash, asset.file, this.#allowed.has(address), image.isHeld].join()
          : undefined;
      if (version !== undefined && this.#sent.get(address) === version) continue;
      const { picture, problems } = excess && isDiagram(image) ? { problems: [excess] } : await load(image, asset);
      const isHeld = picture?.file !== undefined && !this.#allowed.has(address) && (await isOutside(picture.file));
      const problem = isHeld ? l10n.t('"{0}" is outside the workspace.', picture.file ?? '') : problems[0]?.message;
      const state = version ?? problem ?? picture?.hash ?? '';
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

import * as l10n from '@vscode/l10n';
import type { Remark } from '../../diagram/read';
import { NotReadable } from '../../disk/files';
import { ImageRefused, validateImage } from '../../images/validate';
import { isDiagramFile } from '../../markdown/images/diagrams';
import { MAX_DIAGRAMS } from '../../markdown/limits';
import type { LocalImage, ParsedPost } from '../../markdown/post';
import type { Flaw } from '../../markdown/text';
import { MAX_UPLOAD_BYTES } from '../../velog/rules';
import { whyNot, type Asset } from '../document/assets';
import { altOf, subjectIn } from '../document/diagram';
import type { Job } from '../document/job';
import { MAX_AGENT_UPLOAD_BYTES, tooLargeForAgent } from '../model/agent-limits';
import type { DiagramText, Picture, Upload } from '../model/picture';
import { Problem } from '../model/problem';
import type { Caller } from '../model/question';
import { isWithinReach, outOfBounds } from '../workspace/confine';
import type { Renderer } from './renderer';
import type { Rendering } from './rendering';

export interface DrawingJob extends Job {
  /** Without it diagrams are read, and not drawn. */
  renderer: Pick<Renderer, 'render'> | undefined;
}

/** Lines are the post's. There is a picture only if there is no problem. */
export interface Loaded {
  picture?: Upload;
  problems: Flaw[];
  warnings: Flaw[];
}

/** Returns what validates or draws one asset of a post. One that has an address is taken as it is. */
export function pictureLoader(job: DrawingJob, hasAddress: (hash: string) => boolean) {
  const { caller, workspace, renderer } = job;
  const drawn = new Map<string, Rendering>();

  async function draw({ source, line }: LocalImage, asset: Picture, diagram: DiagramText): Promise<Loaded> {
    const place = (remark: Remark) =>
      source.kind === 'fence'
        ? { line: Math.min(source.line + remark.line, source.lastLine), message: remark.message }
        : { line, message: l10n.t('"{0}", line {1}: {2}', asset.label, remark.line, remark.message) };
    const subject = subjectIn(diagram);
    if ('faults' in subject) return { problems: subject.faults.map(place), warnings: [] };
    const alt = altOf(subject.drawing);
    const picture = { ...asset, label: alt, alt };
    if (!renderer || hasAddress(asset.hash)) return { picture, problems: [], warnings: [] };

    caller.report(l10n.t('Drawing "{0}"…', alt));
    const rendering = drawn.get(asset.hash) ?? (await renderer.render(subject, { signal: caller.signal }));
    drawn.set(asset.hash, rendering);
    const { finished, problems, warnings, wasWarnedOf } = rendering;
    const smallText = rendering.smallText && { ...place(rendering.smallText), wasWarnedOf };
    return {
      picture: finished && { ...picture, smallText, read: () => Promise.resolve(finished.png) },
      problems: problems.map(place),
      warnings: warnings.map(place),
    };
  }

  return async (image: LocalImage, asset: Asset): Promise<Loaded> => {
    const { line, source, isHeld } = image;
    const refuse = (message: string) => ({ problems: [{ line, message }], warnings: [] });
    if ('fault' in asset && asset.isMissing) return refuse(asset.fault);
    if (isHeld) {
      // A file of that name may be quite another picture, and an upload is for good.
      const message = l10n.t(
        'Velog has this image as typed, where it leads nowhere. To upload the file of that name, write its path another way, such as with ./ before it.',
      );
      return { problems: [], warnings: source.kind === 'file' ? [{ line, message }] : [] };
    }
    if (caller.isAgent && asset.file !== undefined && !(await isWithinReach(asset.file, workspace)))
      return refuse(outOfBounds(asset.label).message);
    if ('fault' in asset) return refuse(asset.fault);
    if (asset.diagram) return draw(image, asset, asset.diagram);
    const fault = hasAddress(asset.hash) ? undefined : (await refusalOf(asset, caller))?.wording.what;
    return fault === undefined ? { picture: asset, problems: [], warnings: [] } : refuse(fault);
  };
}

/** By the hash of the bytes, since a check runs at every keystroke. */
const refusals = new Map<string, ImageRefused | undefined>();

/** Why an image cannot be uploaded, if it cannot. */
export async function refusalOf(picture: Picture, { isAgent }: Caller): Promise<Problem | undefined> {
  const { hash, label, size = 0 } = picture;
  if (isAgent && size > MAX_AGENT_UPLOAD_BYTES && size <= MAX_UPLOAD_BYTES) return tooLargeForAgent(label);
  let error: unknown = size > MAX_UPLOAD_BYTES ? new NotReadable('too-large') : refusals.get(hash);
  if (!error && !refusals.has(hash)) {
    const bytes = await picture.read().catch((failure: unknown) => void (error = failure));
    // One that has changed meanwhile is refused by the upload.
    if (bytes) await validateImage(bytes).catch((failure: unknown) => (error = failure));
    if (bytes && (!error || error instanceof ImageRefused)) refusals.set(hash, error as ImageRefused | undefined);
  }
  return error ? new Problem('image.refused', { what: whyNot(label, error) }) : undefined;
}

/** The flaw of a post with more diagrams than are ever drawn. */
export function tooManyDiagrams({ images }: ParsedPost): Flaw | undefined {
  const extra = images.filter((image) => isDiagram(image) && !image.isHeld)[MAX_DIAGRAMS];
  return extra && { line: extra.line, message: l10n.t('A post can have {0} diagrams at most.', MAX_DIAGRAMS) };
}

export const isDiagram = ({ source, target }: LocalImage) => source.kind === 'fence' || isDiagramFile(target);

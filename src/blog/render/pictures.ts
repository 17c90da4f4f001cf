import * as l10n from '@vscode/l10n';
import type { Remark } from '../../diagram/read';
import { isDiagramFile } from '../../markdown/images/diagrams';
import { MAX_DIAGRAMS } from '../../markdown/limits';
import type { LocalImage, ParsedPost } from '../../markdown/post';
import type { Flaw } from '../../markdown/text';
import type { Asset } from '../document/assets';
import { altOf, subjectIn } from '../document/diagram';
import type { Job } from '../document/job';
import { sha256 } from '../model/digest';
import { pictureOfBytes, type DiagramText, type Picture, type Upload } from '../model/picture';
import { isWithinReach, outOfBounds } from '../workspace/confine';
import { judgeImage } from './image-file';
import type { Renderer } from './renderer';
import { pngsOf, type Rendering } from './rendering';

export interface DrawingJob extends Job {
  /** Without it diagrams are read and not drawn, and nothing is converted. */
  renderer: Pick<Renderer, 'render' | 'convert'> | undefined;
  /** Diagrams that have an address are drawn again, and uploaded again if they come out otherwise. */
  redraws?: boolean;
}

/** Lines are the post's. There is a picture only if there is no problem. */
export interface Loaded {
  picture?: Upload;
  problems: Flaw[];
  warnings: Flaw[];
}

/** Returns what validates, converts or draws one asset of a post. One that has an address is taken as it is. */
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
    if (!renderer || (hasAddress(asset.hash) && !job.redraws)) return { picture, problems: [], warnings: [] };

    caller.report(l10n.t('Drawing "{0}"…', alt));
    const rendering = drawn.get(asset.hash) ?? (await renderer.render(subject, { signal: caller.signal }));
    drawn.set(asset.hash, rendering);
    const { finished, problems, warnings, wasWarnedOf } = rendering;
    const { isMinor } = rendering.smallText ?? {};
    const smallText =
      rendering.smallText && !(isMinor && caller.isUnattended)
        ? { ...place(rendering.smallText), wasWarnedOf, isMinor }
        : undefined;
    const parts = finished?.more?.map((png, index) => pictureOfBytes(png, `${alt} (${index + 2})`));
    return {
      picture: finished && {
        ...picture,
        smallText,
        parts,
        drawn: sha256(Buffer.concat(pngsOf(finished))),
        read: () => Promise.resolve(finished.png),
      },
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
    if (hasAddress(asset.hash)) return { picture: asset, problems: [], warnings: [] };
    const judged = await judgeImage(asset, caller, renderer);
    if ('refusal' in judged) return refuse(judged.refusal.wording.what);
    const { picture, warning } = judged;
    return { picture, problems: [], warnings: warning === undefined ? [] : [{ line, message: warning }] };
  };
}

/** The flaw of a post with more diagrams than are ever drawn. */
export function tooManyDiagrams({ images }: ParsedPost): Flaw | undefined {
  const extra = images.filter((image) => isDiagram(image) && !image.isHeld)[MAX_DIAGRAMS];
  return extra && { line: extra.line, message: l10n.t('A post can have {0} diagrams at most.', MAX_DIAGRAMS) };
}

export const isDiagram = ({ source, target }: LocalImage) => source.kind === 'fence' || isDiagramFile(target);

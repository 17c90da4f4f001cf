import * as l10n from '@vscode/l10n';
import { validateImage } from '../../images/validate';
import { isDiagramFile } from '../../markdown/images/diagrams';
import { MAX_DIAGRAMS } from '../../markdown/limits';
import type { LocalImage, ParsedPost } from '../../markdown/post';
import type { Flaw } from '../../markdown/text';
import { MAX_AGENT_UPLOAD_BYTES, tooLargeForAgent } from '../agent-limits';
import { isWithinReach, outOfBounds } from '../agent-paths';
import { PostDiagrams, type Loaded, type SmallText } from '../drawing/post-diagrams';
import { ImageFinder } from '../images/find-file';
import { inlineHashOf } from '../images/hash';
import { notFound, pictureInFile, pictureInText, whyNot, type Picture } from '../images/picture';
import type { Source } from './prepare';

export type PictureSource = Omit<Source, 'text' | 'around' | 'username'>;

/** Returns what finds, draws and checks one picture of a post. One that has an address is taken as it is. */
export function pictureLoader(post: ParsedPost, source: PictureSource): (image: LocalImage) => Promise<Loaded> {
  const { workspace, record, byAgent, remembered } = source;
  const finder = new ImageFinder(source, post.fields);
  const diagrams = new PostDiagrams(source);
  const inFiles = new Map<string, Picture | string>();

  /** Resolves with the picture, or with the reason why it cannot be uploaded. */
  const checked = async (label: string, load: () => Promise<[Picture, Uint8Array]> | [Picture, Uint8Array]) => {
    try {
      const [picture, bytes] = await load();
      if (record.addressOf(picture.hash) !== undefined) return picture;
      if (byAgent && bytes.length > MAX_AGENT_UPLOAD_BYTES) return tooLargeForAgent(label).message;
      await validateImage(bytes);
      return picture;
    } catch (error) {
      return whyNot(label, error);
    }
  };
  const load = async (image: LocalImage): Promise<Loaded | Picture | string> => {
    const { source, target, role, line } = image;
    // It still counts toward `velog_rev`.
    if (image.isHeld && source.kind !== 'file')
      return { label: target, hash: inlineHashOf(source), read: () => Promise.resolve(undefined) };
    if (source.kind === 'fence') return diagrams.inFence(source);
    if (source.kind === 'embedded') {
      const label = l10n.t('embedded image');
      return checked(label, () => pictureInText(source.bytes, label));
    }
    const typed = (source.spellings[0] ?? target).slice(0, 300).normalize('NFC');
    const [file, ...others] = await finder.find(source.spellings, role);
    if (file === undefined) return { missing: { line, message: notFound(typed) }, problems: [], warnings: [] };
    if (others.length > 0) {
      const choices = [file, ...others.slice(0, 4)].map((match) => workspace.label(match)).join(', ');
      return l10n.t('"{0}" could be any of these files: {1}. Write its exact path.', typed, choices);
    }
    if (byAgent && !(await isWithinReach(file, workspace))) return outOfBounds(typed).message;
    if (isDiagramFile(file)) return diagrams.inFile(file, typed, line);
    const check = () => checked(typed, () => pictureInFile(file, typed));
    const result = inFiles.get(file) ?? (await (remembered?.of(file, check, typed) ?? check()));
    inFiles.set(file, result);
    return result;
  };

  return async (image) => {
    const result = await load(image);
    if (image.isHeld && image.source.kind === 'file' && (typeof result === 'string' || 'hash' in result)) {
      // A file of that name may be quite another picture, and an upload is for good.
      const message = l10n.t(
        'Velog has this image as typed, where it leads nowhere. To upload the file of that name, write its path another way, such as with ./ before it.',
      );
      const picture = typeof result === 'string' ? undefined : result;
      return { picture, problems: [], warnings: [{ line: image.line, message }] };
    }
    if (typeof result === 'string') return { problems: [{ line: image.line, message: result }], warnings: [] };
    return 'hash' in result ? { picture: result, problems: [], warnings: [] } : result;
  };
}

/** The flaw of a post with more diagrams than are ever drawn. */
export function tooManyDiagrams({ images }: ParsedPost): Flaw | undefined {
  const extra = images.filter((image) => isDiagram(image) && !image.isHeld)[MAX_DIAGRAMS];
  return extra && { line: extra.line, message: l10n.t('A post can have {0} diagrams at most.', MAX_DIAGRAMS) };
}

export const isDiagram = ({ source, target }: LocalImage) => source.kind === 'fence' || isDiagramFile(target);

export async function loadPictures(post: ParsedPost, source: PictureSource) {
  const load = pictureLoader(post, source);
  const pictures = new Map<LocalImage, Picture>();
  const missing = new Map<LocalImage, Flaw>();
  const imageOf = new Map<Flaw, { image: LocalImage; isMissing: boolean }>();
  const flaws = new Map<string, Flaw>();
  const warnings = new Map<string, Flaw>();
  const smallText: SmallText[] = [];
  const addTo = (list: typeof flaws, found: readonly Flaw[]) =>
    found.forEach((flaw) => list.set(`${flaw.line} ${flaw.message}`, flaw));
  const excess = tooManyDiagrams(post);
  if (excess) addTo(flaws, [excess]);
  for (const image of excess ? [] : post.images) {
    source.signal.throwIfAborted();
    const result = await load(image);
    if (result.picture) pictures.set(image, result.picture);
    if (result.missing) missing.set(image, result.missing);
    const fault = result.missing ?? (isDiagram(image) ? undefined : result.problems[0]);
    if (fault) imageOf.set(fault, { image, isMissing: fault === result.missing });
    addTo(flaws, result.problems);
    addTo(warnings, result.warnings);
    if (result.smallText) smallText.push(result.smallText);
  }
  return { pictures, missing, imageOf, smallText, flaws: [...flaws.values()], warnings: [...warnings.values()] };
}

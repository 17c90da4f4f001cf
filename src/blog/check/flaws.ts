import { isUploadableName } from '../../markdown/file-names';
import { error, warning, type Finding } from '../../markdown/checks/finding';
import type { LocalImage } from '../../markdown/post';
import type { Flaw } from '../../markdown/text';
import type { Inspected } from '../sync/prepare';
import type { Checked } from './checked';
import { lookalikes, pointingAt } from './lookalikes';

const MOST_FLAWS = 200;

/** What would stop a save, and what a save would warn of. */
export async function checkFlaws(checked: Checked, { flaws, warnings, imageOf }: Inspected): Promise<Finding[]> {
  const { source, place, spanOn } = checked;
  const aboutImage = async ({ line, message }: Flaw, image: LocalImage, isMissing: boolean) => {
    const span = spanOn(line, image.target);
    const isPlaced = image.role !== 'embed' && source.slice(span.from, span.to) === image.target;
    // A refused picture may have been exported in another format since.
    const isOther = (file: string) => isMissing || !image.target.endsWith(file.slice(file.lastIndexOf('.')));
    const others = isPlaced
      ? await lookalikes(image.target, place, (file) => isUploadableName(file) && isOther(file))
      : [];
    const fixes = others.map((other) => pointingAt(span, other));
    return error(isMissing ? 'missing-image' : 'refused-image', span, message, ...fixes);
  };
  const found: Finding[] = [];
  for (const flaw of flaws.slice(0, MOST_FLAWS)) {
    const about = imageOf.get(flaw);
    found.push(
      about
        ? await aboutImage(flaw, about.image, about.isMissing)
        : error('unsendable', spanOn(flaw.line), flaw.message),
    );
  }
  return [...found, ...warnings.map(({ line, message }) => warning('picture', spanOn(line), message))];
}

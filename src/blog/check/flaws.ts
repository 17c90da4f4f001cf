import * as l10n from '@vscode/l10n';
import { error, inserting, note, warning, type Finding } from '../../markdown/checks/finding';
import { isUploadableName } from '../../markdown/file-names';
import type { LocalImage } from '../../markdown/post';
import type { Flaw } from '../../markdown/text';
import type { Checked } from './checked';
import { lookalikes, pointingAt } from './lookalikes';
import type { Inspected } from './prepare';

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
        : error('unsendable', spanOn(flaw.line), flaw.message, ...(flaw.fixes ?? [])),
    );
  }
  const next = flaws[MOST_FLAWS];
  if (next) {
    const message = l10n.t('{0} more errors are listed once these are fixed.', flaws.length - MOST_FLAWS);
    found.push(error('unsendable', spanOn(next.line), message));
  }
  return [...found, ...warnings.map(({ line, message }) => warning('picture', spanOn(line), message))];
}

/** Any change makes a fence the writer's own, and a word after its language is the least one. */
export function heldDiagrams({ post, source, spanOn }: Checked): Finding[] {
  return post.images.flatMap(({ source: { kind }, isHeld, line }) => {
    if (kind !== 'fence' || !isHeld) return [];
    const span = spanOn(line);
    const message = l10n.t('Velog shows this diagram as code. It was typed there, so a save leaves it as it is.');
    const end = span.from + source.slice(span.from, span.to).trimEnd().length;
    return note('untranslated', span, message, inserting(l10n.t('Send it as a picture'), ' picture', end));
  });
}

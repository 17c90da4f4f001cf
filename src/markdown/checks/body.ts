import * as l10n from '@vscode/l10n';
import { sourceOf } from '../dialects';
import { originThrough, type Origin } from '../offsets';
import type { Site } from '../site';
import { applyEdits, lineEnd, outside, type TextEdit } from '../text';
import { changesOf, dialectSteps, PASSES, type Translation } from '../translate/translate';
import { undefinedReferences } from './anchors';
import { deletedAttributes, lostCells, tables } from './code';
import { unclosedFences } from './fences';
import { note, warning, type Finding } from './finding';
import { foreignSyntax, guessed } from './foreign-syntax';
import { blankLinesInListedCode, hardWraps, lineEnds, listsLeftAsText, markdownUnderTags } from './lines';
import { accidentalMath, mathAsText, unknownMath } from './math';
import { readingOf, type Reading } from './reading';
import { remoteImages } from './remote-images';
import {
  addressesThatRunOn,
  bracketsBeforeLinks,
  embeds,
  escapedAngles,
  bareAddresses,
  emojiCodes,
  highlights,
  spacesInAddresses,
  stars,
  underscores,
  videoAddresses,
} from './signs';
import { html } from './tags';

const RULES = [
  ...[hardWraps, lineEnds, blankLinesInListedCode, markdownUnderTags, listsLeftAsText],
  ...[underscores, addressesThatRunOn, videoAddresses, undefinedReferences],
  ...[stars, bracketsBeforeLinks, escapedAngles, highlights, emojiCodes, bareAddresses, spacesInAddresses, embeds],
  ...[accidentalMath, unknownMath, mathAsText, deletedAttributes, tables, html],
  ...[lostCells, unclosedFences, remoteImages],
];

export interface BodyToCheck {
  body: string;
  /** Edits that a save makes before it translates, such as to a picture that is a shortcode. */
  rewrites?: readonly TextEdit[];
  site?: Site;
  /** Absent while the setting is off. */
  translation: Translation | undefined;
}

/**
 * What Velog would show otherwise than it looks, and that only the writer can settle. Other tools' syntax is translated
 * first, so that what is checked is what is left of it. Spans are in `body`.
 */
export function checkBody({ body, rewrites = [], site, translation }: BodyToCheck): Finding[] {
  const start = applyEdits(body, rewrites);
  const steps = dialectSteps(start, translation);
  const reading = readingOf(steps.at(-1)?.after ?? start);
  const source = sourceOf(reading, translation ?? { links: new Map(), site });
  const own = RULES.flatMap((rule) => rule(reading));
  const left = untranslated(reading, translation, site).sort(byPlace);
  // One place gets one finding, and the one that names its cause.
  const foreign = foreignSyntax(source).sort(byPlace);
  const named = [...outside(foreign, own.sort(byPlace)), ...foreign.filter(({ code }) => code === 'wiki-link')];
  const unknown = outside(
    left.flatMap(({ fixes }) => fixes[0]?.edits ?? []),
    foreign.filter(({ code }) => code !== 'wiki-link'),
  );
  const warned = named.filter(({ severity }) => severity === 'warning');
  const originAfter = (count: number) =>
    originThrough([rewrites, ...steps.slice(0, count).map(({ changes }) => changes.flat())]);
  const guesses = steps.flatMap(({ before, changes }, index) => {
    const found = changes.filter(({ isGuess }) => isGuess).map((change) => guessed(before, change));
    return found.length > 0 ? found.map(placedBy(originAfter(index))) : [];
  });
  return [...guesses, ...[...named, ...unknown, ...outside(warned, left)].map(placedBy(originAfter(steps.length)))];
}

const byPlace = (a: Finding, b: Finding) => a.from - b.from;

/** A fix that would change translated text cannot be made in the file. */
const placedBy =
  (origin: Origin) =>
  (finding: Finding): Finding => {
    const { from, to } = origin(finding);
    const fixes = finding.fixes.flatMap(({ title, edits }) => {
      const moved = edits.map((edit) => ({ ...origin(edit), text: edit.text }));
      return moved.every(({ isExact }) => isExact)
        ? { title, edits: moved.map(({ from, to, text }) => ({ from, to, text })) }
        : [];
    });
    return { ...finding, from, to, fixes };
  };

/** What translation would mend, and does not: all while it is off, and otherwise what Velog already holds as it is. */
function untranslated(reading: Reading, translation: Translation | undefined, site: Site | undefined): Finding[] {
  const { body } = reading;
  if (translation && !translation.held) return [];
  const changes = PASSES.filter(({ hint }) => hint.test(body)).flatMap((pass) => {
    const { held, fresh } = changesOf(pass, reading, { ...translation, site, links: new Map() });
    return translation ? held : fresh;
  });
  const message = translation
    ? l10n.t('Velog does not understand this as it is written. It was typed there, so a save leaves it as it is.')
    : l10n.t('Velog does not understand this as it is written, and velog.translate is off.');
  return changes.flatMap((edits) => {
    const from = edits[0]?.from;
    if (from === undefined) return [];
    const fix = { title: l10n.t('Rewrite it for Velog'), edits };
    return (translation ? note : warning)('untranslated', { from, to: lineEnd(body, from) }, message, fix);
  });
}

import * as l10n from '@vscode/l10n';
import { lineEnd } from '../text';
import { changesOf, PASSES, type Translation } from '../translate/translate';
import { undefinedReferences } from './anchors';
import { deletedAttributes, tables } from './code';
import { note, warning, type Finding } from './finding';
import { blankLinesInListedCode, hardWraps, lineEnds, listsLeftAsText, markdownUnderTags } from './lines';
import { accidentalMath, unknownMath } from './math';
import type { Reading } from './reading';
import {
  addressesThatRunOn,
  bracketsBeforeLinks,
  embeds,
  escapedAngles,
  otherDialects,
  spacesInAddresses,
  stars,
  underscores,
  videoAddresses,
} from './signs';
import { html } from './tags';

const RULES = [
  ...[hardWraps, lineEnds, blankLinesInListedCode, markdownUnderTags, listsLeftAsText],
  ...[underscores, addressesThatRunOn, videoAddresses, undefinedReferences],
  ...[stars, bracketsBeforeLinks, escapedAngles, otherDialects, spacesInAddresses, embeds],
  ...[accidentalMath, unknownMath, deletedAttributes, tables, html],
];

/** What Velog would show otherwise than it looks, and that only the writer can settle. */
export const checkBody = (reading: Reading): Finding[] => RULES.flatMap((rule) => rule(reading));

/** What translation would mend, and does not: all while it is off, and otherwise what Velog already holds as it is. */
export function untranslated(reading: Reading, translation: Translation | undefined): Finding[] {
  const { body } = reading;
  if (translation && !translation.held) return [];
  const changes = PASSES.filter(({ hint }) => hint.test(body)).flatMap((pass) => {
    const { held, fresh } = changesOf(pass, reading, { ...translation, links: new Map() });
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

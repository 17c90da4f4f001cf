import * as l10n from '@vscode/l10n';
import { lineEnd } from '../text';
import { PASSES } from '../translate/translate';
import { undefinedReferences } from './anchors';
import { deletedAttributes, tables } from './code';
import { warning, type Finding } from './finding';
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

/** With translation switched off, what it would have mended. */
export function untranslated(reading: Reading): Finding[] {
  const { body } = reading;
  const changes = PASSES.flatMap((pass) => (pass.hint.test(body) ? pass.changes(reading, { links: new Map() }) : []));
  return changes.flatMap((edits) => {
    const from = edits[0]?.from;
    if (from === undefined) return [];
    const message = l10n.t('Velog does not understand this as it is written, and velog.translate is off.');
    return warning('untranslated', { from, to: lineEnd(body, from) }, message, {
      title: l10n.t('Rewrite it for Velog'),
      edits,
    });
  });
}

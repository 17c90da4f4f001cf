import * as l10n from '@vscode/l10n';
import { choose, compareInstead, type Caller } from '../../model/question';
import { accountLine, brief, paragraphs } from '../../model/wording';
import type { Difference } from './plan';

/** Room for the whole of anything but an About page. */
const MOST_SHOWN = 300;
const LEAD_IN = 20;

const isLong = ({ before, after }: Difference) => Math.max(before.length, after.length) > MOST_SHOWN;

/** Long texts are shown from just before their first difference. */
function excerptsOf(difference: Difference): string[] {
  const [before, after] = [Array.from(difference.before), Array.from(difference.after)];
  const same = [...after, undefined].findIndex((character, index) => character !== before[index]);
  const from = isLong(difference) ? Math.max(0, same - LEAD_IN) : 0;
  return [before, after].map(
    (text) => (from > 0 ? '…' : '') + (brief(text.slice(from).join(''), MOST_SHOWN) || l10n.t('(none)')),
  );
}

function linesOf(difference: Difference): string {
  const [before = '', after = ''] = excerptsOf(difference);
  const lines = [
    difference.label,
    l10n.t('Now: {0}', before),
    l10n.t('New: {0}', after),
    isLong(difference) &&
      l10n.t('New text: {0} characters, from {1}.', difference.after.length, difference.before.length),
    difference.obsoleteLink !== undefined &&
      l10n.t('Velog no longer takes this kind of link, so any change to your links removes it.'),
  ];
  return lines.filter(Boolean).join('\n');
}

export async function confirmProfileChange(
  caller: Caller,
  differences: readonly Difference[],
  username: string,
): Promise<void> {
  const long = differences.find(isLong);
  const answer = await choose(caller, {
    id: 'profile',
    message: l10n.t('Change your public profile?'),
    detail: paragraphs(...differences.map(linesOf), accountLine(username)),
    choices: long ? ['compare', 'update'] : ['update'],
    isFirstHarmless: long !== undefined,
  });
  if (long && answer === 'compare') await compareInstead(() => caller.compare(long.label, long.before, long.after));
}

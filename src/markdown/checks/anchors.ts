import * as l10n from '@vscode/l10n';
import { labelKey } from '../destinations';
import { fragmentOf, headingId, type Link } from '../links';
import { matchAt } from '../text';
import { replacing, spanOf, warning, type Finding, type Fix } from './finding';
import type { Reading } from './reading';

const MOST_OFFERED = 3;
const MOST_COMPARED = 500;

const loosely = (id: string) => id.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** Turns `[words](target)` into its words. */
export function unlinking(body: string, link: Link): Fix | undefined {
  const before = matchAt(/(?<=(?<![!\]])(\[([^[\]\n]{1,500})\]\(<?))/y, body, link.from);
  const after = matchAt(/>?(?: "[^"\n]{0,500}")?\)/y, body, link.to);
  if (!before?.[1] || !after) return undefined;
  const whole = { from: link.from - before[1].length, to: link.to + after[0].length };
  return replacing(l10n.t('Keep only the words'), whole, before[2] ?? '');
}

/** A link to a heading that the page will not have. A link to another file is sent with its fragment made an id. */
export function missingHeading(body: string, link: Link, anchors: ReadonlySet<string>): Finding | undefined {
  const isHere = link.target.startsWith('#');
  const typed = fragmentOf(link.target);
  if (/^(top)?$/i.test(typed) || anchors.has(isHere ? typed : headingId(typed))) return undefined;
  const wanted = loosely(typed);
  const all = [...anchors].slice(0, MOST_COMPARED).filter((anchor) => loosely(anchor) !== '');
  const same = all.filter((anchor) => loosely(anchor) === wanted);
  const near = all.filter((anchor) => loosely(anchor).includes(wanted) || wanted.includes(loosely(anchor)));
  const at = body.slice(link.from, link.to).indexOf('#');
  const fragment = { from: link.from + at, to: link.to };
  const fixes = (at < 0 ? [] : same.length > 0 ? same : near)
    .slice(0, MOST_OFFERED)
    .map((anchor) => replacing(l10n.t('Use {0}', `#${anchor}`), fragment, `#${anchor}`));
  const message = isHere
    ? l10n.t('On Velog no heading of this post has the id "{0}".', typed.slice(0, 100))
    : l10n.t('On Velog no heading of that post has the id "{0}".', typed.slice(0, 100));
  const otherwise =
    isHere || at < 0 ? unlinking(body, link) : replacing(l10n.t('Link to the whole post'), fragment, '');
  return warning('missing-heading', link, message, ...fixes, otherwise);
}

/** `[words][label]` counts only in a post that defines other labels, since `[a][b]` is usually an index or a tag. */
export function undefinedReferences({ prose }: Reading): Finding[] {
  const keyOf = (label = '') => labelKey(label);
  const defined = new Set(
    Array.from(prose.matchAll(/^ {0,3}\[([^^\]\n][^\]\n]{0,200})\]: *\S+[./]\S/gm), (match) => keyOf(match[1])),
  );
  const uses =
    defined.size > 0 ? [...prose.matchAll(/(?<![\w\]\\!])\[([^[\]\n]{2,200})\]\[([^^[\]\n]{1,200})\](?![([])/g)] : [];
  return uses
    .filter((use) => !defined.has(keyOf(use[2])))
    .map((use) => {
      const message = l10n.t('No line defines the link [{0}], so Velog shows the brackets.', use[2] ?? '');
      return warning(
        'missing-definition',
        spanOf(use),
        message,
        replacing(l10n.t('Keep only the words'), spanOf(use), use[1] ?? ''),
      );
    });
}

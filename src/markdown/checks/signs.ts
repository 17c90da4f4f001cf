import * as l10n from '@vscode/l10n';
import { nameToEmoji } from 'gemoji';
import { forwardSearch, matchAt, type TextEdit } from '../text';
import { inserting, note, replacing, spanOf, warning, type Finding } from './finding';
import type { Reading } from './reading';

/** A star that multiplies, points or matches files, as opposed to one that touches the words that it stresses. */
const PLAIN_STAR =
  /(?<=[^\s>][ \t]{1,9})\*(?=\s|$)|\*(?=\.\w)|(?<=[\w.][/.])\*(?![\p{L}\d])|(?<=[\w)\]])\*(?=[\w(])|(?<=[(['"])\*(?=[)\]'"])|(?<=\b(?:int|char|void|float|double|long))\*|(?<=\b(?:int|char|void|float|double|long) |[a-z], )\*(?=[a-z]\w*\b(?![ \w]*\*(?!\w)))/uy;

/** Velog pairs any two single stars of a paragraph, whatever stands beside them. */
export function stars({ words, runs }: Reading): Finding[] {
  return runs.flatMap(({ from, to }) => {
    const singles = Array.from(words.slice(from, to).matchAll(/\*(?<![\\*]\*)(?!\*)/g), ({ index }) => from + index);
    const isPlain = (at: number | undefined) => at !== undefined && matchAt(PLAIN_STAR, words, at) !== null;
    const paired = singles.filter((at, index) => isPlain(at) && isPlain(singles[index ^ 1]));
    const [first, second] = paired;
    if (first === undefined || second === undefined || !words.slice(first + 1, second).trim()) return [];
    const message = l10n.t('Velog drops these two asterisks, and sets what is between them in italics.');
    const escape = inserting(l10n.t('Escape the asterisks'), '\\', ...singles.filter(isPlain));
    return warning('asterisks', { from: first, to: second + 1 }, message, escape);
  });
}

/** On Velog even an underscore inside a word starts italics, which the next one at a word's end closes. */
export function underscores({ words, runs }: Reading): Finding[] {
  return runs.flatMap(({ from, to }) => {
    const text = words.slice(from, to);
    const first = /(?<!\\)_/.exec(text)?.index ?? 0;
    const pair = matchAt(/(?<=[a-z\d])_[a-z\d](?:[^_*]|_(?=[a-z\d])){0,300}(?<=[a-z\d])_(?!\w)/iy, text, first);
    if (!pair) return [];
    const places = Array.from(pair[0].matchAll(/_/g), ({ index }) => from + first + index);
    const message = l10n.t('Velog drops two of these underscores, and sets what is between them in italics.');
    return warning(
      'underscores',
      spanOf(pair, from),
      message,
      inserting(l10n.t('Escape the underscores'), '\\', ...places),
    );
  });
}

const RUNS_ON =
  /(?<=^|\s)https?:\/\/[!#-&*-;=?-Z^-z~]{1,500}[a-z\d](?=(?:에서|으로|[에을를은는이가의로와과])[는도]?(?:\s|$))/gim;

export const addressesThatRunOn = ({ prose }: Reading): Finding[] =>
  Array.from(prose.matchAll(RUNS_ON), (match) => {
    const message = l10n.t('Velog takes the Korean after this address for a part of it.');
    const fix = replacing(l10n.t('Make it a link'), spanOf(match), `[${match[0]}](${match[0]})`);
    return warning('address-runs-on', spanOf(match), message, fix);
  });

export const videoAddresses = ({ prose }: Reading): Finding[] =>
  Array.from(prose.matchAll(/(?<=!youtube\[)https?:\/\/[^\s\]]{1,300}(?=\])/g), (match) => {
    const id = /(?:[?&]v=|youtu\.be\/|\/(?:embed|shorts|live)\/)([\w-]{11})/.exec(match[0])?.[1];
    const fix = id !== undefined && replacing(l10n.t('Write {0}', id), spanOf(match), id);
    return warning('embed', spanOf(match), l10n.t("This embed takes the video's id, and not its address."), fix);
  });

const BEFORE_LINK = /(?<![\\!\]])\[([^[\]\n]{1,200})\](?=\s{0,9}\[)/g;
const LINK_START = /\s{0,9}\[(?:[^[\]\n]|\[[^[\]\n]{0,200}\]){1,1000}\]\(/y;

export function bracketsBeforeLinks({ words, prose }: Reading): Finding[] {
  return [...words.matchAll(BEFORE_LINK)]
    .filter(({ index, 1: label = '' }) => {
      const isTaskBox = /^[ xX]$/.test(label) && matchAt(/(?<=[-*+.)][ \t]{1,4})/y, words, index);
      const isParted = matchAt(/[^\]]*\][ \t]*\n[ \t]*\n/y, words, index);
      const isBeforeLink = matchAt(LINK_START, prose, index + label.length + 2) !== null;
      return isBeforeLink && !isTaskBox && !isParted && !label.startsWith('^') && !label.startsWith('!');
    })
    .map((match) => {
      const span = spanOf(match);
      const message = l10n.t('Velog reads these brackets as part of the link after them, which then falls apart.');
      return warning(
        'brackets-before-link',
        span,
        message,
        inserting(l10n.t('Escape the brackets'), '\\', span.from, span.to - 1),
      );
    });
}

export function escapedAngles({ body, words }: Reading): Finding[] {
  // A tag has been blanked out, and still has its backslash before it.
  const backslashes = [...words.matchAll(/(?<!\\)\\/g)].filter(({ index }) => body[index + 1] === '<');
  return backslashes.map(({ index }) => {
    const span = { from: index, to: index + 2 };
    const message = l10n.t('On Velog a backslash does not escape "<", and is shown.');
    return warning('escaped-angle', span, message, replacing(l10n.t('Write {0}', '&lt;'), span, '&lt;'));
  });
}

/** Whether bold is already on at an offset, where more of it would switch it off. */
function isInBold(prose: string, offset: number): boolean {
  const before =
    prose
      .slice(Math.max(0, offset - 2_000), offset)
      .split(/\n[ \t>]*(?:\n|[-*+] |\d+\. )/)
      .at(-1) ?? '';
  const isOpen = (marks: RegExp) => (before.match(marks)?.length ?? 0) % 2 === 1;
  return isOpen(/(?<!\\)\*\*/g) || isOpen(/(?<!\\)__/g) || isOpen(/<\/?(?:b|strong)>/gi);
}

export const HIGHLIGHT = /(?<![=!<>\w\\])==(?![\s=>)]|[와과은는을를로]\s)([^=\n]{1,300})(?<![\s(<!\\])==(?![=>\w])/g;

/** Makes a highlight bold, or plain where it is in bold already. */
export function bolding({ words, prose }: Reading, match: RegExpExecArray): TextEdit[] {
  const { from, to } = spanOf(match);
  const isMarked = /\*|__/.test(match[0]) || [from - 1, to].some((at) => words[at] === '*') || isInBold(prose, from);
  const [text, space] = [isMarked ? '' : '**', / *(?===$)/.exec(match[0])?.[0] ?? ''];
  return [
    { from, to: from + 2, text },
    { from: to - 2 - space.length, to, text: text + space },
  ];
}

export const highlights = (reading: Reading): Finding[] =>
  Array.from(reading.words.matchAll(HIGHLIGHT), (match) => {
    const edits = bolding(reading, match);
    const title = edits[0]?.text ? l10n.t('Make it bold') : l10n.t('Remove the signs');
    const message = l10n.t('Velog has no highlighting, and shows the == signs.');
    return warning('highlight', spanOf(match), message, { title, edits });
  });

const EMOJI_CODE =
  /(?<![\w:\\]):([a-z+](?:[\w+-]|\\_){0,40}|-1|100(?<=(?:^|\s):100)):(?![a-z\d_:]|:?\/)|(?<![\w:]):(\w{2,40}):(?=:\w{2,40}:)|(?<=:[\w+]{2,40}:):(\w{2,40}):/gm;

export const emojiCodes = ({ words }: Reading): Finding[] =>
  [...words.matchAll(EMOJI_CODE)].flatMap((match) => {
    const name = match[0].slice(1, -1).replaceAll('\\', '');
    const emoji = Object.hasOwn(nameToEmoji, name) ? nameToEmoji[name] : undefined;
    if (!emoji) return [];
    const message = l10n.t('Velog shows {0} as it is typed.', match[0]);
    return warning('emoji-code', spanOf(match), message, replacing(l10n.t('Write {0}', emoji), spanOf(match), emoji));
  });

/** In a post about DNS or HTTP, such a name is the subject and no link. */
export function bareAddresses({ words, prose }: Reading): Finding[] {
  const addresses = [...words.matchAll(/(?<=^|[\s(])www(?:\.[a-z\d-]{1,63}){2,9}(?:\/[!-(*-~]*(?<![.,]))?/gim)].filter(
    ({ 0: address, index }) =>
      matchAt(/\S*[ \t]*(?:참고|참조)/y, prose, index) !== null ||
      (!address.includes('example') &&
        (address.includes('/') || matchAt(/(?<=^[-* ]{0,9}|(?:참고|출처) ?: ?)\S*[ \t]*$/my, prose, index) !== null)),
  );
  return addresses.map((match) => {
    const message = l10n.t('Velog makes no link of an address without https://.');
    const link = `[${match[0]}](https://${match[0]})`;
    return note('www-address', spanOf(match), message, replacing(l10n.t('Make it a link'), spanOf(match), link));
  });
}

/** Local pictures are found all the same, and sent with their new address. */
export function spacesInAddresses({ prose }: Reading): Finding[] {
  const links = prose.matchAll(/(?<=\]\()https?:\/\/[^\s()"']{1,2000}(?: {1,9}[^\s()"'=][^\s()]{0,500}){1,20}(?=\))/gi);
  return Array.from(links, (match) => {
    const message = l10n.t('An address ends at a space, so Velog shows this as text.');
    const fix = replacing(l10n.t('Write {0}', '%20'), spanOf(match), match[0].replaceAll(' ', '%20'));
    return warning('space-in-address', spanOf(match), message, fix);
  });
}

export function embeds({ words, runs, body }: Reading): Finding[] {
  const nextEmbed = forwardSearch(words, /(?<!\\)!(?:youtube|codesandbox|codepen|twitter)\[[^\]\n]{1,300}\](?!\()/);
  return runs.flatMap(({ from, to, node }) => {
    const found: Finding[] = [];
    let hasOne = false;
    for (let at = nextEmbed(from); at < to; at = nextEmbed(at + 1)) {
      const isAfterText = matchAt(/(?<=(?:^[ \t>]{0,40}|[*_~)\u0001\u0004]))/my, words, at) === null && at > from; // eslint-disable-line no-control-regex -- They stand in for code and tags.
      const span = { from: at, to: words.indexOf(']', at) + 1 };
      if (isAfterText || hasOne || node.name !== 'Paragraph') {
        const gap = /\s*$/.exec(body.slice(Math.max(from, at - 40), at))?.[0].length ?? 0;
        const isPlain = node.name === 'Paragraph' && node.parent?.name === 'Document';
        const fix = isPlain && replacing(l10n.t('Give it a paragraph of its own'), { from: at - gap, to: at }, '\n\n');
        found.push(
          warning(
            'embed',
            span,
            l10n.t('Velog shows an embed as text unless it starts a line, and is the first in its paragraph.'),
            fix,
          ),
        );
      } else hasOne = true;
    }
    return found;
  });
}

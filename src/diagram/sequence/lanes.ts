import { at, sum } from '../geometry';
import { COLUMN_PX, READABLE_PX } from '../limits';
import type { Measure, TextBlock } from '../text';
import { BOLD, TEXT, wordsOf, wrapWhole } from './labels';
import { depthOf, flattened, participantsOf, type Participant, type Sequence } from './model';

export const MARGIN = 16;
/** From a block's frame to the frame inside it. */
export const INSET = 8;
export const SELF_LOOP = 26;

const NAME_PADDING = 14;
const NAME_WIDTHS = [160, 124, 100, 84, 68, 52];
const WIDEST_WISH = 380;
const WIDEST_READABLE = Math.floor((COLUMN_PX * TEXT.px) / READABLE_PX);

export interface Lane {
  participant: Participant;
  name: TextBlock;
  /** Of the name's card. */
  w: number;
  /** Of the lifeline. */
  x: number;
  /** When names are too many for one row, every other one is in a second. */
  tier: 0 | 1;
}

/**
 * Places the lifelines. Only the names set the least width, since a label may wrap and span lanes. What is left of
 * the column goes to the gaps that hold the longest labels.
 */
export function lanesOf(sequence: Sequence, measure: Measure): { lanes: Lane[]; width: number } {
  const { participants } = sequence;
  const side = 14 + INSET * depthOf(sequence.statements);
  const arranged = (nameWidth: number, isStaggered: boolean) => {
    const cards = participants.map((participant, index) => {
      const name = wrapWhole(measure, participant.label, BOLD, nameWidth, 160);
      const tier: Lane['tier'] = isStaggered && index % 2 === 1 ? 1 : 0;
      return { participant, name, w: Math.max(52, name.w + NAME_PADDING), tier };
    });
    const gaps = leastGaps(cards, side);
    return { cards, gaps, width: sum(gaps) + 2 * MARGIN };
  };
  const tries = [
    ...NAME_WIDTHS.slice(0, -1).map((name) => [name, false, COLUMN_PX] as const),
    ...NAME_WIDTHS.slice(-2).map((name) => [name, false, WIDEST_READABLE] as const),
    ...NAME_WIDTHS.slice(1, 3).map((name) => [name, true, COLUMN_PX] as const),
    ...NAME_WIDTHS.slice(1).map((name) => [name, true, WIDEST_READABLE] as const),
  ];
  const [nameWidth, isStaggered] =
    tries.find(([name, staggered, most]) => arranged(name, staggered).width <= most) ?? at(tries, -1);
  const least = arranged(nameWidth, isStaggered);
  const width = Math.max(COLUMN_PX, Math.ceil(least.width));
  const wished = wishedGaps(sequence, least.gaps, measure);
  const share = Math.min(1, (width - least.width) / (sum(wished) - sum(least.gaps) || 1));
  const gaps = least.gaps.map((gap, index) => gap + (at(wished, index) - gap) * share);
  let x = (width - sum(gaps)) / 2;
  return { width, lanes: least.cards.map((card, index) => ({ ...card, x: Math.round((x += at(gaps, index))) })) };
}

/** The gap before each lifeline, and the one after the last. */
function leastGaps(cards: readonly Omit<Lane, 'x'>[], side: number): number[] {
  const gaps: number[] = [];
  for (let index = 0; index <= cards.length; index++) {
    const [earlier, before, card] = [cards[index - 2], cards[index - 1], cards[index]];
    const boxEdges = before?.participant.box === card?.participant.box ? [] : [before, card];
    const forBoxes = 7 * boxEdges.filter((each) => each?.participant.box !== undefined).length;
    if (!before || !card) gaps.push(Math.max(side, ((before ?? card)?.w ?? 0) / 2 + forBoxes));
    else if (before.tier === card.tier) gaps.push((before.w + card.w) / 2 + 6 + forBoxes);
    else {
      // A lifeline passes beside the names of the other row.
      const besideEarlier = earlier ? (earlier.w + card.w) / 2 + 6 - at(gaps, -1) : 0;
      gaps.push(Math.max(besideEarlier, Math.max(before.w, card.w) / 2 + 4) + forBoxes);
    }
  }
  return gaps;
}

/** The gaps at which no label would wrap or cross a lifeline. */
function wishedGaps({ participants, statements }: Sequence, least: readonly number[], measure: Measure): number[] {
  const places = new Map(participants.map(({ id }, index) => [id, index]));
  const wishes = flattened(statements).flatMap((statement) => {
    if (statement.kind !== 'message' && statement.kind !== 'note') return [];
    const lanes = participantsOf(statement).map((id) => places.get(id) ?? 0);
    const [first, last] = [Math.min(...lanes), Math.max(...lanes)];
    const lines = wordsOf(statement.text).split('\n');
    const room = Math.min(WIDEST_WISH, Math.max(...lines.map((line) => measure(line, TEXT)))) + 36;
    if (first < last) return [{ from: first + 1, to: last + 1, room }];
    const before = { from: first, to: first + 1 };
    const after = { from: first + 1, to: first + 2 };
    if (statement.kind === 'message') return [{ ...after, room: room + SELF_LOOP }];
    if (statement.placement === 'over') return [before, after].map((gap) => ({ ...gap, room: room / 2 }));
    return [{ ...(statement.placement === 'left' ? before : after), room }];
  });
  const gaps = least.map((gap, index) => (index === 0 || index === least.length - 1 ? gap : Math.max(gap + 20, 150)));
  for (const { from, to, room } of wishes.sort((a, b) => a.to - a.from - (b.to - b.from))) {
    const lacking = Math.max(0, room - sum(gaps.slice(from, to)));
    for (let index = from; index < to; index++) gaps[index] = at(gaps, index) + lacking / (to - from);
  }
  return gaps;
}

import { at, clamp, type Box } from '../geometry';
import { wrap, type Measure, type TextBlock } from '../text';
import { BOLD, TEXT, wordsOf, wrapWhole } from './labels';
import { INSET, MARGIN, SELF_LOOP, type Lane } from './lanes';
import { flattened, participantsOf, statementsIn } from './model';
import type { Fragment, Highlight, Message, Note, Statement } from './model';

export const BAR = 8;
export const GLYPH = 22;
export const TAG = { h: 21, padding: 14 };

const GAP = 13;
/** About a screen. Past it, a reader no longer sees whose lifeline is whose. */
const NAMES_EVERY = 800;
/** A label may be this wide, though its arrow is shorter. */
const SPANNING = 230;

export interface Words {
  text: TextBlock;
  box: Box;
}

export interface Arrow {
  message: Message;
  from: { x: number; y: number };
  to: { x: number; y: number };
  label: Words;
  number?: number;
}

export interface Frame {
  block: Fragment | Highlight;
  box: Box;
  /** A fragment's conditions. Each but the first is under a dividing line at `y`. */
  sections: (Words & { y: number })[];
}

interface Span {
  left: number;
  right: number;
}

const NO_SPAN: Span = { left: Infinity, right: -Infinity };
const joined = (one: Span, other: Span): Span => ({
  left: Math.min(one.left, other.left),
  right: Math.max(one.right, other.right),
});
const spanOf = ({ x, w }: Box): Span => ({ left: x, right: x + w });
const within = (room: Span, x: number, w: number) => Math.max(room.left, Math.min(x, room.right - w));
const cardHeight = ({ name, participant }: Lane) => name.h + 14 + (participant.kind === 'participant' ? 0 : GLYPH);

/** Places a sequence's statements from top to bottom, each under the one before it. */
export class Rows {
  readonly cards: { lane: Lane; box: Box }[] = [];
  readonly arrows: Arrow[] = [];
  /** One that is beside its lifeline, or lies on others too, marks its own, at `ownXs`. */
  readonly notes: (Words & { ownXs: number[] })[] = [];
  /** Each before those inside it. */
  readonly frames: Frame[] = [];
  readonly bars: Box[] = [];
  /** Each row of repeated names. Nothing else is beside one, so a picture can end there. */
  readonly repeats: { top: number; bottom: number }[] = [];
  /** `bottom` is set where a participant is destroyed. */
  readonly lifelines = new Map<Lane, { top: number; bottom?: number }>();

  readonly #lanes: Map<string, Lane>;
  readonly #open = new Map<Lane, Box[]>();
  #numbering = { next: 1, step: 1, isShown: false };
  #namedAt = 0;
  #statementsLeft = 0;
  /** Where an `activate` or `deactivate` takes hold: at the message before it, if nothing came between. */
  #mark = 0;

  constructor(
    private readonly lanes: readonly Lane[],
    private readonly width: number,
    private readonly measure: Measure,
    public y: number,
  ) {
    this.#lanes = new Map(lanes.map((lane) => [lane.participant.id, lane]));
  }

  placeAll(statements: readonly Statement[]): void {
    this.#statementsLeft = flattened(statements).length;
    const first = this.lanes.filter(({ participant }) => participant.createdBy === undefined);
    for (const { lane, box } of this.#names(first)) this.lifelines.set(lane, { top: box.y + box.h });
    this.#statements(statements, { left: MARGIN - 4, right: this.width - MARGIN + 4 });
    this.#mark = this.y;
    for (const [lane, open] of this.#open) while (open.length > 0) this.#deactivate(lane);
    if (this.y - this.#namedAt > NAMES_EVERY / 2) this.y = this.#repeatNames();
    else this.y += 4;
  }

  #lane(id: string): Lane {
    const lane = this.#lanes.get(id);
    if (!lane) throw new Error(`There is no participant "${id}".`);
    return lane;
  }

  #names(lanes: readonly Lane[]) {
    const from = this.cards.length;
    for (const tier of [0, 1]) {
      const row = lanes.filter((lane) => lane.tier === tier);
      if (row.length === 0) continue;
      const h = Math.max(...row.map(cardHeight));
      for (const lane of row) this.cards.push({ lane, box: { x: lane.x - lane.w / 2, y: this.y, w: lane.w, h } });
      this.y += h + 6;
    }
    this.#mark = this.#namedAt = this.y += GAP - 6;
    return this.cards.slice(from);
  }

  /** Returns where they end. */
  #repeatNames(): number {
    const top = (this.y += 4);
    this.#names(this.lanes.filter((lane) => this.lifelines.has(lane) && !this.lifelines.get(lane)?.bottom));
    if (this.#statementsLeft > 0) this.repeats.push({ top, bottom: this.y - GAP });
    return this.y - GAP;
  }

  #statements(statements: readonly Statement[], room: Span, depth = 0): Span {
    let used = NO_SPAN;
    for (const statement of statements) {
      if (statement.kind === 'autonumber') {
        const { start, step, visible } = statement;
        const before = this.#numbering;
        this.#numbering = { next: start ? start : before.next, step: step ? step : before.step, isShown: visible };
      } else if (statement.kind === 'activation') {
        const lane = this.#lanes.get(statement.participant);
        if (lane && statement.active) this.#activate(lane);
        else if (lane) this.#deactivate(lane);
      } else {
        // Names wait for a block to end, unless it is very long, and are not repeated just before the last ones.
        const isDue = this.y - this.#namedAt > NAMES_EVERY * (depth === 0 ? 1 : 1.6);
        if (isDue && this.#statementsLeft > 4) this.#repeatNames();
        used = joined(used, this.#place(statement, room, depth));
      }
      this.#statementsLeft--;
    }
    return used;
  }

  #place(statement: Message | Note | Fragment | Highlight, room: Span, depth: number): Span {
    if (statement.kind === 'message') return this.#message(statement, room);
    return statement.kind === 'note' ? this.#note(statement, room) : this.#block(statement, room, depth);
  }

  #activate(lane: Lane): void {
    const open = this.#open.get(lane) ?? [];
    const bar = { x: lane.x - BAR / 2 + (Math.min(open.length, 3) * BAR) / 2, y: this.#mark, w: BAR, h: 0 };
    this.#open.set(lane, open);
    open.push(bar);
    this.bars.push(bar);
  }

  #deactivate(lane: Lane): void {
    const bar = this.#open.get(lane)?.pop();
    if (bar) bar.h = Math.max(10, this.#mark - bar.y);
  }

  /** Where an arrow meets a lane on its left (-1) or right (1). */
  #edge(lane: Lane, side: number): number {
    const bar = this.#open.get(lane)?.at(side > 0 ? -1 : 0);
    return bar ? bar.x + (side > 0 ? BAR : 0) : lane.x;
  }

  /** In `fitting` if two lines of whole words hold it there, and else across other lanes. */
  #wrap(label: string, fitting: number, room: number): TextBlock {
    const wide = wrapWhole(this.measure, label, TEXT, Math.max(fitting, SPANNING), room);
    if (fitting >= SPANNING || fitting < 60) return wide;
    const narrow = wrap(this.measure, wordsOf(label), { font: TEXT, width: fitting, widestWord: room });
    return narrow.w <= fitting && narrow.lines.length <= Math.max(2, wide.lines.length) ? narrow : wide;
  }

  #message(message: Message, room: Span): Span {
    const [from, to] = [this.#lane(message.from), this.#lane(message.to)];
    const { next, step, isShown } = this.#numbering;
    this.#numbering.next = Math.round((next + step) * 100) / 100;
    const { label, top, bottom } =
      from === to ? this.#ownLabel(message, from, room) : this.#label(message, room, isShown);
    const side = Math.sign(to.x - from.x) || 1;
    const start = { x: this.#edge(from, side), y: top };
    this.#mark = bottom;
    if (message.activation === 'activate') this.#activate(to);
    if (message.activation === 'deactivate') this.#deactivate(from);
    const end = { x: this.#edge(to, from === to ? 1 : -side), y: bottom };
    this.y = Math.max(bottom + (isShown ? 2 : 0), label.box.y + label.box.h - 4) + GAP;
    let used = joined(spanOf(label.box), {
      left: Math.min(from.x, to.x) - 10,
      right: Math.max(from.x, to.x) + (from === to ? SELF_LOOP + BAR : 10),
    });
    for (const lane of new Set([from, to])) {
      if (lane.participant.createdBy === message.ast) {
        const h = cardHeight(lane);
        const box = { x: lane.x - lane.w / 2, y: from === to ? bottom + 6 : bottom - 14, w: lane.w, h };
        this.cards.push({ lane, box });
        this.lifelines.set(lane, { top: box.y + h });
        if (from !== to) (lane === to ? end : start).x = lane.x + ((lane === to ? -side : side) * lane.w) / 2;
        this.y = Math.max(this.y, box.y + h + GAP);
        used = joined(used, spanOf(box));
      }
      const lifeline = this.lifelines.get(lane);
      if (lifeline && lane.participant.destroyedBy === message.ast) {
        while (this.#open.get(lane)?.length) this.#deactivate(lane);
        lifeline.bottom = this.y;
        this.y += GAP;
      }
    }
    this.arrows.push({ message, from: start, to: end, label, number: isShown ? next : undefined });
    return used;
  }

  /** Over the arrow. */
  #label({ from, to, text: typed, ast }: Message, room: Span, isNumbered: boolean) {
    const ends = [this.#lane(from), this.#lane(to)];
    const [one, other] = [at(ends, 0).x, at(ends, 1).x];
    const text = this.#wrap(typed, Math.abs(other - one) - 14, room.right - room.left);
    const box = { x: within(room, (one + other - text.w) / 2, text.w), y: this.y, w: text.w, h: text.h };
    const isCreating = ends.some(({ participant }) => participant.createdBy === ast);
    const isOverNumber = isNumbered && box.x < one + 16 && box.x + box.w > one - 16;
    const y = this.y + Math.max(text.h, 4) + (isCreating ? 16 : isOverNumber ? 10 : 5);
    return { label: { text, box }, top: y, bottom: y };
  }

  /** Beside the loop of a message to oneself: on its right, unless only the left has room. */
  #ownLabel(message: Message, lane: Lane, room: Span) {
    const [after, before] = [lane.x + SELF_LOOP + BAR + 8, lane.x - 16];
    const [onRight, onLeft] = [room.right - after, before - room.left];
    const toNext = (this.lanes[this.lanes.indexOf(lane) + 1]?.x ?? room.right) - after - 8;
    const right = this.#wrap(message.text, toNext, Math.max(1, onRight));
    const isRight = onRight >= Math.min(SPANNING, onLeft) || (!right.isCut && right.lines.length <= 2 && onRight > 60);
    const text = isRight ? right : this.#wrap(message.text, 0, onLeft);
    const h = Math.max(text.h, 22);
    const box = { x: isRight ? after : before - text.w, y: this.y + 2 + (h - text.h) / 2, w: text.w, h: text.h };
    return { label: { text, box }, top: this.y + h / 2 - 7, bottom: this.y + h / 2 + 11 };
  }

  #note({ participants, placement, text: typed }: Note, room: Span): Span {
    const xs = participants.map((id) => this.#lane(id).x);
    const [left, right] = [Math.min(...xs), Math.max(...xs)];
    const widest = room.right - room.left;
    const beside = placement === 'left' ? left - 12 - room.left : room.right - right - 12;
    const fitting = placement === 'over' ? Math.max(right - left + 24, 320) : clamp(beside - 18, 130, 300);
    const text = wrapWhole(this.measure, typed, TEXT, fitting, widest - 18);
    const w = Math.min(widest, Math.max(text.w + 18, right > left ? right - left + 40 : 0));
    const x = placement === 'over' ? (left + right - w) / 2 : placement === 'left' ? left - 12 - w : right + 12;
    const box = { x: within(room, x, w), y: this.y, w, h: text.h + 12 };
    const isOnOthers = this.lanes.some(
      (lane) => (lane.x < left || lane.x > right) && lane.x > box.x && lane.x < box.x + w,
    );
    this.notes.push({ text, box, ownXs: placement !== 'over' || isOnOthers ? [...new Set(xs)] : [] });
    this.#mark = this.y + box.h + 4;
    this.y += box.h + GAP - 2;
    return joined(spanOf(box), { left: left - 10, right: right + 10 });
  }

  #block(block: Fragment | Highlight, room: Span, depth: number): Span {
    const inner = { left: room.left + INSET, right: room.right - INSET };
    const ids = flattened(statementsIn(block)).flatMap(participantsOf);
    const lanes = ids.length > 0 ? ids.map((id) => this.#lane(id)) : this.lanes;
    let used = lanes.reduce((span, { x }) => joined(span, { left: x - 10, right: x + 10 }), NO_SPAN);
    const frame: Frame = { block, box: { x: 0, y: this.y, w: 0, h: 0 }, sections: [] };
    this.frames.push(frame);
    const sections = block.kind === 'rect' ? [{ label: undefined, statements: block.statements }] : block.sections;
    const tag = block.kind === 'rect' ? 0 : this.measure(tagOf(block), BOLD) + TAG.padding;
    for (const [index, { label, statements }] of sections.entries()) {
      if (label === undefined) this.y += 8;
      else {
        const indent = index === 0 ? tag : 0;
        const widest = inner.right - inner.left - indent;
        const text = wrapWhole(this.measure, label, BOLD, Math.max(used.right - used.left - indent, 320), widest);
        frame.sections.push({ text, y: this.y, box: { x: indent + INSET, y: this.y + 3, w: text.w, h: text.h } });
        const left = within(inner, used.left, indent + text.w);
        used = joined(used, { left, right: left + indent + text.w });
        this.y += Math.max(text.h + 4, index === 0 ? TAG.h : 0) + 8;
      }
      this.#mark = this.y;
      used = joined(used, this.#statements(statements, inner, depth + 1));
    }
    const [left, right] = [Math.max(room.left, used.left - INSET), Math.min(room.right, used.right + INSET)];
    frame.box = { x: left, y: frame.box.y, w: right - left, h: this.y - frame.box.y };
    for (const { box } of frame.sections) box.x += left;
    this.#mark = this.y + 4;
    this.y += GAP - 3;
    return { left, right };
  }
}

export const tagOf = ({ fragment }: Fragment) => fragment.replace('par_over', 'par');

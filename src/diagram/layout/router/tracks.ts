import {
  around,
  at,
  AXES,
  endOf,
  grown,
  middleOf,
  runsOf,
  axisOf,
  startOf,
  type Axis,
  type Box,
  type Point,
} from '../../geometry';
import type { Layout } from '../layout';

const PITCH = 12;
const LEAST_PITCH = 8;
const MARGIN = 78;
/** Inside this distance of a card there is no room for an arrowhead and a corner. */
const CLEARANCE = 16;

/**
 * The lattice that lines are drawn on. A track takes one line at a time and tracks lie apart, so lines can cross and
 * never overlap. What is kept for each direction of travel is at `2 * cell + axis`.
 */
export class Tracks {
  readonly places: [number[], number[]];
  readonly columns: number;
  /** How many cards, labels and titles cover each cell. */
  readonly blocked: Int16Array;
  /** How many lines run through. */
  readonly used: Int16Array;
  /** The extra cost of each pixel: near a card, or along a group's border. */
  readonly toll: Float32Array;
  readonly isCramped: Uint8Array;
  /** A bit for each group that a cell lies in. */
  readonly groups: Uint16Array;

  constructor({ cards, frames }: Layout) {
    const bounds = grown(around([...cards, ...frames.map(({ box }) => box)]), MARGIN);
    this.places = [placesAlong(cards, bounds, 0), placesAlong(cards, bounds, 1)];
    this.columns = this.places[0].length;
    const cells = this.columns * this.places[1].length;
    [this.blocked, this.used, this.toll] = [
      new Int16Array(cells),
      new Int16Array(2 * cells),
      new Float32Array(2 * cells),
    ];
    [this.isCramped, this.groups] = [new Uint8Array(cells), new Uint16Array(cells)];

    for (const card of cards) {
      this.block(card, 1);
      this.#each(grown(card, 40), (cell, x, y) => {
        const distance = Math.max(card.x - x, x - card.x - card.w, card.y - y, y - card.y - card.h);
        const toll = distance < CLEARANCE - 3 ? 1.2 : (40 - distance) / 130;
        if (distance < CLEARANCE) this.isCramped[cell] = 1;
        for (const axis of AXES) this.toll[2 * cell + axis] = Math.max(at(this.toll, 2 * cell + axis), toll);
      });
    }
    frames.forEach(({ box, chip }, frame) => {
      this.#each(box, (cell) => (this.groups[cell] = at(this.groups, cell) | (1 << frame)));
      for (const x of [box.x, box.x + box.w]) this.#charge(grown({ ...box, x, w: 0 }, 7), 1, 2);
      for (const y of [box.y, box.y + box.h]) this.#charge(grown({ ...box, y, h: 0 }, 7), 0, 2);
      for (const axis of AXES) this.#charge(grown(chip, 4), axis, 0.6);
    });
  }

  pointAt(cell: number): Point {
    return [at(this.places[0], cell % this.columns), at(this.places[1], Math.floor(cell / this.columns))];
  }

  /** `change` is 1 to put a thing down, and -1 to take it away. */
  block(box: Box, change: number): void {
    this.#each(grown(box, 4), (cell) => (this.blocked[cell] = at(this.blocked, cell) + change));
  }

  occupy(points: readonly Point[], change: number): void {
    for (const run of runsOf(points)) {
      const axis = axisOf(run);
      this.#each(
        grown(run, LEAST_PITCH - 2),
        (cell) => (this.used[2 * cell + axis] = at(this.used, 2 * cell + axis) + change),
      );
    }
  }

  /** The first and last track inside a range. */
  span(axis: Axis, from: number, to: number): [first: number, last: number] {
    const places = this.places[axis];
    const first = places.findIndex((place) => place >= from);
    return [first < 0 ? places.length : first, places.findLastIndex((place) => place <= to)];
  }

  #charge(box: Box, axis: Axis, toll: number): void {
    this.#each(box, (cell) => (this.toll[2 * cell + axis] = at(this.toll, 2 * cell + axis) + toll));
  }

  #each(box: Box, visit: (cell: number, x: number, y: number) => void): void {
    const [left, right] = this.span(0, box.x, box.x + box.w);
    const [top, bottom] = this.span(1, box.y, box.y + box.h);
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        visit(row * this.columns + column, at(this.places[0], column), at(this.places[1], row));
      }
    }
  }
}

/** A track through the middle of each card, then two to either side of it, and even steps between all those. */
function placesAlong(cards: readonly Box[], bounds: Box, axis: Axis): number[] {
  const fixed = [endOf(bounds, axis)];
  for (const steps of [0, 2, -2, 1, -1]) {
    for (const place of cards.map((card) => middleOf(card, axis) + steps * PITCH)) {
      if (fixed.every((other) => Math.abs(other - place) >= LEAST_PITCH)) fixed.push(place);
    }
  }
  const places = [startOf(bounds, axis)];
  for (const next of fixed.sort((a, b) => a - b)) {
    const last = at(places, -1);
    const steps = Math.min(Math.round((next - last) / PITCH), Math.floor((next - last) / (LEAST_PITCH + 1)));
    for (let step = 1; step < steps; step++) places.push(Math.round(last + ((next - last) * step) / steps));
    places.push(next);
  }
  return places;
}

import {
  at,
  AXES,
  centredOn,
  endOf,
  gapBetween,
  meet,
  middleOf,
  runsOf,
  SIDES,
  startOf,
  sum,
  type Axis,
  type Box,
  type Point,
  type Side,
} from '../../geometry';
import { isBound, linksBetween, type BoundLink } from '../../graph';
import { atBottom, slideChips } from '../frames';
import type { Layout, Line } from '../layout';
import { labelPlace } from './label-place';
import { loopsOf } from './loops';
import { portsOn } from './ports';
import { Search } from './search';
import { Tracks } from './tracks';

const DETOURS = 4;

/** Draws each line that has no points yet around the cards, and finds room for every label and title. */
export function route(layout: Layout): void {
  new Router(layout).run();
}

class Router {
  readonly #tracks: Tracks;
  readonly #search: Search;
  readonly #links: BoundLink[];
  /** Lines that the router may draw, and draw again. */
  readonly #free: Line[];

  constructor(private readonly layout: Layout) {
    this.#tracks = new Tracks(layout);
    this.#search = new Search(this.#tracks, layout.lines.length > 40 ? 1.6 : 1.1);
    this.#free = layout.lines
      .filter(({ points }) => points.length === 0)
      .sort((a, b) => this.#reach(a) - this.#reach(b));
    this.#links = layout.lines
      .map(({ link }) => link)
      .filter(isBound)
      .filter(({ points }) => !points);
  }

  run(): void {
    const { lines, frames, sizes } = this.layout;
    for (const { points, label } of lines) {
      this.#tracks.occupy(points, 1);
      if (label) this.#tracks.block(label, 1);
    }
    for (const line of this.#free) this.#draw(line);
    // The first lines were drawn in ignorance of the last.
    if (lines.length <= 40) for (const line of this.#free) if (line.points.length > 2) this.#draw(line);

    const stuck = slideChips(this.layout);
    const pinned = lines
      .filter(({ link }) => link.points ?? link.from?.side ?? link.to?.side)
      .flatMap(({ points }) => runsOf(points));
    const isPinnedUnder = (chip: Box) => pinned.some((run) => meet(run, chip, 2));
    for (const frame of stuck)
      if (isPinnedUnder(frame.chip) && !isPinnedUnder(atBottom(frame))) frame.chip = atBottom(frame);
    for (const { chip } of frames) this.#tracks.block(chip, 1);
    for (const { chip } of stuck) this.#evictFrom(chip);

    const waiting = () => lines.filter(({ link, label }) => !label && sizes.labels.has(link.index));
    for (let round = 0; round < 6 && waiting().length > 0; round++) {
      for (const line of waiting().filter((line) => !this.#label(line, false))) {
        if (!this.#label(line, false) && !this.#label(line, true)) this.#detour(line);
      }
    }
    for (const line of waiting()) if (!this.#label(line, false)) line.label = this.#middleOf(line);
  }

  /** Short, straight lines go first, and loops when the sides that are taken are known. */
  #reach({ link }: Line): number {
    if (!isBound(link)) return 0;
    const [from, to] = [at(this.layout.cards, link.from.node), at(this.layout.cards, link.to.node)];
    const distances = AXES.map((axis) => Math.abs(middleOf(from, axis) - middleOf(to, axis)));
    return from === to ? 1e6 : sum(distances) + (AXES.some((axis) => gapBetween(from, to, axis) < -30) ? 0 : 200);
  }

  #draw(line: Line, attempt = 0): void {
    const { link } = line;
    if (!isBound(link)) return;
    const { cards, frames, sizes } = this.layout;
    const [from, to] = [at(cards, link.from.node), at(cards, link.to.node)];
    this.#tracks.occupy(line.points, -1);
    const holdsAnEnd = (box: Box) => meet(box, from) || meet(box, to);
    const wish = {
      target: to,
      foreign: sum(frames.map(({ box }, frame) => (holdsAnEnd(box) ? 0 : 1 << frame))),
      shyness: sizes.labels.has(link.index) ? 0.9 : 0.2,
    };
    const ports = (card: Box, side: Side | undefined) =>
      portsOn(this.#tracks, card, side ? [side] : SIDES, this.#offsetOf(link, card));
    const found =
      from === to
        ? loopsOf(this.layout, line, this.#tracks, (ends) => this.#search.find({ ...wish, ...ends }))[attempt]
        : this.#search.find({ ...wish, starts: ports(from, link.from.side), ends: ports(to, link.to.side) });
    // With no way through, a direct line shows the author, and the audit, what is wrong.
    const direct = [from, to].map((card, end): Point => [middleOf(card, 0) + end, middleOf(card, 1)]);
    line.points = found ?? (line.points.length > 0 ? line.points : direct);
    this.#tracks.occupy(line.points, 1);
  }

  /** Lines between the same two cards spread around the middle of the smaller, in their order. */
  #offsetOf(link: BoundLink, card: Box) {
    const other = at(this.layout.cards, this.layout.cards[link.from.node] === card ? link.to.node : link.from.node);
    const toOther = (axis: Axis) =>
      startOf(card, axis) <= startOf(other, axis) && endOf(other, axis) <= endOf(card, axis)
        ? middleOf(other, axis) - middleOf(card, axis)
        : 0;
    const bundle = linksBetween(this.#links, link.from.node, link.to.node);
    const labels = bundle.map(({ index }) => this.layout.sizes.labels.get(index) ?? { w: 0, h: 0 });
    const place = bundle.indexOf(link) - (bundle.length - 1) / 2;
    const room =
      Math.min(...[link.from, link.to].map(({ node }) => at(this.layout.cards, node).w - 24)) /
      Math.max(1, bundle.length - 1);
    return {
      w: toOther(0) + place * Math.min(room, Math.max(22, ...labels.map(({ w }) => w / 2 + 14))),
      h: toOther(1) + place * Math.max(16, ...labels.map(({ h }) => h + 4)),
    };
  }

  #label(line: Line, mayEvict: boolean): boolean {
    const size = this.layout.sizes.labels.get(line.link.index);
    const box = size && labelPlace(this.layout, line, size, mayEvict);
    if (!box) return false;
    line.label = box;
    this.#tracks.block(box, 1);
    if (mayEvict) this.#evictFrom(box, line);
    return true;
  }

  #evictFrom(box: Box, owner?: Line): void {
    for (const line of this.#free) {
      if (line === owner || !runsOf(line.points).some((run) => meet(run, box, 2))) continue;
      if (line.label) this.#tracks.block(line.label, -1);
      line.label = undefined;
      this.#draw(line);
    }
  }

  /** Tries other ways for a line that has no room for its label anywhere. */
  #detour(line: Line): void {
    if (!this.#free.includes(line)) return;
    const barriers: Box[] = [];
    for (let attempt = 1; attempt <= DETOURS; attempt++) {
      const { x, y, w, h } = this.#middleOf(line);
      barriers.push(centredOn([x + w / 2, y + h / 2], { w: 24 * attempt, h: 24 * attempt }));
      for (const barrier of barriers) this.#tracks.block(barrier, 1);
      this.#draw(line, attempt);
      for (const barrier of barriers) this.#tracks.block(barrier, -1);
      if (this.#label(line, false) || this.#label(line, true)) return;
    }
  }

  #middleOf({ link, points }: Line): Box {
    const longest = at(
      runsOf(points).sort((a, b) => b.w + b.h - a.w - a.h),
      0,
    );
    return centredOn(
      [middleOf(longest, 0), middleOf(longest, 1)],
      this.layout.sizes.labels.get(link.index) ?? { w: 0, h: 0 },
    );
  }
}

import { at } from '../geometry';
import { COLUMN_PX, MARGIN } from '../limits';
import type { Flow } from './flow';
import { extentOf, moved, type Layout } from './layout';

const GAP = 32;

/** Sets the parts that nothing joins in rows, in the order written. ELK would put "after" above "before". */
export function inReadingOrder(layout: Layout, { islands }: Flow): Layout {
  const names = [...new Set(islands)];
  if (names.length === 1) return layout;
  const parts = names.map((island) => {
    const holds = (card: number | undefined) => card !== undefined && islands[card] === island;
    const part = {
      sizes: layout.sizes,
      cards: layout.cards.filter((_, card) => holds(card)),
      frames: layout.frames.filter(({ cluster }) => holds(cluster.members[0])),
      lines: layout.lines.filter(({ link }) => holds(link.from?.node)),
    };
    return { part, extent: extentOf(part) };
  });
  const width = Math.max(COLUMN_PX - 2 * MARGIN, ...parts.map(({ extent }) => extent.w));
  let [x, y, bottom] = [0, 0, 0];
  const placed = parts.map(({ part, extent }) => {
    if (x + extent.w > width) [x, y] = [0, bottom + GAP];
    const result = moved(part, x - extent.x, y - extent.y);
    x += extent.w + GAP;
    bottom = Math.max(bottom, y + extent.h);
    return result;
  });
  const rankIn = (island: number, card: number) => islands.slice(0, card).filter((other) => other === island).length;
  return {
    sizes: layout.sizes,
    cards: islands.map((island, card) => at(at(placed, names.indexOf(island)).cards, rankIn(island, card))),
    frames: placed.flatMap(({ frames }) => frames),
    lines: placed.flatMap(({ lines }) => lines),
  };
}

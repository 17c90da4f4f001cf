import { TILE } from '../../src/diagram/cards';
import type { Box } from '../../src/diagram/geometry';
import { LOGOS, type Logo } from '../../src/diagram/logos/sources';
import type { Theme } from '../../src/diagram/names';
import type { Drawing } from '../../src/diagram/protocol';

const [COLUMNS, ROWS] = [6, 10];

/** Every logo on a card of its own, in as few diagrams as will hold them. */
export const logoSheets = (theme: Theme): { logos: Logo[]; drawing: Drawing }[] =>
  Array.from({ length: Math.ceil(LOGOS.length / (COLUMNS * ROWS)) }, (_, sheet) => {
    const logos = LOGOS.slice(sheet * COLUMNS * ROWS, (sheet + 1) * COLUMNS * ROWS);
    const nodes = logos.map((logo, index) => ({
      ...{ title: logo.replace('aws-', '').slice(0, 12), icon: `logo:${logo}`, w: 150, h: 80 },
      ...{ x: 156 * (index % COLUMNS), y: 86 * Math.floor(index / COLUMNS) },
    }));
    return { logos, drawing: { kind: 'diagram', diagram: { title: 'Logos', layout: 'exact', theme, nodes } } };
  });

/** The tile of a sheet's card, in the pixels of a 2x picture. */
export const tileIn = ({ x, y, w }: Box) => ({
  x: Math.round(2 * (x + w / 2) - TILE),
  y: Math.round(2 * (y + 11)),
  side: 2 * TILE,
});

import {
  at,
  endOf,
  middleOf,
  otherAxis,
  startOf,
  type Axis,
  type Box,
  type Point,
  type Side,
  type Size,
} from '../../geometry';
import type { Port } from './search';
import type { Tracks } from './tracks';

const CORNER = 9;

/** The free places on some sides of a card. Those cost least that are `offset` from the middle of their side. */
export function portsOn(tracks: Tracks, card: Box, sides: readonly Side[], offset: Size): Port[] {
  return sides.flatMap((side) => {
    const axis: Axis = side === 'left' || side === 'right' ? 0 : 1;
    const across = otherAxis(axis);
    const isAtEnd = side === 'right' || side === 'bottom';
    const border = isAtEnd ? endOf(card, axis) : startOf(card, axis);
    const [firstInside, lastInside] = tracks.span(axis, startOf(card, axis) - 4, endOf(card, axis) + 4);
    const outside = isAtEnd ? lastInside + 1 : firstInside - 1;
    const [first, last] = tracks.span(across, startOf(card, across) + CORNER, endOf(card, across) - CORNER);
    const wanted = middleOf(card, across) + (across === 0 ? offset.w : offset.h);
    const ports: Port[] = [];
    for (let track = first; track <= last; track++) {
      const place = at(tracks.places[across], track);
      const cell = axis === 0 ? track * tracks.columns + outside : outside * tracks.columns + track;
      if (tracks.blocked[cell] || tracks.used[2 * cell] || tracks.used[2 * cell + 1]) continue;
      const point: Point = axis === 0 ? [border, place] : [place, border];
      const stub = Math.abs(at(tracks.places[axis], outside) - border);
      ports.push({ point, cell, axis, cost: 2.2 * stub + 1.3 * Math.abs(place - wanted) });
    }
    return ports;
  });
}

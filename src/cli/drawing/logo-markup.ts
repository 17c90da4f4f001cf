import { artworkOf, placeIn } from '../../diagram/logos/artwork';
import type { Shape } from '../../diagram/scene/shapes';
import { element } from './svg';

/** `id` is this shape's alone: two logos may use one id for different things, and one logo may be there twice. */
export function logoMarkup({ logo, box, radius }: Shape & { kind: 'logo' }, id: string): string {
  const artwork = artworkOf(logo);
  const { x, y, scale } = placeIn(box, artwork);
  const markup = artwork.markup.replace(/ id="|url\(#/g, `$&${id}-`);
  const placed = element('g', { transform: `translate(${x} ${y}) scale(${scale})` }, markup);
  if (radius === 0) return placed;
  const outline = element('rect', { x: box.x, y: box.y, width: box.w, height: box.h, rx: radius });
  return element('clipPath', { id }, outline) + element('g', { 'clip-path': `url(#${id})` }, placed);
}

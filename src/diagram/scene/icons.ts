import { icons as lucide } from '@iconify-json/lucide';
import type { Icon } from '../names';
import { ICON_SOURCES } from './icon-sources';

/** An SVG element that is stroked. */
export type IconPart = [tag: string, attributes: Record<string, string>];

const FIGURE = /<(path|rect|circle|ellipse|line|polyline|polygon) ([^>]*)>/g;
/** Where and how large. The colour and the stroke are the painter's. */
const GEOMETRY = /(?<![\w-])(d|points|width|height|r|[cr][xy]|[xy][12]?)="([^"]*)"/g;

export function partsOf(icon: Icon): IconPart[] {
  const body = lucide.icons[ICON_SOURCES[icon]]?.body;
  if (!body) throw new Error(`There is no artwork for ${icon}.`);
  return Array.from(body.matchAll(FIGURE), ([, tag = '', attributes = '']) => [
    tag,
    Object.fromEntries(Array.from(attributes.matchAll(GEOMETRY), ([, name = '', value = '']) => [name, value])),
  ]);
}

/** Lucide draws with strokes on a square of this side. */
export const ICON_GRID = 24;
export const ICON_STROKE = 2.1;

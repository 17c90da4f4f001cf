// Only the two painters import this file, so that no other bundle holds the artwork.
import { icons as coloured } from '@iconify-json/logos';
import { icons as plain } from '@iconify-json/simple-icons';
import type { Box, Size } from '../geometry';
import { isTile, LOGO_SOURCES, type Logo, type LogoSource } from './sources';

export interface Artwork extends Size {
  /** What goes inside an `<svg>`. */
  markup: string;
}

export function artworkOf(logo: Logo): Artwork {
  const source: LogoSource = LOGO_SOURCES[logo];
  const [name, colour = '#000', behind] = typeof source === 'string' ? [source] : source;
  const set = typeof source === 'string' ? coloured : plain;
  const icon = set.icons[name];
  if (!icon) throw new Error(`There is no artwork for ${logo}.`);
  const { body, width: w = set.width ?? 16, height: h = set.height ?? 16 } = icon;
  const backing = behind ? `<rect x="1" y="1" width="${w - 2}" height="${h - 2}" rx="2" fill="${behind}"/>` : '';
  // The set has lost this rule of AWS's, without which CodeDeploy and CodePipeline have a white block in them.
  if (isTile(logo)) return { w, h, markup: `<g fill-rule="evenodd">${body}</g>` };
  return { w, h, markup: backing + body.replaceAll('currentColor', colour) };
}

/** Where artwork goes to be as large as `box` allows, in its middle. */
export function placeIn(box: Box, { w, h }: Size) {
  const scale = Math.min(box.w / w, box.h / h);
  return { x: box.x + (box.w - w * scale) / 2, y: box.y + (box.h - h * scale) / 2, scale };
}

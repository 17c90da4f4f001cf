import type { NodeSpec } from '../description';
import { part, type Finding } from '../findings';
import { grown, type Box } from '../geometry';
import { emblemNamed } from '../icon-names';
import { isTile } from '../logos/sources';
import { ICON_TONES, type Icon } from '../names';
import { colourOf, mix, type Palette } from './palette';
import type { Shape } from './shapes';

const STAND_IN: Icon = 'package';
const RADIUS = 8;
const LONGEST_NAME = 80;

/** The tone of a card's tile and tag. */
export function toneOf({ icon = '', icon_tone }: NodeSpec): string {
  const emblem = emblemNamed(icon);
  return icon_tone ?? (emblem && 'icon' in emblem ? ICON_TONES[emblem.icon] : 'slate');
}

/** A card's tile, with its icon or logo. */
export function emblemShapes(node: NodeSpec, tile: Box, palette: Palette): Shape[] {
  const emblem = emblemNamed(node.icon ?? '') ?? { icon: STAND_IN };
  if ('icon' in emblem) {
    const shades = palette.shades(toneOf(node));
    return [
      { kind: 'box', box: tile, radius: RADIUS, fill: shades.tile },
      { kind: 'icon', icon: emblem.icon, box: grown(tile, -6), colour: shades.line },
    ];
  }
  const { logo } = emblem;
  if (isTile(logo)) return [{ kind: 'logo', logo, box: tile, radius: RADIUS }];
  // Logos are made for a light ground, and keep their colours. So the tile is light in the dark theme too.
  const fill = mix(colourOf(toneOf(node)), '#ffffff', node.icon_tone ? 0.13 : 0.07);
  return [
    { kind: 'box', box: tile, radius: RADIUS, fill },
    { kind: 'logo', logo, box: grown(tile, -3.5), radius: 0 },
  ];
}

export const unknownIcons = (nodes: readonly NodeSpec[]): Finding[] =>
  nodes.flatMap(({ icon }, index) =>
    icon && !emblemNamed(icon)
      ? { kind: 'unknown-icon', parts: [part('node', index)], name: icon.slice(0, LONGEST_NAME) }
      : [],
  );

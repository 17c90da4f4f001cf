import type { ParseResult } from 'mermaid';
import type { Theme } from '../names';
import { contrast, mix, paletteOf } from '../scene/palette';

/** Each host reads CSS colours with what it has. */
export interface ColourReader {
  isColour: (text: string) => boolean;
  /** Any opaque colour as `#rrggbb`. */
  hexOf: (text: string) => string | undefined;
}

/** How a diagram that brings its own theme is drawn. */
export interface OwnColours {
  /** Mermaid's other themes keep their own boxes, and would take only the words' colour from the author. */
  needsBaseTheme: boolean;
  /** Mermaid lays the author's variables over these. */
  variables: Record<string, unknown>;
  ground: string;
  border: string;
}

/** Below this, a line or a word is lost on the ground. */
const VISIBLE = 2;
const CHART_TONES = ['amber', 'green', 'purple', 'teal', 'rose', 'slate'];
const AXIS_COLOURS = ['xAxisLineColor', 'xAxisTickColor', 'yAxisLineColor', 'yAxisTickColor'];

/** The colours that a diagram gives to words, in its theme or in a style. */
export function ownInksIn(source: string, { hexOf }: ColourReader): string[] {
  const given = source.matchAll(/(?:\b|text|font|label)colou?r["']?\s*[:=]\s*["']?(#?\w+(?:\([^()]{0,40}\))?)/gi);
  return [...new Set(Array.from(given, ([, colour = '']) => colour))].flatMap((colour) => hexOf(colour) ?? []);
}

const holdsColour = (value: unknown, reader: ColourReader): boolean =>
  typeof value === 'object' && value
    ? Object.values(value).some((each) => holdsColour(each, reader))
    : typeof value === 'string' && [value, ...value.split(',')].some(reader.isColour);

/**
 * Nothing, when the diagram leaves its colours to us. Otherwise none of ours may be mixed in: Mermaid derives most
 * colours from a few, and one that is set hides the one that it would have followed.
 */
export function ownColoursOf(
  config: ParseResult['config'],
  asked: Theme | undefined,
  reader: ColourReader,
): OwnColours | undefined {
  const own = (config.themeVariables ?? {}) as Record<string, unknown>;
  const isNamed = config.theme !== undefined && !['default', 'dark', 'auto'].includes(config.theme);
  if (!isNamed && !holdsColour(own, reader) && !own.darkMode) return undefined;

  const hexOf = (value: unknown) => (typeof value === 'string' ? reader.hexOf(value) : undefined);
  const isMeantDark = config.theme ? config.theme.includes('dark') : asked === 'dark';
  const grounds = [paletteOf('light').ground, paletteOf('dark').ground];
  if (isMeantDark || String(own.darkMode) === 'true') grounds.reverse();
  const [line, ink] = [hexOf(own.lineColor), hexOf(own.primaryTextColor)];
  const ground =
    hexOf(own.background) ?? grounds.find((each) => !line || contrast(line, each) >= VISIBLE) ?? paletteOf().ground;
  const house = paletteOf(contrast(ground, '#ffffff') > contrast(ground, '#000000') ? 'dark' : 'light');
  const needsBaseTheme = config.theme !== 'base' && (!config.theme || own.primaryColor !== undefined);
  const primary = hexOf(own.primaryColor);
  const series = [primary ?? [], CHART_TONES.map((tone) => house.shades(tone).line)].flat();
  const looseInk = ink && contrast(ink, ground) < VISIBLE && !own.textColor ? house.ink : undefined;
  const variables = {
    background: ground,
    // Lines would be the background's inverse, which is lost on grey and on "transparent".
    ...(own.background !== undefined && { lineColor: house.muted }),
    ...(needsBaseTheme && {
      primaryColor: house.shades('blue').tile,
      primaryTextColor: house.ink,
      lineColor: house.muted,
    }),
    // Left to Mermaid, a group is filled with the opposite hue at full strength.
    ...(primary &&
      !own.tertiaryColor && { clusterBkg: mix(primary, ground, 0.1), clusterBorder: mix(primary, ground, 0.4) }),
    // Mermaid draws arrows and axes in the colour that the author meant for words in boxes. The last slot is a timeline's.
    ...(looseInk && { textColor: looseInk, cScaleLabel11: looseInk, nodeTextColor: ink, quadrantPointFill: ink }),
    xyChart: {
      // The base theme's bars are cream, whatever else is set.
      ...((needsBaseTheme || config.theme === 'base') && { plotColorPalette: series.join() }),
      ...Object.fromEntries(looseInk ? AXIS_COLOURS.map((name) => [name, looseInk]) : []),
    },
  };
  return { needsBaseTheme, variables, ground, border: mix(house.ink, ground, 0.12) };
}

import { grown, type Size } from '../geometry';
import type { Theme, Tone } from '../names';
import type { Shape } from './shapes';

const TONE_COLOURS: Record<Tone, string> = {
  slate: '#5b6b85',
  gray: '#71757e',
  blue: '#2f6fed',
  green: '#17a05b',
  amber: '#dd7a09',
  yellow: '#c99a06',
  purple: '#8b52e8',
  teal: '#0e9b9b',
  rose: '#e5406b',
  indigo: '#5558e6',
};

/** What a problem is marked in. */
export const MARK = '#ef233c';

export const colourOf = (tone: string) => new Map(Object.entries(TONE_COLOURS)).get(tone) ?? tone;

export const channels = (colour: string) => [1, 3, 5].map((from) => parseInt(colour.slice(from, from + 2), 16));

/** `share` of the first colour, and the rest of the second. */
export function mix(one: string, other: string, share: number): string {
  const base = channels(other);
  const mixed = channels(one).map((value, channel) => Math.round(value * share + (base[channel] ?? 0) * (1 - share)));
  return `#${mixed.map((value) => value.toString(16).padStart(2, '0')).join('')}`;
}

/** As WCAG defines it. */
export function contrast(one: string, other: string): number {
  const [a = 0, b = 0] = [one, other].map((colour) => {
    const [red = 0, green = 0, blue = 0] = channels(colour).map((value) =>
      value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(a / b, b / a);
}

/** A colour, moved toward `ink` until it stands out from `ground`. */
export function legible(colour: string, ground: string, ink: string, ratio: number): string {
  for (let share = 1; share > 0; share -= 0.05) {
    if (contrast(mix(colour, ink, share), ground) >= ratio) return mix(colour, ink, share);
  }
  return ink;
}

/** The light ground is tinted and framed, since plain white glares on Velog's dark page. */
const SURFACES = {
  light: {
    ground: '#eef1f7',
    border: '#d8dee9',
    card: '#ffffff',
    shadow: '#1b2a4a12',
    ink: '#1b2333',
    muted: '#5d687c',
  },
  dark: {
    ground: '#1a1d24',
    border: '#414858',
    card: '#2e3441',
    shadow: '#00000040',
    ink: '#f0f3f8',
    muted: '#a7b0c0',
  },
};

export type Palette = ReturnType<typeof paletteOf>;

export function paletteOf(theme: Theme = 'light') {
  const surfaces = SURFACES[theme];
  const { ground, card, ink } = surfaces;
  const isDark = theme === 'dark';
  return {
    ...surfaces,
    /** The shades of a tone name or a `#rrggbb`. */
    shades(tone: string) {
      const colour = legible(colourOf(tone), ground, ink, isDark ? 5 : 2.6);
      const tile = mix(colour, card, isDark ? 0.2 : 0.13);
      return {
        line: colour,
        tile,
        text: legible(colour, tile, ink, 4.8),
        wash: mix(colour, isDark ? ground : mix(card, ground, 0.5), 0.085),
        edge: mix(colour, ground, 0.36),
      };
    },
  };
}

export const groundShape = (
  { w, h }: Size,
  { ground, border }: Pick<Palette, 'ground' | 'border'>,
): Shape & { kind: 'box' } => ({
  kind: 'box',
  box: grown({ x: 0, y: 0, w, h }, -0.5),
  radius: 16,
  fill: ground,
  stroke: { colour: border, width: 1 },
});

import { LOGOS, type Logo } from './logos/sources';
import { folded, LOGO_SPELLINGS, logoNamed } from './logos/spellings';
import { ICON_ALIASES, ICONS, type Icon } from './names';

export type Emblem = { icon: Icon } | { logo: Logo };

const LOGO_PREFIX = /^\s*logo\s*:/i;
const MOST_SUGGESTIONS = 3;
const LONGEST_COMPARED = 40;

const PLAIN: ReadonlyMap<string, Icon> = new Map(
  ICONS.flatMap((icon) =>
    [icon, ...Object.keys(ICON_ALIASES).filter((alias) => ICON_ALIASES[alias] === icon)].map(
      (name) => [name, icon] as const,
    ),
  ),
);

/** A plain icon comes first, so `redis` is the icon of a cache, and `logo:redis` the logo. */
export function emblemNamed(name: string): Emblem | undefined {
  const icon = PLAIN.get(folded(name));
  const logo = logoNamed(name.replace(LOGO_PREFIX, ''));
  return icon ? { icon } : logo && { logo };
}

/** The shortest name that draws it. */
export function nameOfEmblem(emblem: Emblem): string {
  if ('icon' in emblem) return emblem.icon;
  return PLAIN.has(emblem.logo) ? `logo:${emblem.logo}` : emblem.logo;
}

/** What completion offers. */
export const iconNames = (): string[] => [
  ...new Set([...PLAIN.keys(), ...LOGOS.flatMap((logo) => [nameOfEmblem({ logo }), `logo:${logo}`])]),
];

/** The names that an unknown one may have been meant for, likeliest first. */
export function nearestIcons(name: string): string[] {
  const typed = folded(name.replace(LOGO_PREFIX, '')).slice(0, LONGEST_COMPARED);
  const plain = [...PLAIN];
  const logos = Array.from(LOGO_SPELLINGS, ([spelling, logo]) => [spelling, nameOfEmblem({ logo })] as const);
  const mostSlips = typed.length < 3 ? 0 : Math.max(1, Math.floor(typed.length / 3));
  const ranked = (LOGO_PREFIX.test(name) ? [...logos, ...plain] : [...plain, ...logos])
    .map(([spelling, meant]) => {
      const slips = slipsBetween(typed, spelling);
      const [short, long] = typed.length < spelling.length ? [typed, spelling] : [spelling, typed];
      const isPart = short.length > 2 && (long.startsWith(short) || long.endsWith(short));
      return { meant, slips, isNear: slips <= mostSlips || isPart };
    })
    .filter(({ isNear }) => isNear)
    .sort((a, b) => a.slips - b.slips);
  return [...new Set(ranked.map(({ meant }) => meant))].slice(0, MOST_SUGGESTIONS);
}

/** How many letters were added, dropped, changed or swapped with the next. */
function slipsBetween(one: string, other: string): number {
  const rows: number[][] = [];
  const cell = (i: number, j: number) => (i < 0 || j < 0 ? Math.max(i, j) + 1 : (rows[i]?.[j] ?? 0));
  for (let i = 0; i < one.length; i++) {
    const row: number[] = (rows[i] = []);
    for (let j = 0; j < other.length; j++) {
      const isSwap = i > 0 && j > 0 && one[i] === other[j - 1] && one[i - 1] === other[j];
      const changed = cell(i - 1, j - 1) + (one[i] === other[j] ? 0 : 1);
      row[j] = Math.min(cell(i - 1, j) + 1, cell(i, j - 1) + 1, changed, isSwap ? cell(i - 2, j - 2) + 1 : Infinity);
    }
  }
  return cell(one.length - 1, other.length - 1);
}

export const MEASURES = ['views', 'likes', 'comments'] as const;
export type Measure = (typeof MEASURES)[number];

export type Row = Record<Measure, number> & { name: string; posts?: number; url?: string };

export interface Breakdown {
  title: string;
  /** The heading of the first column. */
  nameOfRow: string;
  rows: Row[];
  /** Its rows are drawn in their own order, and all of them. Otherwise the largest are. */
  isTimeline?: boolean;
}

/** What this computer's snapshots tell. */
export interface Growth {
  note: string;
  /** The blog's views at each snapshot and now, oldest first. Empty until there is something to compare. */
  points: { time: number; views: number }[];
  /** For each snapshot, the latest first: the views since, and the posts that got most of them. */
  periods: { time: number; views: number; rows: { name: string; url: string; views: number }[] }[];
  words: Record<'overTime' | 'since' | 'later' | 'all', string>;
}

/** All that the page is given. It sends nothing back. */
export interface Figures {
  language: string;
  title: string;
  note: string;
  warning: string | undefined;
  totals: Record<Measure | 'posts', number>;
  breakdowns: Breakdown[];
  growth: Growth;
  words: Record<Measure | 'posts' | 'measure' | 'table' | 'none', string>;
}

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

/** All that the page is given. It sends nothing back. */
export interface Figures {
  language: string;
  title: string;
  note: string;
  warning: string | undefined;
  totals: Record<Measure | 'posts', number>;
  breakdowns: Breakdown[];
  words: Record<Measure | 'posts' | 'measure' | 'table' | 'none', string>;
}

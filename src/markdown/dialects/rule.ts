import type { Finding } from '../checks/finding';
import { readingIn, type Reading } from '../checks/reading';
import type { Outline } from '../outline';
import type { Site } from '../site';
import type { TemplateTag } from '../tags/tag';
import type { Change, Translation } from '../translate/pass';

/**
 * When a rule runs. Each stage sees what the ones before it have written, and all but `lists` run once.
 * Within a stage, a change that overlaps an earlier one is left out.
 */
export type Stage = 'layout' | 'tags' | 'text' | 'ids' | 'lists';

/** What a rule is given. */
export interface Source extends Translation {
  outline: Outline;
  body: string;
  prose: string;
  site: Site;
  tags: () => readonly TemplateTag[];
}

export interface Rule {
  /** A row of the table in the docs. A test sends `example`, as a file in that tool's site, and expects `sent`. */
  docs: { typed: string; gets: string; example: string; sent: string };
  stage: Stage | Stage[];
  /** Spares most texts the search. */
  hint: RegExp;
  changes(source: Source): Change[];
}

export interface Dialect {
  name: string;
  /** What its examples are read in. */
  site?: Site;
  rules: Rule[];
}

/** What a check offers first, where that is the only thing that the writer can have meant. */
export const firstFixes = ({ outline }: Source, ...checks: ((reading: Reading) => Finding[])[]): Change[] =>
  checks
    .flatMap((check) => check(readingIn(outline)))
    .flatMap(({ severity, fixes: [fix] }) => (severity === 'warning' && fix ? [fix.edits] : []));

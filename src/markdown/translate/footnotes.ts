import { labelKey } from '../destinations';
import { FOOTNOTE_LABEL, footnoteDefinitions, type Footnote } from '../footnotes';
import type { Outline } from '../outline';
import { matchAt, outside } from '../text';
import { insertion, type Pass } from './pass';

const REFERENCE = new RegExp(String.raw`(?<!\\)${FOOTNOTE_LABEL}`, 'g');

function footnotesIn({ body, prose }: Outline) {
  const notes = footnoteDefinitions(body, prose);
  const labels = new Set(notes.map(({ label }) => label));
  const uses = Array.from(prose.matchAll(REFERENCE), ({ index: from, 0: typed, 1: label = '' }) => ({
    from,
    to: from + typed.length,
    label: labelKey(label),
  }));
  const markers = notes.map(({ from, start }) => ({ from, to: start }));
  const references = outside(markers, uses).filter(({ label }) => labels.has(label));
  // With nothing that refers to it, `[^abc]: …` is likelier a regular expression.
  return { notes: references.length > 0 ? notes : [], references };
}

const isAtEnd = (body: string, notes: readonly Footnote[]) =>
  notes.every(({ to }, index) => body.slice(to, notes[index + 1]?.from).trim() === '');

/** Moves the notes to the end, in the order in which the text refers to them. */
export const gatheredNotes: Pass = {
  hint: /\[\^[^\n]{1,100}\]:/,
  isHeld: (held) => footnotesIn(held).notes.length > 0,
  changes(outline) {
    const { body } = outline;
    const { notes, references } = footnotesIn(outline);
    const ranks = new Map<string, number>();
    for (const { label } of outside(notes, references)) ranks.set(label, ranks.get(label) ?? ranks.size);
    const rankOf = ({ label }: Footnote) => ranks.get(label) ?? ranks.size;
    const sorted = notes.toSorted((a, b) => rankOf(a) - rankOf(b));
    if (isAtEnd(body, notes) && sorted.every((note, index) => note === notes[index])) return [];
    // At the end of a fence that is never closed, they would be code.
    const last = outline.blocks('FencedCode').at(-1);
    if (last && last.to >= body.trimEnd().length && last.getChildren('CodeMark').length < 2) return [];

    const removals = notes.map(({ from, to }) => {
      const isAlone = from === 0 || body.startsWith('\n\n', from - 2);
      return { from, to: to + (matchAt(isAlone ? /\n{1,2}/y : /\n/y, body, to)?.[0].length ?? 0), text: '' };
    });
    const moved = sorted.map(({ from, to }) => body.slice(from, to)).join('\n');
    return [[...removals, insertion(body.length, `${body.endsWith('\n') ? '' : '\n'}\n${moved}\n`)]];
  },
};

/** Velog has no superscript, so a reference is a number in brackets that links to a numbered list. */
export const numberedNotes: Pass = {
  hint: gatheredNotes.hint,
  isHeld: gatheredNotes.isHeld,
  changes(outline) {
    const { body } = outline;
    const { notes, references } = footnotesIn(outline);
    const [first] = notes;
    if (!first || !isAtEnd(body, notes)) return [];
    // Notes that are added to a text which has been translated before go on from its last one.
    const taken = Array.from(body.matchAll(/^\d{1,4}\. <span id="fn-(\d{1,4})">/gm), ([, number]) => Number(number));
    const next = 1 + taken.reduce((most, number) => Math.max(most, number), 0);
    const numbers = new Map(notes.map(({ label }, index) => [label, index + next] as const).reverse());
    const above = body.slice(0, first.from).trimEnd();
    const isIntroduced = /(?:^|\n)(?:#{1,6} .*|[-*_]{3,}|\d+\. <span id="fn-.*)$/.test(above.slice(-300));
    const gap = first.from > 0 && !body.startsWith('\n\n', first.from - 2) ? '\n' : '';
    return [
      [
        ...references.map(({ from, to, label }) => {
          const number = numbers.get(label) ?? 0;
          // A tag would become part of a heading's id or of alt text, or be a link in a link.
          if (matchAt(/(?<=^#{1,6} .{0,300})/my, body, from) ?? matchAt(/[^[\]\n]{0,300}\]\(/y, body, to))
            return { from, to, text: `\\[${number}\\]` };
          return { from, to, text: `<a href="#fn-${number}">\\[${number}\\]</a>` };
        }),
        ...notes.map(({ from, start }, index) => ({
          from,
          to: start,
          text: `${index > 0 ? '' : isIntroduced ? gap : `${gap}---\n\n`}${index + next}. <span id="fn-${index + next}"></span>`,
        })),
      ],
    ];
  },
};

import type { Outline } from '../outline';
import { lineEnd, linesIn, lineStart, matchAt, type Span } from '../text';
import { CALLOUT_KINDS, labelOf } from './labels';
import { insertion, type Change, type Pass } from './pass';

type Label = (kind: string) => string;

/** A title with asterisks of its own is left as it is, since they may be `2**10`. */
export const bold = (title: string) => (title.includes('*') ? title : `**${title}**`);

/** GitHub's `> [!NOTE]`, and Obsidian's `> [!tip]- Title`. */
function quotedAlerts({ body, prose, blocks }: Outline, label: Label): Change[] {
  return blocks('Blockquote').flatMap((quote) => {
    const [, lead = '', kind] =
      matchAt(
        /(>[ \t]{0,4})\[![ .#]?([\p{L}\d][\p{L}\d -]{0,30}?) ?(?:\|[^\]\n]{0,60})?\][+-]?(?![([])/uy,
        prose,
        quote.from,
      ) ?? [];
    if (kind === undefined) return [];
    const [from, to] = [quote.from + lead.length, lineEnd(body, quote.from)];
    const title = body.slice(from, to).replace(/^[^\]]*\][+-]?/, '');
    return [[{ from, to, text: bold(title.trim() || label(kind)) }]];
  });
}

/** `:::plain` is a quote with no label, which other dialects' callouts become on their way. */
const OPENER = new RegExp(String.raw`^([ \t]{0,40}):{3,}[ \t]?(plain|${CALLOUT_KINDS.join('|')})(?=$|[\s[{])`, 'i');
const MOST_NESTED = 10;

function titleOf(kind: string, rest: string, label: Label): string {
  const named = /^\{.*\btitle="([^"]*)".*\}$/.exec(rest.trim())?.[1];
  const title =
    named ??
    rest
      .trim()
      .replace(/(?<=^|\])\{.*\}$/, '')
      .replace(/^\[(.*)\]$/, '$1');
  // Zenn's "message alert" and Qiita's "note warn" are kinds, and no titles.
  if (/^(message|note)$/i.test(kind) && /^(alert|warn|info|)$/.test(title)) {
    return label(/^(alert|warn)$/.test(title) ? 'warning' : 'note');
  }
  return title || (kind === 'plain' ? '' : label(kind));
}

type Fence = Span & { indent?: string; kind?: string; rest?: string };

/** Pairs the `:::` lines. Those that are left over have no partner, or a kind that is not known. */
function pairedFences({ body, prose }: Outline) {
  const [pairs, open, left] = [
    [] as { opener: Required<Fence>; closer: Span; depth: number }[],
    [] as Fence[],
    [] as Span[],
  ];
  for (const { index: from, 0: line } of prose.matchAll(/^[ \t]{0,40}:::.*/gm)) {
    const to = from + line.length;
    if (!/^\s*:+\s*$/.test(line)) {
      const [marker = '', indent, kind] = OPENER.exec(line) ?? [];
      open.push({ from, to, indent, kind, rest: body.slice(from + marker.length, to) });
      continue;
    }
    const { indent, kind, rest = '', ...opener } = open.pop() ?? { from, to };
    if (indent === undefined || !kind || open.length >= MOST_NESTED) left.push(opener);
    else pairs.push({ opener: { ...opener, indent, kind, rest }, closer: { from, to }, depth: open.length });
  }
  return { pairs, left: [...left, ...open] };
}

export const unknownFences = (outline: Outline): Span[] => pairedFences(outline).left;

/** Zenn's, Docusaurus's and VuePress's `:::` blocks. */
function fencedAlerts(outline: Outline, label: Label): Change[] {
  const { body } = outline;
  const changes: Change[] = [];
  for (const { opener, closer, depth } of pairedFences(outline).pairs) {
    const [{ indent, kind, rest }, { from, to }] = [opener, closer];
    const title = titleOf(kind, rest, label);
    const inside = linesIn(body, { from: opener.to + 1, to: opener.to + body.slice(opener.to, from).trimEnd().length });
    const marks = inside.map(({ from: start, to: end }) => {
      const hasIndent = body.startsWith(indent, start);
      const at = start + (hasIndent ? indent.length : 0);
      return insertion(at, `${hasIndent ? '' : indent}${at === end ? '>' : '> '}`);
    });
    // Velog goes on with a quote until a blank line.
    const isUnderText = opener.from > 0 && /\S/.test(body.slice(lineStart(body, opener.from - 1), opener.from));
    const isOverText = matchAt(/\n[ \t]*\S/y, body, to) !== null;
    changes.push([
      ...(isUnderText && depth === 0 ? [insertion(opener.from, '\n')] : []),
      title
        ? { from: opener.from + indent.length, to: opener.to, text: `> ${bold(title)}` }
        : { from: opener.from, to: Math.min(opener.to + 1, from - 1), text: '' },
      ...marks,
      isOverText ? { from: body.indexOf(':', from), to, text: '' } : { from: from - 1, to, text: '' },
    ]);
  }
  // An outer block's marks go before an inner one's.
  return changes.reverse();
}

export const alerts: Pass = {
  hint: /\[!|:::/,
  changes(outline, translation) {
    const label: Label = (kind) => labelOf(kind, outline, translation);
    return [...quotedAlerts(outline, label), ...fencedAlerts(outline, label)];
  },
};

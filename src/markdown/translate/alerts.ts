import type { Outline } from '../outline';
import { lineEnd, linesIn, lineStart, matchAt, type Span } from '../text';
import { insertion, type Change, type Pass } from './pass';

/** It goes into the post, so it does not follow the editor's language. GitHub's labels are English everywhere too. */
const labelOf = (kind: string) => kind.charAt(0).toUpperCase() + kind.slice(1).toLowerCase();

/** A title with asterisks of its own is left as it is, since they may be `2**10`. */
const bold = (title: string) => (title.includes('*') ? title : `**${title}**`);

/** GitHub's `> [!NOTE]`, and Obsidian's `> [!tip]- Title`. */
function quotedAlerts({ body, prose, blocks }: Outline): Change[] {
  return blocks('Blockquote').flatMap((quote) => {
    const [, lead = '', kind] = matchAt(/(>[ \t]{0,4})\[!([\p{L}-]{1,30})\][+-]?(?![([])/uy, prose, quote.from) ?? [];
    if (kind === undefined) return [];
    const [from, to] = [quote.from + lead.length, lineEnd(body, quote.from)];
    const title = body.slice(from, to).replace(/^[^\]]*\][+-]?/, '');
    return [[{ from, to, text: bold(title.trim() || labelOf(kind)) }]];
  });
}

const KINDS = 'message|details|note|tip|info|important|warning|caution|danger|success';
const OPENER = new RegExp(String.raw`^([ \t]{0,40}):{3,}[ \t]?(${KINDS})(?=$|[\s[])`, 'i');
const MOST_NESTED = 10;

function titleOf(kind: string, rest: string): string {
  const title = rest.trim().replace(/^\[(.*)\]$/, '$1');
  // Zenn's "message alert" and Qiita's "note warn" are kinds, and no titles.
  if (/^(message|note)$/i.test(kind) && /^(alert|warn|info|)$/.test(title)) {
    return /^(alert|warn)$/.test(title) ? 'Warning' : 'Note';
  }
  return title || labelOf(kind);
}

/** Zenn's, Docusaurus's and VuePress's `:::` blocks. */
function fencedAlerts({ body, prose }: Outline): Change[] {
  const changes: Change[] = [];
  const open: (Span & { indent?: string; title?: string })[] = [];
  for (const { index: from, 0: line } of prose.matchAll(/^[ \t]{0,40}:::.*/gm)) {
    const to = from + line.length;
    if (!/^\s*:+\s*$/.test(line)) {
      const [marker, indent, kind] = OPENER.exec(line) ?? [];
      const title = marker && kind && titleOf(kind, body.slice(from + marker.length, to));
      open.push({ from, to, indent, title });
      continue;
    }
    const { indent, title, ...opener } = open.pop() ?? { from, to };
    if (indent === undefined || !title || open.length >= MOST_NESTED) continue;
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
      ...(isUnderText && open.length === 0 ? [insertion(opener.from, '\n')] : []),
      { from: opener.from + indent.length, to: opener.to, text: `> ${bold(title)}` },
      ...marks,
      isOverText ? { from: to - line.trimStart().length, to, text: '' } : { from: from - 1, to, text: '' },
    ]);
  }
  // An outer block's marks go before an inner one's.
  return changes.reverse();
}

export const alerts: Pass = {
  hint: /\[!|:::/,
  changes: (outline) => [...quotedAlerts(outline), ...fencedAlerts(outline)],
};

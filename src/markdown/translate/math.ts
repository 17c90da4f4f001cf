import { marginAt, type Outline } from '../outline';
import { linesIn } from '../text';
import type { Change } from './pass';

export function mathFences({ body, blocks }: Outline): Change[] {
  return blocks('FencedCode').flatMap((fence) => {
    const [info, closer] = [fence.getChild('CodeInfo'), fence.getChildren('CodeMark')[1]];
    if (!info || !closer || !/^math\s*$/i.test(body.slice(info.from, info.to))) return [];
    const inside = body.slice(info.to, closer.from);
    if (inside.includes('$$') || !/[^\s>]/.test(inside)) return [];
    const opener = { from: fence.from, to: info.to };
    return [[opener, closer].map(({ from, to }) => ({ from, to, text: '$$' }))];
  });
}

/** `$$x$$` alone on its line is a block elsewhere, and inline math on Velog. */
export function oneLineMath({ body, prose, blocks }: Outline): Change[] {
  const lines = blocks('Paragraph').flatMap((paragraph) => linesIn(body, paragraph));
  return lines.flatMap(({ from, to }) => {
    const [, lead, inside] = /^([^$]{0,200})\$\$([^$]+)\$\$[ \t]*$/.exec(prose.slice(from, to)) ?? [];
    if (lead === undefined || !inside?.trim()) return [];
    const start = from + lead.length;
    const margin = marginAt(body, start);
    if (margin.length < lead.length) return [];
    const [open, close] = [start + 2, start + 2 + inside.length];
    const padding = (pattern: RegExp) => pattern.exec(inside)?.[0].length ?? 0;
    return [
      [
        { from: start, to: open + padding(/^\s*/), text: `$$\n${margin}` },
        { from: close - padding(/(?<=\S)\s*$/), to, text: `\n${margin}$$` },
      ],
    ];
  });
}

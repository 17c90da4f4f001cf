import * as l10n from '@vscode/l10n';
import { DIAGRAM_INFO } from '../code';
import { lineEnd, lineStart } from '../text';
import { inserting, warning, type Finding } from './finding';
import type { Reading } from './reading';

/** A fence that lacks its last line takes in all that follows, as far as the end of the next fence if there is one. */
export function unclosedFences({ body, blocks }: Reading): Finding[] {
  return blocks('FencedCode').flatMap((fence) => {
    const [opener, closer] = fence.getChildren('CodeMark');
    if (!opener) return [];
    const first = { from: opener.from, to: lineEnd(body, opener.from) };
    if (DIAGRAM_INFO.test(body.slice(opener.to, first.to))) return [];
    const [mark, code] = [body.slice(opener.from, opener.to), body.slice(first.to, fence.to)];
    const margin = body.slice(lineStart(body, opener.from), opener.from).replace(/[^\t>]/g, ' ');
    const nextOpener = code
      .split('\n')
      .some((line) => line.startsWith(margin + mark) && /^[\w+#-]+\s*$/.test(line.slice(margin.length + mark.length)));
    // With no empty line in it, it holds nothing but its own code.
    const gap = code.trimEnd().search(/\n[ \t>]*\n/);
    if (!nextOpener && (closer !== undefined || gap < 0)) return [];
    const message = l10n.t('This code block is not closed, so Velog shows the text after it as code.');
    const fix = gap >= 0 && inserting(l10n.t('Close it at its first empty line'), `\n${margin}${mark}`, first.to + gap);
    return warning('unclosed-fence', first, message, fix);
  });
}

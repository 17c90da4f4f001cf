import * as l10n from '@vscode/l10n';
import { isProblem, type Finding } from '../../diagram/findings';
import { COLUMN_PX, inColumn, MAX_CANVAS_PIXELS, MAX_CANVAS_SIDE, READABLE_PX } from '../../diagram/limits';
import type { LayoutFault } from '../../diagram/mermaid/layout/audit';
import type { WordFault } from '../../diagram/mermaid/word-audit';
import type { Drawn, Reply } from '../../diagram/protocol';
import type { Remark } from '../../diagram/read';
import { wordsFor } from '../../diagram/wording';
import { altOf, type Subject } from '../document/diagram';
import { Problem } from '../model/problem';

/** A picture with no problem. Only this can be written to a file or uploaded. */
export interface Finished {
  png: Uint8Array;
  /** The rest of a long sequence diagram, of which `png` is the start. */
  more?: Uint8Array[];
  /** Its alt text. */
  label: string;
  /** All that it was drawn from. */
  words: string;
}

export const pngsOf = ({ png, more = [] }: Finished) => [png, ...more];

/** Each picture with the file that it is saved as: `flow.png`, then `flow.part2.png`. */
export const filesOf = (finished: Finished, file: string) =>
  pngsOf(finished).map((png, index) => ({
    png,
    file: index === 0 ? file : file.replace(/(?=\.png$)|$/i, `.part${index + 1}`),
  }));

export interface Rendering {
  problems: Remark[];
  warnings: Remark[];
  /** The first of the warnings that say it will be hard to read. One that `isMinor` holds up no script. */
  smallText?: Remark & { isMinor?: boolean };
  /** That warning has been given before, by a check, a preview or a refused save. */
  wasWarnedOf?: boolean;
  /** To look at, with any problems marked on it. Absent when nothing could be drawn. */
  pngBase64?: string;
  finished?: Finished;
  layout?: Drawn['layout'];
}

const MOST_REMARKS = 20;
const PNG_START = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');

/** What a page's reply means for the writer. */
export function renderingOf(subject: Subject, reply: Reply): Rendering {
  if (reply.kind === 'drawn') return judge(subject, reply);
  const failure = (message: string, line = 1) => ({ problems: [{ line: Math.max(1, line), message }], warnings: [] });
  if (reply.kind === 'failed') return failure(l10n.t('It could not be drawn: {0}', reply.reason), reply.line);
  return failure(
    l10n.t(
      'The picture would be {0} × {1} px, over the limit of {2} px a side and {3} million px in all. Bring its parts closer, or split it.',
      ...[Math.round(reply.width), Math.round(reply.height), MAX_CANVAS_SIDE, MAX_CANVAS_PIXELS / 1e6],
    ),
  );
}

function judge({ drawing, lineOf }: Subject, drawn: Drawn): Rendering {
  const { pngBase64, findings, layout, width, textPx } = drawn;
  const png = Buffer.from(pngBase64, 'base64');
  if (png.length < 45 || !png.subarray(0, PNG_START.length).equals(PNG_START)) {
    throw new Problem('drawing.strange', { what: l10n.t('The drawing page sent something that is not a PNG.') });
  }
  const remarkOf = (finding: Finding): Remark => ({
    line: (finding.parts[0] && lineOf?.(finding.parts[0])) ?? 1,
    message: wordsFor(finding, drawing.kind === 'diagram' ? drawing.diagram : { nodes: [] }),
  });
  const problems = findings.filter(isProblem).slice(0, MOST_REMARKS).map(remarkOf);
  const unlisted = findings.filter(isProblem).length - problems.length;
  if (unlisted > 0) problems.push({ line: 1, message: l10n.t('There are at least {0} more problems.', unlisted) });

  const remarks = drawn.remarks ?? [];
  const hardToRead = remarks
    .flatMap(({ code, text }) => faultFor(code, text) ?? [])
    .map((message) => ({ line: 1, message }));
  const warnings = [
    ...findings.filter((finding) => !isProblem(finding)).map(remarkOf),
    ...hardToRead,
    ...remarks.flatMap(({ code, text, line = 1 }) =>
      faultFor(code, text) ? [] : { line, message: remarkFor(code) ?? text },
    ),
  ].slice(0, MOST_REMARKS);
  const shownPx = inColumn(textPx, width);
  if (shownPx < READABLE_PX) {
    const [px, advice] = [
      Math.floor(shownPx * 10) / 10,
      drawing.kind === 'cover' ? l10n.t('Shorten the text.') : l10n.t('Split it into smaller diagrams.'),
    ];
    warnings.push({
      line: 1,
      message: l10n.t(
        "Its smallest text will be {0} px in Velog's {1} px column, under the {2} px that is easy to read. {3}",
        px,
        COLUMN_PX,
        READABLE_PX,
        advice,
      ),
    });
  }
  return {
    problems,
    warnings,
    smallText: shownPx < READABLE_PX ? warnings.at(-1) : hardToRead[0] && { ...hardToRead[0], isMinor: true },
    pngBase64,
    layout,
    finished: problems.length === 0 ? { png, label: altOf(drawing), words: textsIn(drawing) } : undefined,
  };
}

/** What the audit of a Mermaid picture found. The writer does not place the parts, so it is no problem. */
export const mermaidFaults = (name: string): Record<(LayoutFault | WordFault)['code'], string> => ({
  TITLE_CROSSED: l10n.t(
    'An arrow runs through the title of the subgraph "{0}". Shorten the title, or point the arrow at the subgraph.',
    name,
  ),
  BOX_CROSSED: l10n.t('An arrow runs through "{0}". Try another direction.', name),
  LABEL_COVERED: l10n.t('The label of {0} overlaps a box. Shorten it, or try another direction.', name),
  MARK_COVERED: l10n.t('The end of a relation at "{0}" is partly hidden. Try another direction.', name),
  WORDS_OVERLAP: l10n.t('"{0}" overlaps other words. Shorten it.', name),
  WORDS_CUT: l10n.t('"{0}" is cut off at the edge of the picture. Shorten it.', name),
});

const faultFor = (code: string, name: string) => new Map(Object.entries(mermaidFaults(name))).get(code);

/** Mermaid's own words for these advise a developer. */
function remarkFor(code: string): string | undefined {
  if (code === 'HTML_NOT_RENDERED')
    return l10n.t('HTML in a label is shown as text, apart from simple tags such as <br> and <b>.');
  if (code.includes('MATH')) return l10n.t('Math in a label is shown as it is typed.');
  return code.startsWith('ICON_')
    ? l10n.t('Mermaid icons are not drawn. A velog-diagram has icons of its own.')
    : undefined;
}

export const textsIn = (value: unknown): string =>
  typeof value === 'object' && value
    ? Object.values(value).map(textsIn).join('\n')
    : typeof value === 'string'
      ? value
      : '';

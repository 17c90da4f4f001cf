import { isDeepStrictEqual } from 'node:util';
import * as l10n from '@vscode/l10n';
import type { Part } from '../../diagram/findings';
import { MAX_MERMAID_CHARACTERS } from '../../diagram/limits';
import type { Drawing } from '../../diagram/protocol';
import { readDiagram, type Remark } from '../../diagram/read';
import { plainText } from '../../diagram/text';
import { withPlainSpaces } from '../../markdown/text';
import { sha256 } from '../model/digest';
import type { DiagramText } from '../model/picture';
import { withoutLabelComments } from './without-comments';

/** Something to draw, with what is known of it without drawing. */
export interface Subject {
  drawing: Drawing;
  lineOf?: (part: Part) => number;
}

const tidied = (text: string) =>
  withPlainSpaces(text)
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .normalize('NFC');

/** What the upload record knows a diagram by. It is a stored format: a change would upload every diagram again. */
export function hashOf(diagram: DiagramText): string {
  const text = tidied(diagram.text)
    .replace(/(?<![ \t])[ \t]+$/gm, '')
    .trim();
  // A picture that an earlier release drew with a comment in it must not be used again.
  const subject = /%%|<!--|[{<] ?[%#/:{]/.test(text) ? subjectIn(diagram) : undefined;
  const hasComment =
    subject && 'drawing' in subject && !isDeepStrictEqual(withoutLabelComments(subject.drawing), subject.drawing);
  return sha256(`${diagram.language}\n${text}${hasComment ? '\n%%' : ''}`);
}

/** A diagram that is copied from a chat often brings its fence. The lines keep their numbers. */
const unfenced = (text: string) =>
  /^\s*```/.test(text) && text.trimEnd().endsWith('```') ? text.replace(/^```[\w -]{0,40}$/gm, '') : text;

export function subjectIn({ language, text: typed }: DiagramText): Subject | { faults: Remark[] } {
  const text = unfenced(tidied(typed));
  if (language === 'velog-diagram') {
    const reading = readDiagram(text);
    return 'faults' in reading
      ? reading
      : { drawing: { kind: 'diagram', diagram: reading.diagram }, lineOf: reading.lineOf };
  }
  const fault = (message: string) => ({ faults: [{ line: 1, message }] });
  if (text.length > MAX_MERMAID_CHARACTERS)
    return fault(l10n.t('A diagram can have {0} characters at most.', MAX_MERMAID_CHARACTERS));
  if (text.trim() === '') return fault(l10n.t('The diagram is empty. Start it with its type, such as "flowchart LR".'));
  return { drawing: { kind: 'mermaid', source: text } };
}

/** It goes into the post, so it does not follow the editor's language. */
export function altOf(typed: Drawing): string {
  const drawing = withoutLabelComments(typed);
  const oneLine = (text: string) => plainText(text).replaceAll('\n', ' ');
  if (drawing.kind === 'cover') return oneLine(drawing.cover.title);
  if (drawing.kind === 'diagram') return oneLine(drawing.diagram.alt ?? '') || oneLine(drawing.diagram.title);
  // Between braces are a table's attributes or a class's members, and one of those can be called `title`.
  const lines = drawing.source
    .replace(/(?<![|}o{])\{[ \t]*\n[^{}]*\}/g, '')
    .split('\n')
    .map((line) => line.trim().slice(0, 400));
  const stated = (pattern: RegExp) => lines.map((line) => pattern.exec(line)?.[1]).find(Boolean);
  const title = stated(/^accTitle ?: ?(.+)/) ?? stated(/^(?:pie (?:showData )?)?title(?::| (?![-=~.&])) ?(.+)/);
  if (title) return oneLine(title.replace(/^(["'])(.*)\1$/, '$2'));
  const frontMatterEnd = lines.find(Boolean) === '---' ? lines.indexOf('---', lines.indexOf('---') + 1) : -1;
  const type =
    /^[a-z\d]+/i.exec(lines.slice(frontMatterEnd + 1).find((line) => line && !line.startsWith('%%')) ?? '')?.[0] ?? '';
  return /^(graph|flowchart)$/.test(type)
    ? 'Flowchart'
    : `${type
        .replace(/^er(?=Diagram)/, 'ER')
        .replace(/Diagram$/, '')
        .replace(/^./, (first) => first.toUpperCase())} diagram`;
}

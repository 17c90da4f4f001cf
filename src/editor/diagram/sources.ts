import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import type { DiagramText } from '../../blog';
import { isDiagramFile } from '../../markdown/images/diagrams';
import { parsePost } from '../../markdown/post';

/** A diagram in a document. Its text starts after `line`, which is 0 for a whole file. Lines count from 1. */
export interface DiagramSource extends DiagramText {
  line: number;
  lastLine: number;
}

const parsed = new WeakMap<vscode.TextDocument, { version: number; sources: DiagramSource[] }>();

export function sourcesIn(document: vscode.TextDocument): DiagramSource[] {
  const { uri, languageId, lineCount, version } = document;
  if (isDiagramFile(uri.path))
    return [{ language: 'velog-diagram', text: document.getText(), line: 0, lastLine: lineCount }];
  if (languageId !== 'markdown') return [];
  const known = parsed.get(document);
  const sources = known?.version === version ? known.sources : parsePost(document.getText(), '').diagrams;
  parsed.set(document, { version, sources });
  return sources;
}

export const diagramLenses = (document: vscode.TextDocument) =>
  sourcesIn(document).map(
    ({ line }) =>
      new vscode.CodeLens(new vscode.Range(line - 1, 0, line - 1, 0), {
        title: l10n.t('Preview Diagram'),
        command: 'velog.previewDiagram',
        arguments: [document.uri, line],
      }),
  );

import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { emblemNamed, iconNames } from '../../diagram/icon-names';
import { iconSlotIn } from './icon-slot';
import { sourcesIn } from './sources';

/** Completes `icon:` in a velog-diagram fence. A diagram file has the JSON schema for that. */
export function completeIcon(document: vscode.TextDocument, position: vscode.Position): vscode.CompletionItem[] {
  const { text } = document.lineAt(position);
  const slot = iconSlotIn(text.slice(0, position.character));
  const isInFence = sourcesIn(document).some(
    ({ language, line, lastLine }) => language === 'velog-diagram' && line <= position.line && position.line < lastLine,
  );
  if (!slot || !isInFence) return [];
  const start = position.translate(0, -slot.typed.length);
  const rest = text.slice(position.character).search(/[^\w:.+#-]|$/);
  const range = {
    inserting: new vscode.Range(start, position),
    replacing: new vscode.Range(start, position.translate(0, rest)),
  };
  return iconNames().map((label) => {
    const emblem = emblemNamed(label);
    const description = emblem && 'icon' in emblem ? l10n.t('Plain icon: {0}', emblem.icon) : l10n.t('Logo');
    return Object.assign(new vscode.CompletionItem({ label, description }, vscode.CompletionItemKind.Value), {
      range,
      insertText: slot.needsSpace ? ` ${label}` : label,
    });
  });
}

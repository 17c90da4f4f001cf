import * as vscode from 'vscode';
import type { Load } from '../lazy-bundle';
import { MARKDOWN_FILES } from '../post-documents';
import { iconSlotIn } from './icon-slot';

/** Loads the rest of the extension only after `icon:`, in a file that has a diagram. */
export function registerIconCompletions(load: Load): vscode.Disposable {
  const provider: vscode.CompletionItemProvider = {
    async provideCompletionItems(document, position) {
      const before = document.lineAt(position).text.slice(0, position.character);
      if (!iconSlotIn(before) || !/velog-diagram/i.test(document.getText())) return undefined;
      return (await load()).completeIcon(document, position);
    },
  };
  return vscode.languages.registerCompletionItemProvider(MARKDOWN_FILES, provider, ':', ' ');
}

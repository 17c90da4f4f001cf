import * as vscode from 'vscode';
import type { Load } from '../lazy-bundle';

export function registerLenses({ subscriptions }: vscode.ExtensionContext, load: Load): void {
  // Only a post that mentions a diagram is worth loading the second bundle for.
  const provideCodeLenses = async (document: vscode.TextDocument) =>
    /mermaid|velog[-_]diagram/i.test(document.getText()) ? (await load()).diagramLenses(document) : [];
  subscriptions.push(vscode.languages.registerCodeLensProvider({ language: 'markdown' }, { provideCodeLenses }));
}

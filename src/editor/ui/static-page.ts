import { randomUUID } from 'node:crypto';
import { escapeUTF8 as escaped } from 'entities';

/** A page with no script, which can load nothing. */
export function staticPage(language: string, style: string, body: string): string {
  const nonce = randomUUID();
  return `<!DOCTYPE html><html lang="${escaped(language)}"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'nonce-${nonce}'">
    <style nonce="${nonce}">${style}</style></head><body>${body}</body></html>`;
}

export const REPORT_STYLE = `
  body { max-width: 52rem; margin: 0 auto; padding: 1rem 1.5rem 3rem; line-height: 1.5; word-break: keep-all; overflow-wrap: anywhere; }
  h1 { font-size: 1.6em; font-weight: 600; }
  h2 { font-size: 1.15em; font-weight: 600; margin: 1.8em 0 0.4em; }
  .note { color: var(--vscode-descriptionForeground); }
  .warning { padding: 0.5em 0.8em; border-left: 3px solid var(--vscode-editorWarning-foreground); background: var(--vscode-inputValidation-warningBackground); }
  .button { display: inline-block; margin: 0 0.5em 0.5em 0; padding: 0.3em 0.9em; border: 1px solid var(--vscode-button-border, transparent); border-radius: 2px; text-decoration: none; }
  .button, .button:hover { color: var(--vscode-button-foreground); background: var(--vscode-button-background); }
  .secondary, .secondary:hover { color: var(--vscode-button-secondaryForeground); background: var(--vscode-button-secondaryBackground); }`;

export const commandLink = (command: string, label: string, args: unknown[] = [], className = '') =>
  `<a class="${className}" href="command:${command}?${escaped(encodeURIComponent(JSON.stringify(args)))}">${escaped(label)}</a>`;

export const warningLine = (text: string | undefined) =>
  text ? `<p class="warning" role="alert">${escaped(text)}</p>` : '';

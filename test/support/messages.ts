import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

export interface Message {
  /** Missing when the call's first argument is not a plain string, which no translator could find. */
  text?: string;
  /** Missing when the arguments are spread. */
  argumentCount?: number;
  at: string;
}

/** Every call of `l10n.t` in the source. */
export function messagesInSource(): Message[] {
  const messages: Message[] = [];
  for (const name of readdirSync('src', { recursive: true, encoding: 'utf8' }).sort()) {
    if (!name.endsWith('.ts')) continue;
    const file = path.join('src', name);
    const source = ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true);
    const visit = (node: ts.Node) => {
      if (ts.isCallExpression(node) && /(^|\.)l10n\.t$/.test(node.expression.getText())) {
        const [first, ...rest] = node.arguments;
        const at = `${file}:${source.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
        messages.push({
          text: ts.isStringLiteralLike(first) ? first.text : undefined,
          argumentCount: rest.some(ts.isSpreadElement) ? undefined : rest.length,
          at,
        });
      }
      node.forEachChild(visit);
    };
    visit(source);
  }
  return messages;
}

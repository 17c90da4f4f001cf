import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Workspace } from '../../src/blog/workspace/workspace';
import { isMarkdownName } from '../../src/markdown/file-names';
import { lineFinder, plainSource } from '../../src/markdown/text';
import { startWriter } from '../support/writer';

/** Prints every finding in folders of real posts, one JSON line each, to be labelled. Each argument is a workspace. */
async function main(folders: string[]) {
  const writer = await startWriter();
  for (const folder of folders) {
    const workspace = new Workspace([path.resolve(folder)]);
    for (const file of (await workspace.files()).filter(isMarkdownName)) {
      const text = plainSource(readFileSync(file, 'utf8'));
      const lineAt = lineFinder(text, 1);
      for (const { code, severity, message, from, to } of await writer.blog.check({ text, file, workspace })) {
        const around = `${text.slice(Math.max(0, from - 50), from)}⟦${text.slice(from, to).slice(0, 120)}⟧${text.slice(to, to + 40)}`;
        console.log(JSON.stringify({ file, line: lineAt(from), code, severity, message, around }));
      }
    }
  }
  await writer.close();
}

void main(process.argv.slice(2));

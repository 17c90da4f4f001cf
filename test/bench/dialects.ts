import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { decodeHTML } from 'entities';
import { nameToEmoji } from 'gemoji';
import { Workspace } from '../../src/blog/workspace/workspace';
import { isJunk } from '../../src/markdown/checks/finding';
import { isMarkdownName } from '../../src/markdown/file-names';
import { render } from '../../webview/post/render/render';
import { startWriter } from '../support/writer';

/** Source syntax in the text of a page. These share nothing with the translation, so that they can catch it out. */
const JUNK: Record<string, RegExp> = {
  wiki: /\[\[(?![\d\s'"[-])[^\]\n]*\]\]/g,
  highlight: /(?<![\w=])==[^\s=][^=\n]*==(?!=)/g,
  blockId: /(?:\s|^)\^[a-z\d]{6}$|\^\[[^\]\n]* /gm,
  attributes: /\{:[^}\n]*\}|\{#[\w-]+\}/g,
  template: /\{%.*?%\}|\{\{[<%].*|\{\{\s*(?:site|page)\..*/g,
  module: /^(?:import .* from ['"]|export (?:const|default) ).*/gm,
  jsx: /<\/?[A-Z]\w* [^\n]*=|<\w+ [^\n]*=\{|\{' '\}/g,
  callout: /\[![\w-]+\]|^:::.*|^!!! .*/gm,
  contents: /\[_?toc_?\]/gi,
  embed: /[@%]\[\w+.*|!(?:youtube|twitter|codepen|codesandbox)\[/g,
  link: /\]\((?:https?:|[./#])[^\n]*/g,
  math: /\\[([]|\\(?:frac|sum|begin|mathbf|left)\b|\$\$/g,
  footnote: /\[\^[\w-]+\]/g,
  escape: /\\[<=]|\\$/gm,
  block: /^ *(?:```|#{2,6} |\|.*\|.*\|$).*|^ +(?:[-*+]|\d+\.) \S.*|^[-*] \S.*/gm,
  bold: /\*\*[^*\n]+\*\*/g,
};

function junkOn(body: string): string[] {
  const html = render(body)
    .replace(/<pre[^]*?<\/pre>|<code[^]*?<\/code>/g, '□')
    .replace(/<math[^]*?<\/math>/g, '')
    .replace(/<(?:li|td|th|h\d)\b[^>]*>/g, '· ');
  const text = decodeHTML(html.replace(/<[^>]*>/g, ''));
  const emoji = (text.match(/(?<![\w:]):[a-z_+]+:/g) ?? []).filter((code) => code.slice(1, -1) in nameToEmoji);
  const found = Object.entries(JUNK).flatMap(([kind, pattern]) =>
    (text.match(pattern) ?? []).map((each) => `${kind} ${each}`),
  );
  return [...found, ...emoji.map((code) => `emoji ${code}`)];
}

/**
 * Renders what would be sent of each post, and counts the pages that show source syntax. Each argument is a blog's
 * folder; a `POSTS.txt` in it lists the posts. `VELOG_VERBOSE=1` prints what was found.
 */
async function main(folders: string[]) {
  const writer = await startWriter();
  const rows: Record<string, Record<string, number>> = {};
  for (const folder of folders) {
    const workspace = new Workspace([path.resolve(folder)]);
    const list = path.join(folder, 'POSTS.txt');
    const listed = existsSync(list) && readFileSync(list, 'utf8').split('\n').filter(Boolean);
    const files = listed
      ? listed.map((name) => path.resolve(folder, name))
      : (await workspace.files()).filter(isMarkdownName);
    const row = (rows[path.basename(folder)] = { posts: files.length, clean: 0, reported: 0, silent: 0 });
    for (const file of files) {
      const request = { text: readFileSync(file, 'utf8'), file, workspace };
      const junk = junkOn((await writer.blog.preview(request)).page.body);
      const findings = (await writer.blog.check(request)).filter(isJunk);
      const isUnknown = findings.some(({ code }) => code === 'unknown-syntax');
      const verdict = junk.length === 0 && !isUnknown ? 'clean' : findings.length > 0 ? 'reported' : 'silent';
      row[verdict]++;
      const said = [...junk.slice(0, 3), ...findings.slice(0, 2).map(({ code, message }) => `(${code}) ${message}`)];
      if (process.env.VELOG_VERBOSE && said.length > 0)
        console.log([`${verdict} ${file}`, ...said.map((line) => `    ${line.slice(0, 130)}`)].join('\n'));
    }
  }
  console.table(rows);
  await writer.close();
}

void main(process.argv.slice(2));

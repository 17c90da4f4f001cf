import { LANGUAGES } from '../dialect';
import { linesIn, marginAt, type Outline } from '../outline';
import type { Change } from './pass';

const OTHER_NAMES = {
  bash: 'sh zsh ksh shellscript shell-script shell-session console terminal',
  js: 'json jsonc json5 jsonl node nodejs mjs cjs',
  jsx: 'react javascriptreact',
  ts: 'mts cts',
  tsx: 'typescriptreact',
  c: 'h',
  cpp: 'c++ cc cxx hpp',
  csharp: 'c#',
  kotlin: 'kt kts',
  go: 'golang',
  rust: 'rs',
  python: 'python2 python3 py3',
  sql: 'mysql mariadb postgres postgresql psql pgsql plsql sqlite tsql mssql oracle',
  graphql: 'gql',
  elixir: 'ex exs',
  erlang: 'erl',
};
const VELOG_NAMES = new Map(
  Object.entries(OTHER_NAMES).flatMap(([name, others]) => others.split(' ').map((other) => [other, name] as const)),
);

/** The name under which Velog colours what a fence's first word names, as in `SQL`, `js:app.js` or `{python}`. */
export function velogLanguage(word: string): string | undefined {
  const name = /^\{?\.?([\w+#-]+)(?:$|[:{},=])/.exec(word)?.[1]?.toLowerCase() ?? '';
  return LANGUAGES.has(name) ? name : VELOG_NAMES.get(name);
}

export function fenceNames({ body, blocks }: Outline): Change[] {
  return blocks('FencedCode').flatMap((fence) => {
    const { from = 0, to = 0 } = fence.getChild('CodeInfo') ?? {};
    const word = /^\S*/.exec(body.slice(from, to))?.[0] ?? '';
    const text = velogLanguage(word) ?? word;
    return text === word ? [] : [[{ from, to: from + word.length, text }]];
  });
}

export function mathFences({ body, blocks }: Outline): Change[] {
  return blocks('FencedCode').flatMap((fence) => {
    const [info, closer] = [fence.getChild('CodeInfo'), fence.getChildren('CodeMark')[1]];
    if (!info || !closer || !/^math\s*$/i.test(body.slice(info.from, info.to))) return [];
    const inside = body.slice(info.to, closer.from);
    if (inside.includes('$$') || !/[^\s>]/.test(inside)) return [];
    const opener = { from: fence.from, to: info.to };
    return [[opener, closer].map(({ from, to }) => ({ from, to, text: '$$' }))];
  });
}

/** `$$x$$` alone on its line is a block elsewhere, and inline math on Velog. */
export function oneLineMath({ body, prose, blocks }: Outline): Change[] {
  const lines = blocks('Paragraph').flatMap((paragraph) => linesIn(body, paragraph));
  return lines.flatMap(({ from, to }) => {
    const [, lead, inside] = /^([^$]{0,200})\$\$([^$]+)\$\$[ \t]*$/.exec(prose.slice(from, to)) ?? [];
    if (lead === undefined || !inside?.trim()) return [];
    const start = from + lead.length;
    const margin = marginAt(body, start);
    if (margin.length < lead.length) return [];
    const [open, close] = [start + 2, start + 2 + inside.length];
    const padding = (pattern: RegExp) => pattern.exec(inside)?.[0].length ?? 0;
    return [
      [
        { from: start, to: open + padding(/^\s*/), text: `$$\n${margin}` },
        { from: close - padding(/(?<=\S)\s*$/), to, text: `\n${margin}$$` },
      ],
    ];
  });
}

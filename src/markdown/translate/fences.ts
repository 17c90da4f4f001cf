import { LANGUAGES } from '../dialect';
import type { Outline } from '../outline';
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

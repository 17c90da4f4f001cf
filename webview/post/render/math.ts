import { decodeHTML, escapeText } from 'entities';
import katex from 'katex';
import { MATH_BEGIN, MATH_COMMAND, MATH_ENVIRONMENTS, NEWER_MATH_COMMANDS } from '../../../src/markdown/dialect';
import { remembering } from './remembering';

const RED = '#cc0000';
const UNKNOWN = Object.fromEntries(
  [...NEWER_MATH_COMMANDS].map((name) => [`\\${name}`, `\\textcolor{${RED}}{\\text{\\textbackslash ${name}}}`]),
);

/** Today's KaTeX, made to refuse what Velog's does not know. */
const typeset = remembering((kind, source) => {
  if ([...source.matchAll(MATH_BEGIN)].some(([, name = '']) => !MATH_ENVIRONMENTS.has(name))) {
    return `<span class="katex-error" style="color:${RED}">${escapeText(source)}</span>`;
  }
  // KaTeX's own macros use some of these, so only those that the writer typed are replaced.
  const typed = source.replace(MATH_COMMAND, (command) => UNKNOWN[command] ?? command);
  const options = { displayMode: kind === 'display', throwOnError: false, maxSize: 200 };
  return katex.renderToString(typed, { ...options, output: 'html', strict: 'ignore' });
});

/** `html` has been sanitised, so each `<` in it starts a tag. */
export const withMath = (html: string) =>
  html.replace(
    /(<(?:span|div) class="math math-(inline|display)"[^<>]*>)([^<]*)/g,
    (_, tag: string, kind: string, source: string) => tag + typeset(kind, decodeHTML(source)),
  );

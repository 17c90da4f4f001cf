const ATTRIBUTE = String.raw`\s+[a-z_:][\w:.-]{0,100}(?:\s*=\s*(?:[^"'=<>\x60\s]+|'[^']{0,5000}'|"[^"]{0,5000}"))?`;
/** An HTML tag: its slash, name and attributes. */
export const TAG = String.raw`<(\/?)([a-z][a-z\d-]{0,100})((?:${ATTRIBUTE}){0,50})\s*\/?>`;

import { expect, test } from 'vitest';
import { isInProse } from '../../../src/markdown/insertion';

const at = (marked: string) => isInProse(marked.replace('‸', ''), marked.indexOf('‸'));

test.for(['‸', 'a‸b', '---\r\ntitle: T\r\n---\r\n‸', '```\r\na\r\n```\r\n‸', '- a `b`‸', '‸\n\n```\na\n```'])(
  'Markdown can go into %j',
  (marked) => expect(at(marked)).toBe(true),
);

test.for([
  ...[
    '‸---\ntitle: T\n---\n',
    '---\ntitle: T‸\n---\n',
    '---\ntitle: T\n---‸\n',
    '---\ntitle: T\n---‸',
    '---\ntitle: T\n‸',
  ],
  ...['```\n‸\n```', '```js‸\na\n```', '```\na\n```‸', '‸```\na\n```', '> ~~~mermaid\n> pie‸\n> ~~~', '```\nopen\n‸'],
  ...['a\n\n    b‸', '`a‸b`', '<pre>\n‸\n</pre>', '%% a‸ %%', '$$\na‸\n$$'],
])('Markdown cannot go into %j', (marked) => expect(at(marked)).toBe(false));

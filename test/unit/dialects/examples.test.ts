import { expect, test } from 'vitest';
import { DIALECTS } from '../../../src/markdown/dialects';
import { translate } from '../../../src/markdown/translate/translate';
import { expectFile } from '../../support/expect-file';
import { readFileSync } from 'node:fs';

const EXAMPLES = DIALECTS.flatMap(({ site, rules }) => rules.map(({ docs }) => ({ ...docs, site })));

test.for(EXAMPLES)('$typed', ({ example, sent, site }) => {
  const translation = { links: new Map(), site, title: 'Example' };
  expect(translate(`${example}\n`, translation).trimEnd()).toBe(sent);
});

test('the table in the docs is that of the rules', async () => {
  const cell = (text: string) => text.replaceAll('|', '\\|');
  const tables = DIALECTS.map(({ name, rules }) =>
    [
      `### ${name}\n\n| You write | Velog gets |\n| - | - |`,
      ...rules.map(({ docs }) => `| ${cell(docs.typed)} | ${cell(docs.gets)} |`),
    ].join('\n'),
  );
  const file = `${import.meta.dirname}/../../../docs/reference/dialects.md`;
  const generated = /(?<=<!-- Generated from src\/markdown\/dialects. -->)[^]*(?=<!-- End of the generated part. -->)/;
  expect(readFileSync(file, 'utf8')).toMatch(generated);
  await expectFile(
    file,
    readFileSync(file, 'utf8').replace(generated, () => `\n\n${tables.join('\n\n')}\n\n`),
  );
});

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { subjectIn } from '../../../src/blog';
import { DiagramFile, iconName } from '../../../src/diagram/description';
import { iconNames } from '../../../src/diagram/icon-names';
import { ICONS, TONES } from '../../../src/diagram/names';
import { parsePost } from '../../../src/markdown/post';
import { expectFile } from '../../support/expect-file';

const ROOT = path.join(import.meta.dirname, '../../..');

/** Editors complete from the list, and mark no other spelling as an error. */
function offerIcons({ zodSchema, jsonSchema }: { zodSchema: unknown; jsonSchema: z.core.JSONSchema.BaseSchema }) {
  if (zodSchema === iconName) jsonSchema.anyOf = [{ enum: iconNames() }, { type: 'string' }];
}

// `npm run test:unit -- --update` rewrites the file.
test('the JSON schema is what the zod one says', () =>
  expectFile(
    path.join(ROOT, 'media/diagram.schema.json'),
    JSON.stringify(z.toJSONSchema(DiagramFile, { io: 'input', target: 'draft-7', override: offerIcons })),
  ));

test('the JSON schema offers plain icons and logos', () => {
  const schema = JSON.parse(readFileSync(path.join(ROOT, 'media/diagram.schema.json'), 'utf8'));
  expect(schema.properties.nodes.items.properties.icon.anyOf).toEqual([
    { enum: expect.arrayContaining(['server', 'redis', 'logo:redis', 'spring', 'aws-ec2']) },
    { type: 'string' },
  ]);
});

test('the snippet and every example in the docs are diagrams that can be read', () => {
  const snippets = JSON.parse(readFileSync(path.join(ROOT, 'media/diagram.snippets.json'), 'utf8'));
  const snippet = snippets['velog-diagram'].body.join('\n').replace(/\$\{\d:([^}]*)\}|\$0/g, '$1');
  const examples = readFileSync(path.join(ROOT, 'docs/reference/diagrams.md'), 'utf8').replace(/^````.*\n/gm, '');
  const { diagrams } = parsePost(`${snippet}\n\n${examples}`, '');
  expect(diagrams.length).toBeGreaterThan(2);
  for (const diagram of diagrams) expect(subjectIn(diagram)).toHaveProperty('drawing');
  for (const icon of ICONS) expect(examples).toContain(`\`${icon}\``);
});

test.skipIf(!process.env.VELOG_CORPUS)("the peer's icons and tones all exist (needs VELOG_CORPUS)", () => {
  const { icon, tone } = JSON.parse(
    readFileSync(path.join(process.env.VELOG_CORPUS!, 'peer/tools.json'), 'utf8'),
  ).valuesCheckedOutsideSchema;
  expect(ICONS).toEqual(expect.arrayContaining(icon));
  expect(TONES).toEqual(tone);
});

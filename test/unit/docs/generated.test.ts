import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { requireDescribed } from '../../docs/described';
import { postFindings } from '../../docs/findings-page';
import { ROOT, SETTINGS } from '../../docs/manifest';
import { REGENERATE } from '../../docs/markdown';
import { generate, GENERATED_PAGES } from '../../docs/pages';
import { findInDiagram, findInPost } from '../../docs/run-examples';

// Not a file snapshot, which vitest would write instead of failing when it is missing and CI is not set.
test.for(GENERATED_PAGES)('%s is what the source says', async (page) => {
  const committed = readFileSync(path.join(ROOT, page), 'utf8').replaceAll('\r\n', '\n');
  expect(committed, `${page} is out of date. Run \`${REGENERATE}\``).toBe(await generate(page));
});

test('velog.check.ignore takes the code of every warning and note', async () => {
  const ignorable = (await postFindings()).filter(({ severity }) => severity !== 'error').map(({ code }) => code);
  const { items } = SETTINGS.find(({ name }) => name === 'velog.check.ignore')!;
  expect(items?.enum?.toSorted(), 'Mend the enum of velog.check.ignore in package.json').toEqual(ignorable);
});

test('what is new in the source, or gone from it, stops the generator', () => {
  expect(() => requireDescribed(['old', 'new'], ['old', 'gone'], 'a.ts')).toThrow(
    'Describe "new" in a.ts.\na.ts describes "gone", which the source does not have.',
  );
});

test('an example that gets another finding stops the generator', async () => {
  await expect(findInPost('dollars', { means: '', example: '2 * 3 * 4' })).rejects.toThrow(
    /"dollars".*It gets: Velog drops these two asterisks/,
  );
  await expect(findInDiagram({ title: 'Cut', example: 'nodes: [{ title: A, icon: zz }]' }, 'over')).rejects.toThrow(
    /"Cut".*It gets: There is no icon/,
  );
});

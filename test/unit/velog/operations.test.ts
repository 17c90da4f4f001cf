import { buildSchema, printSchema } from 'graphql';
import { expect, test } from 'vitest';
import { OPERATIONS } from '../../../src/velog/catalogue';
import { startFakeVelog } from '../../fake-velog';
import { v3Schema } from '../../fake-velog/schema';
import { differencesFrom } from '../../schema/compare';
import { liveSchema, savedSchema } from '../../schema/read';
import { hasCorpus } from '../fake-velog/corpus';

test('the product can send these mutations, and no other', () => {
  const mutations = OPERATIONS.flatMap(({ document }) => /^mutation [^{]*\{ (\w+)/.exec(document)?.[1] ?? []);
  const ofProfile = ['updateAbout', 'updateProfile', 'updateSocialInfo', 'updateThumbnail', 'updateVelogTitle'];
  expect(mutations.sort()).toEqual(['createSeries', 'editPost', 'editSeries', ...ofProfile, 'writePost']);
});

test.skipIf(!hasCorpus)("every operation agrees with Velog's schema (needs VELOG_CORPUS)", async () => {
  expect(differencesFrom(await savedSchema(`${process.env.VELOG_CORPUS}/velog/schema.json`))).toEqual([]);
});

test('a schema is read from the server without a sign-in', async () => {
  const velog = await startFakeVelog();
  const schema = await liveSchema(velog.fetch).finally(velog.close);
  expect(differencesFrom(schema)).toEqual([]);
  expect(velog.requests.map(({ headers }) => headers.cookie)).toEqual([undefined]);
});

test.for([
  ['a renamed field', '  short_description:', '  summary:', 'Cannot query field "short_description"'],
  ['another type', '  views: Int', '  views: String', 'Post.views was Int, and is String.'],
  ['a new input', 'input EditPostInput {', 'input EditPostInput { pinned: Boolean', 'now has pinned: Boolean.'],
  ['a lost input', /(input WritePostInput \{[^}]*)is_private: Boolean!/, '$1', 'no longer has is_private: Boolean!.'],
] as const)('the comparison reports %s', ([, from, to, report]) => {
  expect(differencesFrom(buildSchema(printSchema(v3Schema).replace(from, to))).join('\n')).toContain(report);
});

import { buildClientSchema, parse, validate } from 'graphql';
import { expect, test } from 'vitest';
import { GRAPHQL_V3 } from '../../../src/velog/addresses';
import * as saving from '../../../src/velog/operations';
import * as profile from '../../../src/velog/profile';
import * as reading from '../../../src/velog/reading';
import { hasCorpus, readCorpus } from '../fake-velog/corpus';

const operations = Object.values({ ...saving, ...reading, ...profile }).filter(
  (value) => typeof value === 'object' && 'document' in value,
);

test('the product can send these mutations, and no other', () => {
  const mutations = operations.flatMap(({ document }) => /^mutation [^{]*\{ (\w+)/.exec(document)?.[1] ?? []);
  const ofProfile = ['updateAbout', 'updateProfile', 'updateSocialInfo', 'updateThumbnail', 'updateVelogTitle'];
  expect(mutations.sort()).toEqual(['createSeries', 'editPost', ...ofProfile, 'writePost']);
});

// v2 publishes no schema.
test.skipIf(!hasCorpus).for(operations.filter(({ endpoint }) => endpoint === GRAPHQL_V3))(
  "$name is valid against Velog's schema (needs VELOG_CORPUS)",
  ({ document }) => {
    const introspection = readCorpus('schema.json');
    expect(validate(buildClientSchema(introspection.data ?? introspection), parse(document))).toEqual([]);
  },
);

import { buildClientSchema, isInputObjectType, isObjectType, type GraphQLSchema } from 'graphql';
import { expect, test } from 'vitest';
import { v3Schema } from '../../fake-velog/schema';
import { hasCorpus, readCorpus } from './corpus';

const typed = ({ name, type, defaultValue = undefined as unknown }) =>
  `${name}: ${type}${defaultValue === undefined ? '' : ` = ${JSON.stringify(defaultValue)}`}`;

/** One line for each output field, but one for a whole input type: a missing input field changes what is accepted. */
function declarations(schema: GraphQLSchema): string[] {
  const ownTypes = Object.values(schema.getTypeMap()).filter(({ name }) => !name.startsWith('__'));
  return ownTypes.flatMap((type) => {
    if (isInputObjectType(type)) return `input ${type.name} { ${Object.values(type.getFields()).map(typed).sort()} }`;
    if (!isObjectType(type)) return `${type.constructor.name} ${type.name}`;
    return Object.values(type.getFields()).map(
      (field) => `${type.name}.${field.name}(${field.args.map(typed).sort()}): ${field.type}`,
    );
  });
}

test.skipIf(!hasCorpus)("all that the fake declares is in Velog's schema (needs VELOG_CORPUS)", () => {
  const introspection = readCorpus('schema.json');
  const real = new Set(declarations(buildClientSchema(introspection.data ?? introspection)));
  const declared = declarations(v3Schema);

  expect(declared).toContain('Mutation.writePost(input: WritePostInput!): Post!');
  expect(declared.filter((line) => !real.has(line))).toEqual([]);
});

import {
  getNamedType,
  isInputObjectType,
  isObjectType,
  parse,
  TypeInfo,
  validate,
  visit,
  visitWithTypeInfo,
  type GraphQLSchema,
} from 'graphql';
import { GRAPHQL_V3 } from '../../src/velog/addresses';
import { OPERATIONS } from '../../src/velog/catalogue';
import { v3Schema } from '../fake-velog/schema';

/** v2 publishes no schema. */
export const comparable = OPERATIONS.filter(({ endpoint }) => endpoint === GRAPHQL_V3);

/** How `live` differs, in what the operations use, from the schema that they were written for, which is the fake's. */
export function differencesFrom(live: GraphQLSchema): string[] {
  return comparable.flatMap(({ name, document }) => {
    const tree = parse(document);
    const faults = new Set(validate(live, tree).map(({ message }) => message));
    const types = new TypeInfo(v3Schema);
    const Field = () => {
      const [parent, field] = [types.getParentType()!, types.getFieldDef()!];
      const liveParent = live.getType(parent.name);
      const now = isObjectType(liveParent) && liveParent.getFields()[field.name]?.type;
      if (now && String(now) !== String(field.type))
        faults.add(`${parent.name}.${field.name} was ${field.type}, and is ${now}.`);
      // Validation does not look inside variables, and an edit erases each field that it leaves out.
      for (const input of field.args.map(({ type }) => getNamedType(type)).filter(isInputObjectType)) {
        const [before, after] = [v3Schema, live].map((schema) => inputFields(schema, input.name));
        for (const line of before) if (!after.includes(line)) faults.add(`${input.name} no longer has ${line}.`);
        for (const line of after) if (!before.includes(line)) faults.add(`${input.name} now has ${line}.`);
      }
    };
    visit(tree, visitWithTypeInfo(types, { Field }));
    return [...faults].map((fault) => `${name}: ${fault}`);
  });
}

function inputFields(schema: GraphQLSchema, name: string): string[] {
  const type = schema.getType(name);
  return isInputObjectType(type) ? Object.values(type.getFields()).map((field) => `${field.name}: ${field.type}`) : [];
}

import * as z from 'zod/mini';
import { operation } from './operations';

const Name = z.string().check(z.regex(/^\w{1,100}$/));

interface TypeRef {
  kind: string;
  name?: string | null;
  ofType?: TypeRef | null;
}
const TypeRef: z.ZodMiniType<TypeRef> = z.object({
  kind: z.string(),
  name: z.nullish(Name),
  ofType: z.nullish(z.lazy(() => TypeRef)),
});
const Input = z.object({ name: Name, type: TypeRef, defaultValue: z.nullish(z.string()) });
const Field = z.object({ name: Name, type: TypeRef, args: z.array(Input) });
const Type = z.object({ name: Name, fields: z.nullish(z.array(Field)), inputFields: z.nullish(z.array(Input)) });

export type Input = z.infer<typeof Input>;
export type Schema = ReadonlyMap<string, z.infer<typeof Type>>;

const TYPE = 'type { kind name ofType { kind name ofType { kind name ofType { kind name } } } }';
const INPUT = `name defaultValue ${TYPE}`;

/** v3 answers it to anyone. v2 has it turned off. */
export const introspection = operation(
  `query Introspection {
    __schema { types { name fields(includeDeprecated: true) { name ${TYPE} args { ${INPUT} } } inputFields { ${INPUT} } } }
  }`,
  z.pipe(
    z.object({ __schema: z.object({ types: z.array(Type) }) }),
    z.transform(({ __schema }): Schema => new Map(__schema.types.map((type) => [type.name, type]))),
  ),
);

export const nameOf = (type: TypeRef): string => type.name ?? (type.ofType ? nameOf(type.ofType) : '');

/** As GraphQL writes it, such as `[String!]!`. */
export function written({ kind, name, ofType }: TypeRef): string {
  if (!ofType) return name ?? '';
  return kind === 'LIST' ? `[${written(ofType)}]` : `${written(ofType)}!`;
}

export const isRequired = ({ type, defaultValue }: Input) => type.kind === 'NON_NULL' && !defaultValue;

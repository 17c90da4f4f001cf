// `npm run check:schema`: the product's operations against Velog's schema.
import { VelogError } from '../../src/velog/error';
import { messageOf } from '../editor/harness/programs';
import { comparable, differencesFrom } from './compare';
import { liveSchema, savedSchema } from './read';

async function main(source: string | undefined) {
  if (!source) throw new Error('Run `npm run check:schema -- --live`, or give the file of an introspection result.');
  const differences = differencesFrom(await (source === '--live' ? liveSchema(fetch) : savedSchema(source)));
  for (const line of differences) console.log(line);
  console.log(
    `${differences.length} differences in ${comparable.length} operations. v2's createSeries cannot be compared.`,
  );
  process.exitCode = differences.length > 0 ? 1 : 0;
}

main(process.argv.at(2)).catch((error: unknown) => {
  console.error(`No schema was read. ${error instanceof VelogError ? `${error.kind} ` : ''}${messageOf(error)}`);
  process.exit(2);
});

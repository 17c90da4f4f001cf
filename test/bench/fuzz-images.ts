import { mkdirSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { ImageRefused, validateImage } from '../../src/images/validate';
import { anyName, anyPlace, files, mendChecksums } from '../unit/images/arbitraries';

const SLOW_CPU_MS = 2_000;
const EDGES = [0, 1, 0x7f, 0x80, 0xff, 0x100, 0x7fff, 0xffff, 0xffffff, 0x7fffffff, 0xffffffff];

const short = fc.nat(300);
const damage = fc.oneof(
  fc.tuple(anyPlace, fc.nat(255)).map(
    ([at, byte]) =>
      (file: Buffer) =>
        splice(file, at, 1, Buffer.of(byte)),
  ),
  fc.tuple(anyPlace, short).map(
    ([at, length]) =>
      (file: Buffer) =>
        splice(file, at, length, Buffer.alloc(0)),
  ),
  fc
    .tuple(anyPlace, fc.constantFrom(...EDGES), fc.constantFrom(2, 3, 4), fc.boolean())
    .map(([at, value, width, isBig]) => {
      const number = Buffer.from(new Uint32Array([value]).buffer).subarray(0, width);
      return (file: Buffer) => splice(file, at, width, isBig ? Buffer.from(number).reverse() : number);
    }),
  fc.tuple(anyPlace, anyName, anyPlace, short, fc.boolean()).map(([at, name, from, length, replaces]) => {
    const other = files.get(name)!;
    const piece = other.subarray(from % other.length).subarray(0, length);
    return (file: Buffer) => splice(file, at, replaces ? piece.length : 0, piece);
  }),
);

function splice(file: Buffer, place: number, removed: number, added: Buffer): Buffer {
  const at = place % (file.length + 1);
  return Buffer.concat([file.subarray(0, at), added, file.subarray(at + removed)]);
}

/** What is wrong with the validator's handling of a file, if anything. */
async function faultWith(file: Buffer, count: { accepted: number }): Promise<string | undefined> {
  const started = process.cpuUsage();
  const once = await validateImage(file).catch((error: unknown) => error as Error);
  if (process.cpuUsage(started).user > SLOW_CPU_MS * 1000) return 'slow';
  if (once instanceof Error) return once instanceof ImageRefused ? undefined : String(once);
  count.accepted++;
  const twice = await validateImage(once.bytes).catch(() => undefined);
  return twice && Buffer.compare(twice.bytes, once.bytes) === 0 ? undefined : 'cleaning again changes it';
}

/** Damages the fixtures at random for some minutes, and keeps each kind of finding in test/output/. */
async function main(minutes: number) {
  const count = { tried: 0, accepted: 0 };
  const findings = new Set<string>();
  mkdirSync('test/output', { recursive: true });
  for (let seed = 1, end = Date.now() + minutes * 60_000; Date.now() < end; seed++) {
    const inputs = fc.tuple(anyName, fc.array(damage, { minLength: 1, maxLength: 4 }));
    for (const [name, steps] of fc.sample(inputs, { seed, numRuns: 500 })) {
      const file = steps.reduce((damaged: Buffer, step) => step(damaged), files.get(name)!);
      mendChecksums(file);
      count.tried++;
      const fault = await faultWith(file, count);
      if (!fault || findings.has(`${name}: ${fault}`)) continue;
      findings.add(`${name}: ${fault}`);
      writeFileSync(`test/output/fuzz-${findings.size}`, file);
      console.log(`test/output/fuzz-${findings.size}, from ${name}: ${fault}`);
    }
  }
  console.log(`${count.tried} files tried, ${count.accepted} accepted, ${findings.size} findings`);
  // A validator that refuses everything, or nothing, gives no finding.
  const isOneSided = count.accepted === 0 || count.accepted === count.tried;
  process.exitCode = findings.size > 0 || isOneSided ? 1 : 0;
}

void main(Number(process.argv[2] ?? 10));

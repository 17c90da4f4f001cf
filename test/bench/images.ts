import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { deflateSync } from 'node:zlib';
import { build } from 'esbuild';
import { latin1, uint32BE } from '../../src/images/bytes';
import { MARKER, writeSegment } from '../../src/images/jpeg/segments';
import { STANDARD_HUFFMAN_TABLES } from '../../src/images/jpeg/standard-tables';
import { writeChunk } from '../../src/images/png/chunks';
import { PNG_SIGNATURE } from '../../src/images/sniff';
import type * as Validator from '../../src/images/validate';

const RUNS = 9;

export async function benchImages(): Promise<{ measure: string; result: string; goal: string }[]> {
  const { validateImage } = await bundledValidator();
  const rows = [];
  for (const [name, file] of Object.entries({ JPEG: jpegPhoto(), PNG: pngPhoto() })) {
    const times: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      const start = performance.now();
      await validateImage(file);
      times.push(Math.round(performance.now() - start));
    }
    rows.push({
      measure: `Validating and cleaning a ${(file.length / 1e6).toFixed(1)} MB ${name} photo`,
      result: `${times.toSorted((a, b) => a - b)[RUNS >> 1]} ms (median of ${RUNS}; the first took ${times[0]} ms)`,
      goal: '100 ms',
    });
  }
  return rows;
}

/** As it ships. Under tsx every use of an import is a getter call, which slows the inner loops several times over. */
async function bundledValidator(): Promise<typeof Validator> {
  const folder = await mkdtemp(join(tmpdir(), 'velog-bench-'));
  try {
    const outfile = join(folder, 'validate.cjs');
    await build({ entryPoints: ['src/images/validate.ts'], bundle: true, platform: 'node', outfile });
    return await import(pathToFileURL(outfile).href);
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Numbers from 0 up to 1, the same on every run. */
function seededRandom() {
  let state = 1;
  return () => (state = (state * 48_271) % 0x7fffffff) / 0x7fffffff;
}

/** Each standard table, by slot, as a map from symbol to code and length. */
function standardCodes() {
  const tables = new Map<number, Map<number, [number, number]>>();
  for (let at = 0; at < STANDARD_HUFFMAN_TABLES.length;) {
    const [slot, ...counts] = STANDARD_HUFFMAN_TABLES.subarray(at, (at += 17));
    const codes = new Map<number, [number, number]>();
    for (let length = 1, code = 0; length <= 16; length++, code *= 2) {
      for (let left = counts[length - 1]!; left > 0; left--)
        codes.set(STANDARD_HUFFMAN_TABLES[at++]!, [code++, length]);
    }
    tables.set(slot!, codes);
  }
  return tables;
}

/** 24 megapixels, baseline, 4:2:0, with coefficients that thin out towards high frequencies as a camera's do. */
function jpegPhoto() {
  const [width, height] = [6000, 4000];
  const random = seededRandom();
  const codes = standardCodes();
  const scan = Buffer.alloc(16_000_000);
  let [length, pending, pendingBits] = [0, 0, 0];
  const put = (value: number, bits: number) => {
    pending = (pending << bits) | value;
    for (pendingBits += bits; pendingBits >= 8; pendingBits -= 8) {
      const byte = (pending >> (pendingBits - 8)) & 0xff;
      scan[length++] = byte;
      if (byte === 0xff) length++;
    }
  };
  const putSymbol = (slot: number, zeros: number, size: number) => {
    put(...codes.get(slot)!.get((zeros << 4) | size)!);
    put(Math.floor(random() * 2 ** size), size);
  };
  for (let block = 0; block < (width / 16) * (height / 16) * 6; block++) {
    const table = block % 6 < 4 ? 0 : 1;
    const last = table === 0 ? 32 + random() * 30 : 8 + random() * 20;
    putSymbol(table, 0, Math.floor(random() * 6));
    for (let coefficient = 1, zeros = 0; coefficient < last; coefficient++) {
      if (zeros < 15 && random() < coefficient / 64) {
        zeros++;
      } else {
        putSymbol(0x10 | table, zeros, 1 + Math.floor(random() * (coefficient < 12 ? 4 : 2)));
        zeros = 0;
      }
    }
    putSymbol(0x10 | table, 0, 0);
  }
  put(0x7f, 7);
  const size = uint32BE(height * 0x10000 + width);
  return Buffer.concat([
    Uint8Array.of(0xff, MARKER.start),
    ...writeSegment(MARKER.exif, latin1('Exif\0\0'), Buffer.alloc(60_000)),
    ...writeSegment(MARKER.quantisationTables, Uint8Array.of(0), Buffer.alloc(64, 2)),
    ...writeSegment(MARKER.baseline, Uint8Array.of(8), size, Uint8Array.of(3, 1, 0x22, 0, 2, 0x11, 0, 3, 0x11, 0)),
    ...writeSegment(MARKER.huffmanTables, STANDARD_HUFFMAN_TABLES),
    ...writeSegment(MARKER.scan, Uint8Array.of(3, 1, 0x00, 2, 0x11, 3, 0x11, 0, 63, 0)),
    scan.subarray(0, length),
    Uint8Array.of(0xff, MARKER.end),
  ]);
}

/** RGB rows of small differences, which compress about as well as a photo, in chunks of libpng's usual size. */
function pngPhoto() {
  const [width, height, subFilter, chunkLength] = [2880, 1920, 1, 8192];
  const random = seededRandom();
  const rowLength = 1 + 3 * width;
  const rows = new Uint8Array(rowLength * height).map((_, at) =>
    at % rowLength === 0 ? subFilter : Math.round((random() - random()) * 14),
  );
  const stream = deflateSync(rows);
  const chunks = Array.from({ length: Math.ceil(stream.length / chunkLength) }, (_, index) =>
    writeChunk('IDAT', stream.subarray(index * chunkLength, (index + 1) * chunkLength)),
  );
  return Buffer.concat([
    latin1(PNG_SIGNATURE),
    ...writeChunk('IHDR', uint32BE(width), uint32BE(height), Uint8Array.of(8, 2, 0, 0, 0)),
    ...chunks.flat(),
    ...writeChunk('IEND'),
  ]);
}

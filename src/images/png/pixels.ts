import { createInflate } from 'node:zlib';
import type { Size } from '../picture';
import { damaged, ImageRefused } from '../refusal';
import type { Header } from './header';

const LAST_FILTER = 4;
const MAX_WINDOW = 2 ** 20;

/** Each pass of an interlaced picture: its first column and row, and the steps between them. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
] as const;
const SINGLE_PASS = [[0, 0, 1, 1]] as const;

interface Pass {
  /** Counting the filter byte. */
  readonly rowLength: number;
  /** Where the pass ends in the inflated data. */
  readonly end: number;
}

function passesOf({ width, height }: Size, header: Header): Pass[] {
  const passes: Pass[] = [];
  let end = 0;
  for (const [left, top, stepX, stepY] of header.interlaced ? ADAM7 : SINGLE_PASS) {
    const columns = Math.ceil((width - left) / stepX);
    const rows = Math.ceil((height - top) / stepY);
    if (columns <= 0 || rows <= 0) continue;
    const rowLength = 1 + Math.ceil((columns * header.channels * header.depth) / 8);
    end += rows * rowLength;
    passes.push({ rowLength, end });
  }
  return passes;
}

export function inflatedLength(size: Size, header: Header): number {
  return passesOf(size, header).at(-1)?.end ?? 0;
}

/**
 * Checks that a stream inflates to exactly the rows of a frame, holding only a window of them at a time.
 * Returns the stream without anything that follows its end.
 */
export async function trimPixelStream(stream: Buffer, size: Size, header: Header): Promise<Buffer> {
  const passes = passesOf(size, header);
  const expected = inflatedLength(size, header);
  const inflate = createInflate({ chunkSize: Math.min(MAX_WINDOW, expected + 64) });
  let inflated = 0;
  let nextRow = 0;
  try {
    for await (const window of inflate.end(stream) as AsyncIterable<Buffer>) {
      const windowEnd = inflated + window.length;
      if (windowEnd > expected) throw damaged('more pixel data than the picture holds');
      for (const { rowLength, end } of passes) {
        for (; nextRow < end && nextRow < windowEnd; nextRow += rowLength) {
          if ((window[nextRow - inflated] ?? 0) > LAST_FILTER) throw damaged('unknown row filter');
        }
      }
      inflated = windowEnd;
    }
  } catch (error) {
    throw error instanceof ImageRefused ? error : damaged('pixel data does not inflate');
  }
  if (inflated < expected) throw damaged('too little pixel data');
  return stream.subarray(0, inflate.bytesWritten);
}

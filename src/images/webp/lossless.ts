import { checkSize } from '../limits';
import type { Size } from '../picture';
import { damaged, tooComplex } from '../refusal';
import { BitReader, type WorkBudget } from './bit-reader';
import { type PrefixCode, readPrefixCode } from './prefix-code';

const SIGNATURE = 0x2f;
export const LOSSLESS_HEADER_LENGTH = 5;

const TRANSFORM = { predictor: 0, colour: 1, subtractGreen: 2, palette: 3 } as const;
const LITERALS = 256;
const FIRST_CACHE_CODE = LITERALS + 24;
const DISTANCE_CODES = 40;
const MAX_CACHE_BITS = 11;
const CACHE_HASH = 0x1e35a7bd;
/** The reference encoder writes at most 2,600. */
const MAX_GROUPS = 4096;

/** The 120 nearest earlier pixels, which have short distance codes, in the order of those codes. */
const NEIGHBOURS = Array.from({ length: 128 }, (_, index) => ({ left: (index % 16) - 7, up: index >> 4 }))
  .filter(({ left, up }) => up > 0 || left > 0)
  .sort((a, b) => a.left ** 2 + a.up ** 2 - b.left ** 2 - b.up ** 2 || b.up - a.up || b.left - a.left);

type Group = Readonly<Record<'green' | 'red' | 'blue' | 'alpha' | 'distance', PrefixCode>>;

/** Which group of codes each square tile of the picture uses. */
interface GroupMap {
  readonly tileBits: number;
  readonly tilesAcross: number;
  readonly groups: Int32Array;
}

export function readLosslessHeader(data: Buffer): Size {
  const reader = new BitReader(data);
  const signature = reader.read(8);
  const header = { width: reader.read(14) + 1, height: reader.read(14) + 1 };
  reader.read(1); // Whether alpha is used.
  if (signature !== SIGNATURE || reader.read(3) !== 0) throw damaged('no VP8L header');
  checkSize(header);
  return header;
}

/** Follows a lossless stream to its last pixel, without drawing it, and returns the number of bytes it uses. */
export function losslessLength(stream: Buffer, size: Size, budget: WorkBudget): number {
  const reader = new BitReader(stream);
  new LosslessWalk(reader, budget).picture(size);
  return Math.ceil(reader.position / 8);
}

class LosslessWalk {
  constructor(
    private readonly reader: BitReader,
    private readonly budget: WorkBudget,
  ) {}

  picture(size: Size): void {
    const coded = this.#transforms(size);
    const cacheBits = this.#cacheBits();
    const map = this.reader.read(1) ? this.#groupMap(coded) : undefined;
    const count = 1 + (map?.groups.reduce((highest, group) => Math.max(highest, group)) ?? 0);
    if (count > MAX_GROUPS) throw tooComplex('too many code groups');
    const groups = Array.from({ length: count }, () => this.#group(cacheBits));
    this.#skipPixels(coded, groups, map);
  }

  /** Returns the size that is coded: a small palette packs several pixels into one. */
  #transforms(size: Size): Size {
    const seen = new Set<number>();
    let coded = size;
    while (this.reader.read(1)) {
      const kind = this.reader.read(2);
      if (seen.has(kind)) throw damaged('repeated transform');
      seen.add(kind);
      if (kind === TRANSFORM.palette) {
        const colours = this.reader.read(8) + 1;
        this.#skipTable({ width: colours, height: 1 });
        const packed = 2 ** [2, 4, 16].filter((most) => colours <= most).length;
        coded = { width: Math.ceil(coded.width / packed), height: coded.height };
      } else if (kind !== TRANSFORM.subtractGreen) {
        this.#skipTable(inTiles(coded, this.reader.read(3) + 2));
      }
    }
    return coded;
  }

  #skipTable(size: Size): void {
    this.#skipPixels(size, [this.#group(this.#cacheBits())], undefined);
  }

  #cacheBits(): number {
    if (!this.reader.read(1)) return 0;
    const bits = this.reader.read(4);
    if (bits < 1 || bits > MAX_CACHE_BITS) throw damaged('invalid colour cache');
    return bits;
  }

  #group(cacheBits: number): Group {
    const code = (alphabet: number) => readPrefixCode(this.reader, alphabet, this.budget);
    return {
      green: code(FIRST_CACHE_CODE + (cacheBits > 0 ? 1 << cacheBits : 0)),
      red: code(LITERALS),
      blue: code(LITERALS),
      alpha: code(LITERALS),
      distance: code(DISTANCE_CODES),
    };
  }

  /** The map is itself a small picture, and the only one whose values are needed. */
  #groupMap(size: Size): GroupMap {
    const { reader } = this;
    const tileBits = reader.read(3) + 2;
    const { width, height } = inTiles(size, tileBits);
    const cacheBits = this.#cacheBits();
    const group = this.#group(cacheBits);
    this.budget.spend(4 * width * height);
    const pixels = new Int32Array(width * height);
    const cache = new Int32Array(1 << cacheBits);
    for (let at = 0, cached = 0; at < pixels.length;) {
      const green = group.green.read(reader);
      if (green < LITERALS) {
        pixels[at++] =
          (green << 8) | (group.red.read(reader) << 16) | group.blue.read(reader) | (group.alpha.read(reader) << 24);
      } else if (green < FIRST_CACHE_CODE) {
        const end = at + this.#copyLength(green, pixels.length - at);
        for (const distance = this.#copyDistance(group, width, at); at < end; at++) {
          pixels[at] = pixels[at - distance] ?? 0;
        }
      } else {
        pixels[at++] = cache[green - FIRST_CACHE_CODE] ?? 0;
      }
      for (; cacheBits > 0 && cached < at; cached++) {
        const pixel = pixels[cached] ?? 0;
        cache[Math.imul(pixel, CACHE_HASH) >>> (32 - cacheBits)] = pixel;
      }
    }
    return { tileBits, tilesAcross: width, groups: pixels.map((pixel) => (pixel >> 8) & 0xffff) };
  }

  #skipPixels({ width, height }: Size, groups: readonly Group[], map: GroupMap | undefined): void {
    const { reader } = this;
    const total = width * height;
    for (let at = 0; at < total;) {
      // One stretch: the pixels from here that are sure to share a group.
      let group = groups[0];
      let stretchEnd = total;
      if (map) {
        const x = at % width;
        const column = x >> map.tileBits;
        group = groups[map.groups[(((at - x) / width) >> map.tileBits) * map.tilesAcross + column] ?? 0];
        stretchEnd = at - x + Math.min(width, (column + 1) << map.tileBits);
      }
      if (group === undefined) throw damaged('unknown code group');
      let steps = 1;
      for (; at < stretchEnd; steps++) {
        const before = reader.position;
        const green = group.green.read(reader);
        if (green >= LITERALS && green < FIRST_CACHE_CODE) {
          const length = this.#copyLength(green, total - at);
          this.#copyDistance(group, width, at);
          at += length;
          continue;
        }
        if (green < LITERALS) {
          group.red.read(reader);
          group.blue.read(reader);
          group.alpha.read(reader);
        }
        // A pixel that took no bits is a flat colour, and so is the rest of the stretch.
        at = reader.position === before ? stretchEnd : at + 1;
      }
      reader.checkInside();
      this.budget.spend(steps);
    }
  }

  #copyLength(green: number, pixelsLeft: number): number {
    const length = this.#prefixedValue(green - LITERALS);
    if (length > pixelsLeft) throw damaged('copy outside the picture');
    return length;
  }

  #copyDistance(group: Group, width: number, pixelsDone: number): number {
    const code = this.#prefixedValue(group.distance.read(this.reader));
    const near = code <= NEIGHBOURS.length ? NEIGHBOURS[code - 1] : undefined;
    const distance = near ? Math.max(1, near.left + near.up * width) : code - NEIGHBOURS.length;
    if (distance > pixelsDone) throw damaged('copy outside the picture');
    return distance;
  }

  #prefixedValue(prefix: number): number {
    if (prefix < 4) return prefix + 1;
    const extraBits = (prefix - 2) >> 1;
    return ((2 + (prefix & 1)) << extraBits) + this.reader.read(extraBits) + 1;
  }
}

function inTiles({ width, height }: Size, tileBits: number): Size {
  return { width: Math.ceil(width / 2 ** tileBits), height: Math.ceil(height / 2 ** tileBits) };
}

import { truncated } from './refusal';

/** Reads forward through a file. Running off its end is a refusal. */
export class ByteReader {
  constructor(
    readonly bytes: Buffer,
    public offset = 0,
  ) {}

  get atEnd(): boolean {
    return this.offset >= this.bytes.length;
  }

  byte(): number {
    const value = this.bytes[this.offset++];
    if (value === undefined) throw truncated();
    return value;
  }

  take(length: number): Buffer {
    if (this.offset + length > this.bytes.length) throw truncated();
    return this.bytes.subarray(this.offset, (this.offset += length));
  }

  rest(): Buffer {
    return this.bytes.subarray(this.offset);
  }
}

export function latin1(text: string): Buffer {
  return Buffer.from(text, 'latin1');
}

export function hasText(bytes: Buffer, text: string, offset = 0): boolean {
  return bytes.toString('latin1', offset, offset + text.length) === text;
}

export function uint32BE(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

export function totalLength(parts: readonly Uint8Array[]): number {
  return parts.reduce((sum, part) => sum + part.length, 0);
}

/** Unlike `Buffer.concat`, never returns a view of Node's shared pool, which holds unrelated data. */
export function join(parts: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(totalLength(parts));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}
